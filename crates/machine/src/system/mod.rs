//! A chart together with the charts that it invokes and spawns.
//!
//! ```
//! use turnchart_chart::Chart;
//! use turnchart_machine::{Interpreter, Switches, System};
//!
//! let chart = Chart::parse("kitchen.ron", r#"
//!     Chart(
//!         format: 1,
//!         id: "Kitchen",
//!         states: [
//!             State(id: "Cooking", invoke: [(src: "oven", on_done: [(target: "Eating")])]),
//!             State(id: "Eating", kind: Final),
//!         ],
//!         charts: {
//!             "oven": Chart(format: 1, id: "Oven", states: [
//!                 State(id: "Hot", after: [(delay: 900, target: "Off")]),
//!                 State(id: "Off", kind: Final),
//!             ]),
//!         },
//!     )"#)?;
//! let mut kitchen = System::start(Interpreter::new(chart), Switches::default())?;
//! assert_eq!(kitchen.actor("oven").unwrap().paths(), ["Hot"]);
//! kitchen.advance(900)?;
//! assert_eq!(kitchen.machine().paths(), ["Eating"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod delivery;
mod member;
mod snapshot;
mod view;
mod world;

use std::any::Any;

use self::delivery::Delivery;
pub use self::member::{Child, Context};
use self::member::{Filter, Member, Port, Running};
pub use self::snapshot::SystemSnapshot;
pub use self::view::{ActorRef, Observer, Sent, Waiting};
use self::world::{Handle, ROOT, World};
use crate::program::Signal;
use crate::{Endless, Machine, Program, Rng, Runs, Trigger};

/// A root actor and its descendants, with a mailbox for each, one generator and one virtual clock.
/// Like a step it is pure: it starts no thread and reads no clock. `O` sees what its actors do.
#[derive(Clone)]
pub struct System<P: Program, R, O = ()> {
    root: Running<P, R>,
    world: World,
    observer: O,
}

impl<P: Runs<R>, R: 'static> System<P, R> {
    /// Starts the chart, with seed 0 and no observer.
    pub fn start(program: P, rules: R) -> Result<Self, Endless> {
        Self::start_with(program, rules, Rng::default(), ())
    }
}

