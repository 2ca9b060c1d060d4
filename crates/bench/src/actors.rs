//! Messages a second between two actors, what ten times as many actors cost, and reading source code.

use std::hint::black_box;
use std::time::Duration;

use turnchart_machine::{
    ActionId, Behaviour, Child, Compiled, Endless, GuardId, Interpreter, Rng, Runs, System,
    Verdict, require,
};

use self::rally::actors::{partner, sleeper};
use crate::Measured;
use crate::figure::{Figure, best_seconds};

mod rally {
    turnchart_macros::chart!("charts/rally.ron", crate = turnchart_machine);
}

/// How often the parent sends the ball. `peers/bench-actors.js` has the same rally.
const STROKES: u32 = 10_000;
const ACTORS: usize = 10_000;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Strokes(u32);

impl partner::Rules for () {}
impl sleeper::Rules for () {}

impl rally::Rules for Strokes {
    type Partner = ();
    type Sleeper = ();

    fn keen(&self) -> Verdict {
        require(self.0 < STROKES, "that is enough")
    }
    fn count(&mut self) {
        self.0 += 1;
    }
    fn partner(&self) {}
    fn sleeper(&self) {}
}

impl Behaviour for Strokes {
    fn guard(&self, _: GuardId, _: &str) -> Verdict {
        rally::Rules::keen(self)
    }
    fn action(&mut self, _: ActionId, _: &str, _: &mut Rng) {
        self.0 += 1;
    }
    fn child(&self, _: &str, chart: Interpreter) -> Option<Child> {
        Some(Child::new(chart, Self(0)))
    }
}

/// Gives the number of strokes.
fn rally(program: impl Runs<Strokes>) -> Result<u32, Endless> {
    let mut system = System::start(program, Strokes(0))?;
    system.send_to("", "Ball")?;
    Ok(system.rules().0)
}

/// Spawns actors that each wait, send a message and end. Gives how many ran at once, and how many are left.
fn crowd(actors: usize) -> Result<[usize; 2], Endless> {
    let mut system = System::start(rally::Chart, Strokes(0))?;
    (0..actors).try_for_each(|_| system.send(rally::Event::Hire).map(drop))?;
    let most = system.actors().count();
    system.advance(100)?;
    Ok([most, system.actors().count()])
}

/// A module of 2,000 lines with 200 states, each with inline code.
fn source() -> String {
    let state = |n: usize| {
        let next = (n + 1) % 200;
        format!(
            "    s{n}: {{\n      entry: assign({{ at: ({{ context }}) => context.at + {n} }}),\n      \
             after: {{ [{n} * SECOND]: 's{next}' }},\n      on: {{\n        [Events.Next]: {{\n          \
             guard: ({{ context, event }}) => event.value > context.at,\n          \
             target: 's{next}', actions: ['track'] }},\n        ...shared,\n      }},\n    }},\n"
        )
    };
    format!(
        "import {{ assign, setup }} from 'xstate';\nenum Events {{ Next = 'NEXT' }}\n\
         const SECOND = 1000, shared = {{ RESET: 's0' }} as const;\n\
         export default setup({{}}).createMachine({{ initial: 's0', states: {{\n{}}} }});\n",
        (0..200).map(state).collect::<String>()
    )
}

pub fn measure() -> Measured {
    let (interpreter, source) = (Interpreter::new(rally::Chart::chart()?), source());
    let read = || turnchart_import::parse("ring.ts", &source, None);
    let sound = (STROKES, STROKES, [ACTORS + 2, 2], 201);
    if (rally(rally::Chart)?, rally(interpreter.clone())?, crowd(ACTORS)?, read()?.states().len())
        != sound
    {
        return Err("the actors did not do all of their work".into());
    }
    let jobs: [&mut dyn FnMut(); 5] = [
        &mut || drop(black_box(rally(rally::Chart))),
        &mut || drop(black_box(rally(interpreter.clone()))),
        &mut || drop(black_box(crowd(ACTORS / 10))),
        &mut || drop(black_box(crowd(ACTORS))),
        &mut || drop(black_box(read())),
    ];
    let [compiled, interpreted, quick, slow, reading] = best_seconds(Duration::from_secs(3), jobs);
    let [few, many] = [ACTORS / 10, ACTORS]
        .map(|actors| allocation_counter::measure(|| drop(crowd(actors))).bytes_max as f64);
    let messages = f64::from(2 * STROKES);
    Ok(vec![
        Figure::new("compiled_messages_per_s", messages / compiled),
        Figure::new("interpreted_messages_per_s", messages / interpreted),
        Figure::new("actors_10000_ms", slow * 1e3),
        Figure::new("actors_10000_time_over_1000", slow / quick),
        Figure::new("actors_10000_memory_over_1000", many / few),
        Figure::new("bytes_per_actor", many / ACTORS as f64),
        Figure::new("read_source_2000_lines_ms", reading * 1e3),
    ])
}
