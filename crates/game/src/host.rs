//! The host of a match. It answers the names in `turn.ron` and `together.ron`.

use turnchart_machine::{Agenda, Effect, Host, Outline, Rng, StateId, Trace, WaitId};

use crate::{Game, Ruling, Seat};

const BOT_TO_ACT: &str = "bot_to_act";
const BOTS_TO_ACT: &str = "bots_to_act";
const BOT_PAUSE: &str = "bot_pause";
const BOT: &str = "bot";
pub(crate) const RETRY: &str = "Retry";
pub(crate) const RESIGN: &str = "Resign";
/// The tag of the states in `together.ron`.
pub(crate) const TOGETHER: &str = "together";
/// The tag of a state whose entry opens the sealed moves before it.
const REVEAL: &str = "reveal";
/// The tag of a final state that ends its region, and not the game.
pub(crate) const GOES_ON: &str = "goes_on";

pub(crate) fn has_tag(outline: &Outline, state: StateId, tag: &str) -> bool {
    outline.tags(state).any(|own| own == tag)
}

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
pub(crate) struct Context {
    pub rng: Rng,
    /// For each seat, whether a bot has it.
    pub bots: Vec<bool>,
    /// A bot's pause, where it is not to be the chart's.
    pub pace: Option<u32>,
    /// The inspection stream, while someone watches.
    pub traces: Option<Vec<Trace>>,
    /// Whether anyone has asked for the stream. If not, it is dropped at the first token.
    pub watched: bool,
    /// How the table ended the game, if it did.
    pub ruling: Option<Ruling>,
    /// Whether the token in hand has entered a state with the tag `reveal`.
    pub revealed: bool,
    /// The state in which several seats were to act, unless the token in hand has left it.
    pub shared_state: Option<StateId>,
}

/// The host for one step.
pub(crate) struct MatchHost<'a> {
    pub context: &'a mut Context,
    pub agenda: &'a mut Agenda,
    pub outline: &'a Outline,
}

impl<G: Game> Host<G> for MatchHost<'_> {
    const INSPECTS: bool = true;

    fn rng(&mut self) -> &mut Rng {
        &mut self.context.rng
    }

    fn guard(&self, name: &str, rules: &G) -> bool {
        let is_bot = |seat: Seat| self.context.bots.get(seat.index()) == Some(&true);
        match name {
            BOT_TO_ACT => is_bot(rules.seat()),
            BOTS_TO_ACT => rules.seats_to_act().iter().any(is_bot),
            _ => false,
        }
    }

    fn effect(&mut self, effect: Effect) {
        self.agenda.apply(match (effect, self.context.pace) {
            (Effect::StartTimer(wait, _), Some(pace)) if is_bots(self.outline, wait) => {
                Effect::StartTimer(wait, pace)
            }
            _ => effect,
        });
    }

    fn inspect(&mut self, trace: Trace) {
        match trace {
            Trace::Enter(state) => self.context.revealed |= has_tag(self.outline, state, REVEAL),
            Trace::Exit(state) => _ = self.context.shared_state.take_if(|own| *own == state),
            _ => {}
        }
        if let Some(traces) = &mut self.context.traces {
            traces.push(trace);
        }
    }
}
