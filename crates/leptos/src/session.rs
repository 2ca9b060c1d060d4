//! One match on the page: the signal that follows its machine, and every way to change it.

use leptos::prelude::*;
use turnchart_game::{Entry, Match, Refused, Seat};
use turnchart_machine::Trace;

use crate::browser;
use crate::journal::{self, Journal};
use crate::page::Listing;

/// What a board is shown for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Live,
    /// It illustrates a rule.
    Figure,
    /// It is the picture on a card.
    Cover,
    /// It is the picture of a saved game, which anyone at the device may see.
    Thumbnail,
}

/// A line for the player, until the game moves on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// Why a move was refused, and what the chart did to find that out.
    Refusal(String, Vec<Trace>),
    Advice(String),
    /// Why the game cannot go on by itself.
    Failure(String),
}

/// What is shown beside the game and is no part of it. It lasts until the game moves on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aside {
    pub notice: Option<Notice>,
    pub hint: Option<String>,
    /// The line of the current move that is chosen in the inspector: its ply, and its index.
    pub moment: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Session {
    pub listing: &'static Listing,
    pub role: Role,
    pub game: RwSignal<Match>,
    pub journal: RwSignal<Journal>,
    pub aside: RwSignal<Aside>,
    /// The seat that last took the device, where people hide their hands from each other.
    pub unveiled: RwSignal<Option<Seat>>,
    /// The seat whose view is shown.
    pub viewer: Memo<Option<Seat>>,
    /// The person who must take the device before the game goes on.
    pub awaited: Memo<Option<Seat>>,
    /// The tokens that the person at the device may play.
    pub legal: Memo<Vec<String>>,
    /// The tokens of the latest turn.
    pub latest: Memo<Vec<Entry>>,
    /// The token whose target is hovered, focused, or tapped once.
    pub pointed: RwSignal<Option<String>>,
    /// Where a piece is being dragged, in the board's own units.
    pub carried: RwSignal<Option<(f32, f32)>>,
    /// When the match's own clock was last set.
    clock: StoredValue<f64>,
}

/// The seats that people play.
pub(crate) fn people(game: &Match) -> Vec<Seat> {
    Seat::all(game.definition().seats()).filter(|&seat| !game.setup().is_bot(seat)).collect()
}

/// The seat to act, if a person has it.
pub(crate) fn person_to_act(game: &Match) -> Option<Seat> {
    game.seat().filter(|&seat| !game.setup().is_bot(seat))
}

/// Who sits in a seat: a bot's title, "You" for the only person, and nothing for one of several.
pub(crate) fn occupant(game: &Match, seat: Seat) -> Option<&'static str> {
    let bot = game.definition().bot(game.setup().seats.get(seat.index())?);
    bot.map(|bot| bot.title).ok().or_else(|| (people(game).len() == 1).then_some("You"))
}

/// Whether the match stands before the end of its log. No time passes there, so no bot moves.
pub(crate) fn is_rewound(game: &Match) -> bool {
    game.log().len() < game.full_log().len()
}

/// Whether the match's seed would tell of what is still hidden.
pub(crate) fn is_secret(game: &Match) -> bool {
    game.definition().has_secrets() && game.outcome().is_none()
}

/// Whether a state is active, given by its name or by a part of its path.
pub(crate) fn is_in(game: &Match, state: &str) -> bool {
    let state = format!(".{state}.");
    game.states().iter().any(|path| format!(".{path}.").contains(&state))
}

fn latest_turn(log: &[Entry]) -> Vec<Entry> {
    let seat = log.iter().rev().find_map(|entry| entry.seat);
    let own =
        log.iter().rev().take(8).take_while(|entry| entry.seat.is_none() || entry.seat == seat);
    log[log.len() - own.count()..].to_vec()
}

