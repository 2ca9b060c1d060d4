//! A [`System`] in real time, with a future for each invocation. It needs no particular executor, so
//! it runs on tokio and in the browser alike.

use std::any::Any;
use std::collections::HashMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures_timer::Delay;
use futures_util::future::{AbortHandle, Abortable, FutureExt};
use futures_util::stream::{FuturesUnordered, StreamExt};
use web_time::Instant;

use self::threads::{Boxed, MaybeSend};
use crate::system::{ActorRef, Observer};
use crate::{Endless, Runs, System};

#[cfg(not(target_family = "wasm"))]
mod threads {
    /// `Send`, except in the browser, whose futures are not.
    pub trait MaybeSend: Send {}
    impl<T: Send> MaybeSend for T {}
    pub type Boxed<T> = futures_util::future::BoxFuture<'static, T>;
}

#[cfg(target_family = "wasm")]
mod threads {
    /// `Send`, except in the browser, whose futures are not.
    pub trait MaybeSend {}
    impl<T> MaybeSend for T {}
    pub type Boxed<T> = futures_util::future::LocalBoxFuture<'static, T>;
}

/// Hands a future's result to the rules, and tells whether it succeeded.
trait Report: FnOnce(&mut dyn Any) -> bool + MaybeSend {}
impl<F: FnOnce(&mut dyn Any) -> bool + MaybeSend> Report for F {}

/// Starts an invocation, unless the actor's rules are of another type.
trait Start: Fn(ActorRef<'_>) -> Option<Boxed<Box<dyn Report>>> + MaybeSend {}
impl<F: Fn(ActorRef<'_>) -> Option<Boxed<Box<dyn Report>>> + MaybeSend> Start for F {}

/// An invocation's run, and its end.
type Ended = (u64, Box<dyn Report>);

/// Why a runner cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The system would never come to rest.
    #[error(transparent)]
    Endless(#[from] Endless),
    /// A `src` was invoked that has no future.
    #[error(
        "`{0}` is invoked, but `Runner::invoke` has no future for it that takes that actor's rules"
    )]
    NoFuture(String),
}

enum Input<E> {
    Event(E),
    Named(String, String),
}

/// Sends events to a runner from elsewhere. Each call tells whether the runner still exists.
pub struct Sender<E>(UnboundedSender<Input<E>>);

impl<E> Sender<E> {
    /// Sends the root an event.
    pub fn send(&self, event: E) -> bool {
        self.0.unbounded_send(Input::Event(event)).is_ok()
    }

    /// Sends an event by name to the actor at `path`.
    pub fn send_to(&self, path: &str, event: &str) -> bool {
        self.0.unbounded_send(Input::Named(path.to_owned(), event.to_owned())).is_ok()
    }
}

impl<E> Clone for Sender<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Runs a system: its timers in real time, and its invocations as futures.
pub struct Runner<P: Runs<R>, R, O = ()> {
    system: System<P, R, O>,
    inbox: UnboundedReceiver<Input<P::Event>>,
    starts: Vec<(String, Box<dyn Start>)>,
    futures: FuturesUnordered<Abortable<Boxed<Ended>>>,
    /// For each run that has a future, its actor's path and the way to drop that future.
    running: HashMap<u64, (String, AbortHandle)>,
    newest_run: u64,
    /// The moment that the system's clock stands at.
    clock: Instant,
}

