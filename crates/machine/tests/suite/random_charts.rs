//! What holds for every chart, tried on random ones. They include the kinds that XState gets wrong,
//! such as a history state that is targeted from inside its parent.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use turnchart_chart::{Chart, Kind};
use turnchart_machine::{Actor, Endless, Interpreter, Rng, StateId, Switches, Trace};

const CHARTS: u64 = 120;
const STEPS: usize = 25;
const EVENTS: [&str; 4] = ["A", "B", "c.x", "c.y"];
const GUARDS: [&str; 3] = ["g", "h", "k"];

type Subject = Actor<Interpreter, Switches, Vec<Trace>>;

struct Generator {
    rng: Rng,
    /// Each state's id, which is also its path.
    ids: Vec<String>,
}

impl Generator {
    fn pick<'a>(&mut self, items: &[&'a str]) -> &'a str {
        items[self.rng.below(items.len())]
    }

    fn tree(&mut self, id: String, depth: usize) -> Value {
        let mut state =
            json!({ "id": id, "entry": format!("in_{id}"), "exit": format!("out_{id}") });
        self.ids.push(id.clone());
        if depth == 3 || (depth > 0 && self.rng.below(3) == 0) {
            state["type"] = self.pick(&["atomic", "atomic", "atomic", "final"]).into();
            return state;
        }
        state["type"] = self.pick(&["compound", "compound", "parallel"]).into();
        state["initial"] = "a".into();
        for name in &["a", "b", "c"][..1 + self.rng.below(3)] {
            state["states"][name] = self.tree(format!("{id}{name}"), depth + 1);
        }
        if self.rng.below(2) == 0 {
            self.ids.push(format!("{id}h"));
            state["states"]["h"] =
                json!({ "id": format!("{id}h"), "history": self.pick(&["shallow", "deep"]) });
            if self.rng.below(3) == 0 {
                state["states"]["h"]["target"] = "a".into();
                state["initial"] = self.pick(&["a", "h"]).into();
                self.ids.push(format!("{id}i"));
                state["states"]["i"] = json!({ "id": format!("{id}i"), "history": "deep" });
            }
        }
        state
    }

    fn transition(&mut self, guarded: bool) -> Value {
        let mut transition = json!({ "actions": ["act"], "reenter": self.rng.below(3) == 0 });
        if self.rng.below(6) != 0 {
            transition["target"] = format!("#{}", self.ids[self.rng.below(self.ids.len())]).into();
        }
        if guarded || self.rng.below(2) == 0 {
            transition["guard"] = self.pick(&GUARDS).into();
        }
        transition
    }

    fn wire(&mut self, state: &mut Value) {
        if state.get("history").is_some() {
            return;
        }
        for _ in 0..self.rng.below(4) {
            match self.rng.below(16) {
                0 if self.rng.below(2) == 0 => state["always"] = self.transition(true),
                1 => state["onDone"] = self.transition(true),
                2 => {
                    state["on"]["A"] = self.transition(false);
                    state["on"]["A"]["actions"] =
                        json!({ "type": "raise", "params": { "event": "B" } });
                }
                3 | 4 => state["after"][self.pick(&["10", "25"])] = self.transition(false),
                5 => state["on"][self.pick(&["*", "c.*"])] = self.transition(true),
                6 => state["invoke"] = json!({ "src": "work", "onDone": self.transition(false) }),
                _ => state["on"][self.pick(&EVENTS)] = self.transition(false),
            }
        }
        let children = state.get_mut("states").and_then(Value::as_object_mut);
        children
            .into_iter()
            .flat_map(|states| states.values_mut())
            .for_each(|child| self.wire(child));
    }
}

fn chart(seed: u64) -> (Interpreter, String) {
    let mut generator = Generator { rng: Rng::new(seed), ids: Vec::new() };
    let mut root = generator.tree("m".to_owned(), 0);
    generator.wire(&mut root);
    let text = root.to_string();
    (Interpreter::new(Chart::parse("random.json", &text).expect("a sound chart")), text)
}