impl<P: Runs<R>, R: 'static, O: Observer> System<P, R, O> {
    const WANTS: Option<Filter> = if O::ON { Some(O::wants) } else { None };

    /// Starts the chart, and the children of its initial states.
    pub fn start_with(program: P, rules: R, rng: Rng, observer: O) -> Result<Self, Endless> {
        let mut system =
            Self { root: Running::new(program, rules), world: World::new(rng), observer };
        system.call(|delivery| delivery.run(ROOT, None))?;
        Ok(system)
    }

    fn call<T>(
        &mut self,
        job: impl FnOnce(&mut Delivery<'_>) -> Result<T, Endless>,
    ) -> Result<T, Endless> {
        let Self { root, world, observer } = self;
        world.outbox.clear();
        let observe = &mut |actor: ActorRef<'_>, trace| observer.observe(actor, trace);
        let done = job(&mut Delivery { root, world, wants: Self::WANTS, observe, spent: 0 });
        done.inspect_err(|_| world.abandon())
    }

    /// Sends the root an event, and runs until every actor rests. Tells whether a transition took it.
    pub fn send(&mut self, event: P::Event) -> Result<bool, Endless> {
        let World { rng, work, .. } = &mut self.world;
        let taken =
            self.root.take(Some(Signal::Event(event)), Port { rng, work, wants: Self::WANTS });
        self.call(|delivery| {
            taken.and_then(|taken| delivery.follow(ROOT, 0, false, false).map(|()| taken))
        })
    }

    /// Sends an event by name to the actor at `path`, which is empty for the root. Tells whether
    /// there is such an actor and a transition took the event.
    pub fn send_to(&mut self, path: &str, event: &str) -> Result<bool, Endless> {
        let route =
            self.actor(path).map(|actor| (actor.handle, actor.member().trigger_named(event)));
        self.call(|delivery| {
            route.map_or(Ok(false), |(actor, trigger)| delivery.deliver(actor, trigger))
        })
    }

    /// Moves time on. Each timer that comes due fires at its own moment.
    pub fn advance(&mut self, ms: u64) -> Result<(), Endless> {
        self.call(|delivery| delivery.advance(ms))
    }

    /// Reports that the invocation with this [`run`](Waiting::run) has succeeded. Tells whether it
    /// was still running.
    pub fn finish(&mut self, run: u64) -> Result<bool, Endless> {
        self.end(run, Trigger::Finished)
    }

    /// Reports that it has failed.
    pub fn fail(&mut self, run: u64) -> Result<bool, Endless> {
        self.end(run, Trigger::Failed)
    }

    fn end(&mut self, run: u64, how: fn(crate::WaitId) -> Trigger) -> Result<bool, Endless> {
        self.call(|delivery| {
            let Some(&(owner, wait)) = delivery.world.invocations.get(&run) else {
                return Ok(false);
            };
            delivery.world.end_run(owner, (wait, run));
            delivery.deliver(owner, how(wait)).map(|_| true)
        })
    }

    /// What left the system during the last call that ran it.
    pub fn outbox(&self) -> &[Sent] {
        &self.world.outbox
    }

    /// The timers that are running, the next to fire first.
    pub fn timers(&self) -> impl Iterator<Item = Waiting<'_>> {
        self.world.timers.iter().map(|(&(due, run), timer)| {
            let ms_left = u32::try_from(due - self.world.now).ok();
            Waiting { actor: self.view(timer.owner), wait: timer.wait, ms_left, run }
        })
    }

    /// The invocations that are work for the host, the oldest first.
    pub fn invocations(&self) -> impl DoubleEndedIterator<Item = Waiting<'_>> + ExactSizeIterator {
        let running = self.world.invocations.iter();
        running.map(|(&run, &(owner, wait))| Waiting {
            actor: self.view(owner),
            wait,
            ms_left: None,
            run,
        })
    }

    fn view(&self, handle: Handle) -> ActorRef<'_> {
        ActorRef { world: &self.world, root: &self.root, handle }
    }

    /// The running actor at a path, such as `helper` or `in_a/helper`. The root's is empty.
    pub fn actor(&self, path: &str) -> Option<ActorRef<'_>> {
        self.view(ROOT).find(path)
    }

    /// The root, then all running actors, each before its children.
    pub fn actors(&self) -> impl Iterator<Item = ActorRef<'_>> {
        let mut open = vec![self.view(ROOT)];
        std::iter::from_fn(move || open.pop().inspect(|actor| open.extend(actor.children().rev())))
    }

    /// The root's active states.
    pub fn machine(&self) -> &Machine<P> {
        &self.root.machine
    }

    /// The root's rules.
    pub fn rules(&self) -> &R {
        &self.root.rules
    }

    /// The rules of the actor at `path`, if they are a `T`, to change between events.
    pub fn rules_at<T: 'static>(&mut self, path: &str) -> Option<&mut T> {
        self.any_rules(path)?.downcast_mut()
    }

    pub(crate) fn any_rules(&mut self, path: &str) -> Option<&mut dyn Any> {
        let handle = self.actor(path)?.handle;
        Some(match &mut self.world[handle].child {
            Some(child) => child.0.rules_mut(),
            None => self.root.rules_mut(),
        })
    }

    /// The rules of every actor whose rules are a `T`.
    pub fn all_rules<T: 'static>(&mut self) -> impl Iterator<Item = &mut T> {
        let children = self.world.nodes.iter_mut().filter_map(|node| node.child.as_mut());
        let rules = children.map(|child| child.0.rules_mut());
        rules.chain([&mut self.root.rules as &mut dyn Any]).filter_map(|rules| rules.downcast_mut())
    }

    /// The observer.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }
}