impl<P: Runs<R>, R: 'static, O: Observer> Runner<P, R, O> {
    /// A runner whose time starts now, and the way to send it events.
    pub fn new(system: System<P, R, O>) -> (Self, Sender<P::Event>) {
        let (sender, inbox) = unbounded();
        let (starts, futures, running) = Default::default();
        (
            Self { system, inbox, starts, futures, running, newest_run: 0, clock: Instant::now() },
            Sender(sender),
        )
    }

    /// Has `start` make a future wherever an actor whose rules are a `T` invokes `src`. `end` hands
    /// its result to the rules, and then `on_done` or `on_error` is taken. If the invocation is
    /// cancelled, the future is dropped.
    pub fn invoke<T: 'static, V: MaybeSend + 'static, E: MaybeSend + 'static, F>(
        &mut self,
        src: &str,
        start: impl Fn(&T) -> F + MaybeSend + 'static,
        end: fn(&mut T, Result<V, E>),
    ) where
        F: Future<Output = Result<V, E>> + MaybeSend + 'static,
    {
        let report = move |result: Result<V, E>| -> Box<dyn Report> {
            Box::new(move |rules: &mut dyn Any| {
                let succeeded = result.is_ok();
                if let Some(rules) = rules.downcast_mut() {
                    end(rules, result);
                }
                succeeded
            })
        };
        let start = move |actor: ActorRef<'_>| {
            Some(Box::pin(start(actor.rules()?).map(report)) as Boxed<_>)
        };
        self.starts.push((src.to_owned(), Box::new(start)));
    }

    /// The system. Its outbox has what the last [`step`](Self::step) sent out.
    pub fn system(&self) -> &System<P, R, O> {
        &self.system
    }

    /// Takes steps until the root is done or nothing more can happen, and gives the system back.
    pub async fn run(mut self) -> Result<System<P, R, O>, RunError> {
        while self.step().await? {}
        Ok(self.system)
    }

    /// Waits for a timer, an invocation's end or an event, and runs the system until it rests. It is
    /// false once the root is done, or has nothing to wait for and no [`Sender`]. Dropping the
    /// future before it is ready loses nothing.
    pub async fn step(&mut self) -> Result<bool, RunError> {
        self.match_futures()?;
        let mut alarm: Option<Delay> = None;
        poll_fn(|context| {
            if self.system.machine().is_done() {
                return Poll::Ready(Ok(false));
            }
            let passed = u64::try_from(self.clock.elapsed().as_millis()).unwrap_or(u64::MAX);
            let next = self.system.timers().next().and_then(|timer| timer.ms_left).map(u64::from);
            // Time stops at the next timer, so that what it invokes starts before the one after.
            let ms = next.map_or(passed, |next| next.min(passed));
            self.clock += Duration::from_millis(ms);
            self.system.advance(ms)?;
            if next == Some(ms) {
                return Poll::Ready(Ok(true));
            }
            while let Poll::Ready(Some(ended)) = self.futures.poll_next_unpin(context) {
                if let Ok((run, report)) = ended {
                    return Poll::Ready(self.end(run, report).map(|_| true));
                }
            }
            match (self.inbox.poll_next_unpin(context), next) {
                (Poll::Ready(Some(Input::Event(event))), _) => _ = self.system.send(event)?,
                (Poll::Ready(Some(Input::Named(path, event))), _) => {
                    _ = self.system.send_to(&path, &event)?
                }
                (Poll::Ready(None), None) if self.running.is_empty() => {
                    return Poll::Ready(Ok(false));
                }
                (_, None) => return Poll::Pending,
                (_, Some(next)) => {
                    let sleep = || Delay::new(Duration::from_millis(next - ms));
                    if Pin::new(alarm.get_or_insert_with(sleep)).poll(context).is_ready() {
                        alarm = None;
                        context.waker().wake_by_ref();
                    }
                    return Poll::Pending;
                }
            }
            Poll::Ready(Ok(true))
        })
        .await
    }

    fn end(&mut self, run: u64, report: Box<dyn Report>) -> Result<bool, RunError> {
        let path = self.running.remove(&run).map(|(path, _)| path);
        let succeeded = path.and_then(|path| self.system.any_rules(&path)).is_some_and(report);
        Ok(if succeeded { self.system.finish(run) } else { self.system.fail(run) }?)
    }

    /// Starts a future for each new invocation, and drops those of the cancelled ones.
    fn match_futures(&mut self) -> Result<(), RunError> {
        let new: Vec<_> =
            self.system.invocations().rev().take_while(|one| one.run > self.newest_run).collect();
        for one in new.into_iter().rev() {
            let (run, src) =
                (one.run, one.actor.outline().invocation_src(one.wait).unwrap_or_default());
            let mut starts = self.starts.iter().filter(|(own, _)| own == src);
            let future = starts
                .find_map(|(_, start)| start(one.actor))
                .ok_or_else(|| RunError::NoFuture(src.to_owned()))?;
            let (handle, registration) = AbortHandle::new_pair();
            self.futures.push(Abortable::new(
                Box::pin(future.map(move |report| (run, report))),
                registration,
            ));
            self.running.insert(run, (one.actor.path(), handle));
            self.newest_run = run;
        }
        if self.running.len() > self.system.invocations().len() {
            let live: Vec<u64> = self.system.invocations().map(|one| one.run).collect();
            let cancelled = self.running.extract_if(|run, _| live.binary_search(run).is_err());
            cancelled.for_each(|(_, (_, handle))| handle.abort());
        }
        Ok(())
    }
}
