//! What a game's author writes, beside the chart and its `Rules`.

use turnchart_machine::generated::EventOf;
use turnchart_machine::{Calls, Compiled, Notation, Rng, Runs};

use crate::{
    Bot, BotInfo, Evaluation, GameOption, MoveList, Options, Outcome, Picture, Seal, Seat, Seats,
    Standings, Tuning, View,
};

/// The events of `G`'s chart, without their payloads.
pub type Kind<G> = <<G as Game>::Chart as Compiled>::Kind;

/// A quick, sound move for the seat to act, chosen by what that seat can see; or none, for any move.
pub type Policy<G> = fn(&G, &mut Rng) -> Option<<G as Game>::Move>;

/// A game: what is on the table. Whose step comes next, and when it ends, is up to the chart.
///
/// An event named `Resign` that carries a [`Seat`] is what the token `resign` sends.
pub trait Game: Clone + Send + Sync + 'static {
    /// The compiled chart.
    type Chart: Compiled + Runs<Self, Event = Self::Move> + Calls<Self, Event = Self::Move>;
    /// The chart's `Event`, with this game's payloads.
    type Move: Notation + EventOf<Self::Chart, Self> + Copy + PartialEq + Send + Sync + 'static;
    /// What a seat may know; `Self`, if there are no secrets.
    type View: View<Self>;

    /// Its name in scripts, links and commands.
    const NAME: &'static str;
    /// Its other names, as a move list's `Game` or `Variant` header may have them.
    const ALIASES: &'static [&'static str] = &[];
    /// Its name for people, where that is not its chart's `id`, as when two games share a chart.
    const TITLE: Option<&'static str> = None;
    /// How many play, unless another number is chosen.
    const SEATS: u8 = 2;
    /// The numbers of seats, from 1 to 8, that a match may choose from with the option `players`.
    /// [`Options::seats`] tells `setup` which it chose.
    const SEAT_COUNTS: &'static [u8] = &[];
    /// Raise it when a change would give old saves another meaning. They then open with a warning.
    const RULES_VERSION: u32 = 1;
    /// The options that it offers.
    const OPTIONS: &'static [GameOption] = &[];
    /// The bots that [`bot`](Self::bot) gives, beside those that every game has.
    const BOTS: &'static [BotInfo] = &[];
    /// How to judge a position without playing on. With one, the game also has `alphabeta`.
    const EVALUATION: Option<Evaluation<Self>> = None;
    /// The weights that `turnchart tune` may evolve. The first are those that it takes unasked.
    const TUNINGS: &'static [Tuning<Self>] = &[];
    /// How the levels from `expert` up play a game out, in place of random moves.
    const PLAYOUT_POLICY: Option<Policy<Self>> = None;
    /// After this many tokens, a random game that a bot plays out counts as it stands: by its
    /// [standings](Self::standings), or else as a draw.
    const PLAYOUT_LIMIT: u32 = 1_000;

    /// The table before the chart starts, or what is wrong with the options.
    fn setup(options: &Options, rng: &mut Rng) -> Result<Self, String>;

    /// The seat that decides next. Guards and actions read from it who sent the move.
    fn seat(&self) -> Seat;

    /// The seats that may still move in a state that includes `together.ron`. Elsewhere it is
    /// ignored.
    #[inline]
    fn seats_to_act(&self) -> Seats {
        Seats::NONE
    }

    /// Makes [`seat`](Self::seat) give this one of the [seats to act](Self::seats_to_act), and
    /// changes nothing else. It is called before that seat's moves are listed or played.
    #[inline]
    fn act_as(&mut self, _seat: Seat) {}

    /// Adds the moves of one kind that are worth asking the chart about. It must add every legal
    /// one, once, and may add others: the guards decide.
    fn candidates(&self, kind: Kind<Self>, moves: &mut Vec<Self::Move>);

    /// Whether there are too many moves of this kind to list. Its candidates are then a sample,
    /// which bots choose from, and any other is legal if the guards pass it.
    fn is_open_ended(_kind: Kind<Self>) -> bool {
        false
    }

    /// Who may read a move that the seat to act is about to make; with none, everyone.
    fn seal_for(&self, _play: Self::Move) -> Option<Seal> {
        None
    }

    /// The scores and ranks so far, as everyone may know them. Bots play for them.
    #[inline]
    fn standings(&self) -> Option<Standings> {
        None
    }

    /// The table as one line, which `setup` reads back from the option [`GameOption::POSITION`].
    fn write_position(&self) -> Option<String> {
        None
    }

    /// Who won. It is asked only once the chart is in a final state.
    fn outcome(&self) -> Outcome;

    /// The board in text, given the last move.
    fn draw(view: &Self::View, _last: Option<Self::Move>) -> Picture {
        serde_json::to_string(view).unwrap_or_default().into()
    }

    /// What must hold after every move, or which of it does not. The explorer hunts for breaches.
    fn invariants(&self) -> Result<(), String> {
        Ok(())
    }

    /// Spells a word of a move list, or a typed move, as the game's tokens with spaces between
    /// them: `e5xf2` as `e5 xf2`. It gets only words that are no token as they stand, with every
    /// dash as `-` and `×` as `x`, and gives back unchanged what it does not know.
    fn spell(word: &str) -> String {
        word.to_owned()
    }

    /// Converts what only a whole move list shows, such as a board seen from the other side, or
    /// says why it cannot. Its words have been [spelt](Self::spell).
    fn read_list(_list: &mut MoveList) -> Result<(), String> {
        Ok(())
    }

    /// Does the work that a state of the chart invokes, and tells whether it succeeded.
    fn invoke(&self, _src: &str) -> bool {
        true
    }

    /// The game's own bot of this name. Giving one for `master` replaces the generic one.
    fn bot(_name: &str) -> Option<Box<dyn Bot<Self>>> {
        None
    }
}