impl Session {
    pub fn new(listing: &'static Listing, mut game: Match, role: Role) -> Self {
        let journal = if role == Role::Live { Journal::around(&game) } else { Journal::default() };
        game.take_traces();
        let unveiled =
            RwSignal::new(game.seat().filter(|_| matches!(role, Role::Figure | Role::Cover)));
        let game = RwSignal::new(game);
        let shares_device =
            |game: &Match| game.definition().has_secrets() && people(game).len() > 1;
        let awaited = Memo::new(move |_| {
            let game = game.read();
            person_to_act(&game)
                .filter(|&seat| shares_device(&game) && unveiled.get() != Some(seat))
        });
        let viewer = Memo::new(move |_| {
            let people = people(&game.read());
            if shares_device(&game.read()) {
                unveiled.get().filter(|seat| awaited.get().is_none() && people.contains(seat))
            } else {
                people.first().copied()
            }
        });
        let legal = Memo::new(move |_| {
            let may_move = person_to_act(&game.read()).is_some() && awaited.get().is_none();
            if may_move && matches!(role, Role::Live | Role::Figure) {
                game.read().legal()
            } else {
                Vec::new()
            }
        });
        Self {
            listing,
            role,
            game,
            journal: RwSignal::new(journal),
            aside: RwSignal::default(),
            unveiled,
            viewer,
            awaited,
            legal,
            latest: Memo::new(move |_| latest_turn(game.read().log())),
            pointed: RwSignal::new(None),
            carried: RwSignal::new(None),
            clock: StoredValue::new(browser::now()),
        }
    }

    /// Moves the match on from where it stands, dropping what was undone.
    pub fn change(self, change: &mut dyn FnMut(&mut Match)) {
        let mut game = self.game.write();
        let (ply, before) = (game.log().len(), journal::active(&game));
        change(&mut game);
        game.forget_undone();
        let mut journal = self.journal.write();
        journal.cut(ply);
        journal.record(&mut game, before);
        self.clock.set_value(browser::now());
        self.aside.set(Aside::default());
    }

    /// Plays tokens for the people whose turn it is: all of them, or none.
    pub fn play(self, tokens: &[String]) -> bool {
        let waited = browser::now() - self.clock.get_value();
        let play = |game: &mut Match, token: &str| {
            // The game's own timers have run while the person thought, though none has run out.
            if let Some(left) = game.next_wake().filter(|&left| left > 0) {
                let _ = game.advance((waited as u64).min(u64::from(left) - 1));
            }
            game.play(
                turnchart_game::Token::parse(token).seat().or(game.seat()).unwrap_or_default(),
                token,
            )
        };
        let (mut trial, mut veiled) = (self.game.get_untracked(), None);
        let (has_secrets, viewer) = (trial.definition().has_secrets(), self.viewer.get_untracked());
        for token in tokens {
            veiled = veiled
                .or(person_to_act(&trial).filter(|&seat| has_secrets && Some(seat) != viewer));
            trial.take_traces();
            if let Err(Refused { token, reason, .. }) = play(&mut trial, token) {
                self.aside.write().moment = None;
                self.tell(match veiled {
                    // Which token it was, and why, would tell of that seat's secrets.
                    Some(seat) => Notice::Refusal(
                        format!("Not played. First hand the device to {}.", seat.label()),
                        Vec::new(),
                    ),
                    None => Notice::Refusal(
                        format!("{token}: {}.", reason.trim_end_matches('.')),
                        trial.take_traces(),
                    ),
                });
                return false;
            }
        }
        for token in tokens {
            self.change(&mut |game| drop(play(game, token)));
        }
        self.pointed.set(None);
        true
    }

    pub fn tell(self, notice: Notice) {
        self.aside.write().notice = Some(notice);
    }

    /// Goes to the moment after `ply` tokens. Those after it can be redone.
    pub fn seek(self, ply: usize) {
        let (now, last) =
            self.game.with_untracked(|game| (game.log().len(), game.full_log().len()));
        let ply = ply.min(last);
        if ply == now {
            return self.aside.write().moment = None;
        }
        let mut game = self.game.write();
        game.seek(ply);
        game.take_traces();
        if self.journal.read_untracked().step(ply).is_none() {
            self.journal.set(Journal::around(&game));
        }
        self.clock.set_value(browser::now());
        self.aside.set(Aside::default());
        self.pointed.set(None);
    }

    /// Goes back or forward by a number of tokens.
    pub fn step(self, by: isize) {
        self.seek(self.game.with_untracked(|game| game.log().len().saturating_add_signed(by)));
    }
}