/// Takes the step that `seed` stands for.
fn step(actor: &mut Subject, seed: u64) -> Result<(), Endless> {
    let mut rng = Rng::new(seed);
    actor.rules_mut().guards =
        GUARDS.iter().filter(|_| rng.below(3) == 0).map(|&name| name.into()).collect();
    actor.rules_mut().actions.clear();
    let invocation = actor.agenda().pending().iter().find(|pending| pending.ms_left.is_none());
    match (rng.below(6), invocation.map(|pending| pending.wait)) {
        (0, Some(wait)) => actor.finish(wait).map(drop),
        (0 | 1, _) => actor.advance(rng.below(30) as u64),
        _ => actor.send_named(EVENTS[rng.below(EVENTS.len())]).map(drop),
    }
}

/// Runs each chart, and calls `check` after the start and after each step, with the next one's seed.
fn for_each_rest(mut check: impl FnMut(&mut Subject, u64, &str)) {
    let mut rests = 0;
    for seed in 0..CHARTS {
        let (program, text) = chart(seed);
        let Ok(mut actor) =
            Actor::start_with(program, Switches::default(), Rng::new(seed), Vec::new())
        else {
            continue;
        };
        for next in (seed * 100..).take(STEPS) {
            check(&mut actor, next, &text);
            rests += 1;
            if actor.machine().is_done() || step(&mut actor, next).is_err() {
                break;
            }
        }
    }
    assert!(rests > 1_000, "only {rests} steps were checked");
}

#[test]
fn the_configuration_is_legal_and_is_what_the_entries_and_exits_add_up_to() {
    let mut entered = BTreeSet::new();
    for_each_rest(|actor, next, text| {
        if next % 100 == 0 {
            entered.clear();
        }
        for trace in
            std::mem::take(actor.inspector_mut()).into_iter().take_while(|&one| one != Trace::Done)
        {
            match trace {
                Trace::Enter(state) => assert!(entered.insert(state), "entered twice: {text}"),
                Trace::Exit(state) => {
                    assert!(entered.remove(&state), "left while inactive: {text}")
                }
                _ => {}
            }
        }
        let machine = actor.machine();
        let chart = machine.program().chart();
        let active: BTreeSet<StateId> =
            machine.leaves().flat_map(|leaf| chart.lineage(leaf)).collect();
        assert!(active == entered && active.contains(&StateId::ROOT), "{text}");
        assert!(
            chart.state_ids().all(|state| machine.is_in(state) == active.contains(&state)),
            "{text}"
        );
        for state in active.iter().map(|&state| &chart[state]) {
            let real =
                state.children.iter().filter(|&&child| !chart[child].kind.is_history()).count();
            let expected = if state.kind == Kind::Compound { 1 } else { real };
            assert_eq!(
                state.children.iter().filter(|child| active.contains(child)).count(),
                expected,
                "{text}"
            );
        }
        let mut pending = actor.agenda().pending().iter();
        assert!(pending.all(|one| active.contains(&chart[one.wait].state)), "{text}");
    });
}

#[test]
fn restoring_a_snapshot_at_any_step_changes_nothing_that_follows() {
    // A twin that is restored before every step, and must keep up with one that never is.
    let mut twin: Option<Subject> = None;
    for_each_rest(|actor, next, text| {
        let traces = std::mem::take(actor.inspector_mut());
        if let Some(twin) = twin.as_mut().filter(|_| next % 100 != 0) {
            assert_eq!(*twin.inspector_mut(), traces, "{text}");
            assert_eq!(
                (twin.machine(), twin.snapshot()),
                (actor.machine(), actor.snapshot()),
                "{text}"
            );
        }
        let stored = serde_json::to_string(&actor.snapshot()).expect("a snapshot is JSON");
        let snapshot = serde_json::from_str(&stored).expect("it reads back");
        let restored = Actor::restore(actor.machine().program().clone(), snapshot, Vec::new());
        let restored = twin.insert(restored.unwrap_or_else(|error| panic!("{error}: {text}")));
        let _endless_for_both = step(restored, next);
    });
}
