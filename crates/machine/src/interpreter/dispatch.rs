//! The interpreter's part of a step: asking guards, and running actions.

use std::any::Any;

use turnchart_chart::Kind;
use turnchart_chart::backend::{Action, Guard, Operation, WaitFor};

use super::{Interpreter, Loaded};
use crate::program::{Dispatch, Layout, Signal};
use crate::selection::Selection;
use crate::step::Step;
use crate::{Calls, Child, Effect, Host, Runs, StateId, Trace, TransitionId, Trigger, WaitId};

impl<C> Interpreter<C> {
    /// The transitions of `state` for just `trigger`, in the order in which they are tried.
    fn exact(&self, state: StateId, trigger: Trigger) -> impl Iterator<Item = TransitionId> {
        let [start, wild, _] = self.loaded.list_bounds[state.index()].map(|index| index as usize);
        let exact = &self.loaded.lists[start..wild];
        let from = exact[exact.partition_point(|&(on, _)| on < trigger)..].iter();
        from.take_while(move |&&(on, _)| on == trigger).map(|&(_, transition)| transition)
    }

    /// The same for its wildcards that match `trigger`.
    fn wild(&self, state: StateId, trigger: Trigger) -> impl Iterator<Item = TransitionId> {
        let Loaded { chart, lists, list_bounds, .. } = &*self.loaded;
        let [_, wild, end] = list_bounds[state.index()].map(|index| index as usize);
        let wild = lists[wild..end].iter().filter(move |&&(on, _)| match (on, trigger) {
            (Trigger::Family(family), Trigger::Event(event)) => {
                chart[family].holds(&chart[event].name)
            }
            (Trigger::Family(family), Trigger::Family(inner)) => {
                chart[family].holds(&chart[inner].prefix)
            }
            _ => on == Trigger::Any && trigger != Trigger::Always,
        });
        wild.map(|&(_, transition)| transition)
    }

    fn holds<R, H: Host<R>>(
        &self,
        guard: &Guard,
        transition: TransitionId,
        event: Option<&C::Event>,
        selection: &mut Selection<'_, Self, R, H>,
    ) -> bool
    where
        C: Calls<R>,
    {
        match guard {
            &Guard::Named(guard) => {
                let name = &self.chart()[guard].name;
                match C::guard(
                    selection.rules,
                    self.loaded.binding.guards[guard.index()],
                    name,
                    event,
                ) {
                    Some(verdict) => selection.guard(transition, guard, verdict),
                    None => selection.host_guard(transition, guard, name),
                }
            }
            &Guard::In(state) => selection.is_in(state),
            Guard::Not(part) => !self.holds(part, transition, event, selection),
            Guard::And(parts) => {
                parts.iter().all(|part| self.holds(part, transition, event, selection))
            }
            Guard::Or(parts) => {
                parts.iter().any(|part| self.holds(part, transition, event, selection))
            }
        }
    }

    fn start<R, H: Host<R>>(&self, wait: WaitId, step: &mut Step<'_, Self, R, H>)
    where
        C: Calls<R>,
    {
        let chart = self.chart();
        step.effect(match chart[wait].what {
            WaitFor::Ms(ms) => Effect::StartTimer(wait, ms),
            WaitFor::Delay(delay) => {
                let index = self.loaded.binding.delays[delay.index()];
                let own = index.and_then(|index| C::delay(step.rules, index, &chart[delay].name));
                Effect::StartTimer(wait, own.unwrap_or(chart[delay].ms))
            }
            WaitFor::Invoke { .. } => Effect::Invoke(wait),
        });
    }

    fn run<R, H: Host<R>>(
        &self,
        actions: &[Action],
        event: Option<&C::Event>,
        step: &mut Step<'_, Self, R, H>,
    ) where
        C: Calls<R>,
    {
        for &action in actions {
            match action {
                Action::Raise(event) => step.raise(event),
                Action::Builtin(builtin) => match &self.chart()[builtin].1 {
                    &Operation::Post(event) => step.post(event),
                    &Operation::Send(message) => step.effect(Effect::Send(message)),
                    &Operation::Start(wait) => self.start(wait, step),
                    Operation::Withdraw(waits) => {
                        waits.iter().for_each(|&wait| step.effect(Effect::Withdraw(wait)));
                    }
                },
                Action::Run(action) => {
                    step.action(action);
                    let index = self.loaded.binding.actions[action.index()];
                    C::action(
                        step.rules,
                        index,
                        &self.chart()[action].name,
                        event,
                        step.host.rng(),
                    );
                }
            }
        }
    }
}

impl<R, C: Calls<R>> Runs<R> for Interpreter<C> {
    type Event = C::Event;
}

impl<R, C: Calls<R>> Dispatch<R, C::Event> for Interpreter<C> {
    fn trigger(&self, event: &C::Event) -> Trigger {
        self.loaded
            .binding
            .triggers
            .get(C::event_id(event).index())
            .copied()
            .unwrap_or(Trigger::Any)
    }

    fn offer<H: Host<R>>(
        &self,
        leaf: StateId,
        signal: &Signal<C::Event>,
        selection: &mut Selection<'_, Self, R, H>,
    ) {
        let trigger = match signal {
            Signal::Event(event) => Dispatch::<R, _>::trigger(self, event),
            Signal::Bare(trigger) => *trigger,
        };
        let alias = self.alias(trigger);
        let mut state = leaf;
        while let Some(node) = self.nodes().get(state.index()) {
            if node.kind == Kind::Parallel && selection.belongs_to_regions(state, signal) {
                return;
            }
            let mut attempt = |transition: TransitionId| {
                let guard = self.chart()[transition].guard.as_ref();
                let passes = guard
                    .is_none_or(|guard| self.holds(guard, transition, signal.event(), selection));
                if passes {
                    selection.choose::<()>(transition);
                } else {
                    selection.blocked(transition);
                }
                passes
            };
            if alias.is_some_and(|alias| self.exact(state, alias).any(&mut attempt))
                || self.exact(state, trigger).any(&mut attempt)
                || self.wild(state, alias.unwrap_or(trigger)).any(&mut attempt)
            {
                return;
            }
            state = node.parent;
        }
    }

    fn exit<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>) {
        for id in self.chart().lineage(leaf).take(levels) {
            let state = &self.chart()[id];
            step.trace(Trace::Exit(id));
            self.run(&state.exit, None, step);
            state.waits.iter().for_each(|&wait| step.effect(Effect::Cancel(wait)));
        }
    }

    fn act<H: Host<R>>(
        &self,
        transition: TransitionId,
        signal: &Signal<C::Event>,
        step: &mut Step<'_, Self, R, H>,
    ) {
        self.run(&self.chart()[transition].actions, signal.event(), step);
    }

    fn enter<H: Host<R>>(&self, id: StateId, levels: usize, step: &mut Step<'_, Self, R, H>) {
        let chart = self.chart();
        match (levels, chart[id].parent) {
            (0, _) => return,
            (2.., Some(parent)) => self.enter(parent, levels - 1, step),
            _ => {}
        }
        step.trace(Trace::Enter(id));
        self.run(&chart[id].entry, None, step);
        chart[id].waits.iter().for_each(|&wait| self.start(wait, step));
    }

    fn child(&self, rules: &R, src: &str) -> Option<Child> {
        C::spawn(rules, src, self.child_program(src)?)
    }

    fn child_done(&self, rules: &mut R, src: &str, child: &dyn Any) {
        C::output(rules, src, child);
    }
}
