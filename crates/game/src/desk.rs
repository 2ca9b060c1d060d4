//! The host of a match. It answers the names in `turn.ron`.

use turnchart_machine::{Agenda, Effect, Host, Outline, Rng, Trace, WaitId};

use crate::Game;

const BOT_TO_ACT: &str = "bot_to_act";
const BOT_PAUSE: &str = "bot_pause";
const BOT: &str = "bot";
pub(crate) const RETRY: &str = "Retry";

pub(crate) fn is_bot_invocation(outline: &Outline, wait: WaitId) -> bool {
    outline.invocation_src(wait) == Some(BOT)
}

/// Whether a wait is part of a bot's turn. Those are not logged, so that a log replays the same
/// whoever sits in the seats.
pub(crate) fn is_bots(outline: &Outline, wait: WaitId) -> bool {
    outline.invocation_src(wait).map_or(outline.wait_label(wait) == BOT_PAUSE, |src| src == BOT)
}

/// What a match keeps beside its position.
#[derive(Clone, Default)]
pub(crate) struct Desk {
    pub rng: Rng,
    /// For each seat, whether a bot has it.
    pub bots: Vec<bool>,
    /// A bot's pause, where it is not to be the chart's.
    pub pace: Option<u32>,
    /// The inspection stream, while someone watches.
    pub traces: Option<Vec<Trace>>,
    /// Whether anyone has asked for the stream. If not, it is dropped at the first token.
    pub watched: bool,
}

/// The desk, lent for one step.
pub(crate) struct Lent<'a> {
    pub desk: &'a mut Desk,
    pub agenda: &'a mut Agenda,
    pub outline: &'a Outline,
}

impl<G: Game> Host<G> for Lent<'_> {
    const INSPECTS: bool = true;

    fn rng(&mut self) -> &mut Rng {
        &mut self.desk.rng
    }

    fn guard(&self, name: &str, rules: &G) -> bool {
        name == BOT_TO_ACT && self.desk.bots.get(rules.seat().index()) == Some(&true)
    }

    fn effect(&mut self, effect: Effect) {
        self.agenda.apply(match (effect, self.desk.pace) {
            (Effect::StartTimer(wait, _), Some(pace)) if is_bots(self.outline, wait) => {
                Effect::StartTimer(wait, pace)
            }
            _ => effect,
        });
    }

    fn inspect(&mut self, trace: Trace) {
        if let Some(traces) = &mut self.desk.traces {
            traces.push(trace);
        }
    }
}
