//! One game on the page: the signal of its frames, and the way back to its referee.

use leptos::prelude::*;
use turnchart_game::{Command, Entry, Frame, Line, Refused, Seat};
use turnchart_machine::Outline;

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
    Refusal(String, Vec<Line>),
    Advice(String),
}

/// What is shown beside the game and is no part of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aside {
    pub notice: Option<Notice>,
    pub hint: Option<String>,
    /// The line that is chosen in the inspector: its ply, and its index.
    pub moment: Option<(usize, usize)>,
}

/// Tells one position, as one viewer sees it, from the next.
type Moment = (u64, usize, Option<Seat>);

#[derive(Clone, Copy)]
pub(crate) struct Session {
    pub listing: &'static Listing,
    pub role: Role,
    pub frame: Memo<Frame>,
    /// The chart that the frames are of, which may be an edited one.
    pub outline: StoredValue<Outline>,
    /// By seat, the names of people on devices of their own. It is empty on a shared device.
    pub names: RwSignal<Vec<Option<String>>>,
    /// The tokens that the person at the device may play.
    pub legal: Memo<Vec<String>>,
    /// The tokens of the latest turn.
    pub latest: Memo<Vec<Entry>>,
    pub moment: Memo<Moment>,
    /// It is empty again whenever the game moves on.
    pub aside: Memo<Aside>,
    /// The token whose target is hovered, focused, or tapped once.
    pub pointed: RwSignal<Option<String>>,
    /// Where a piece is being dragged, in the board's own units.
    pub carried: RwSignal<Option<(f32, f32)>>,
    written: RwSignal<(Moment, Aside)>,
    referee: Callback<Command, Result<(), Refused>>,
}

/// A message with a capital and a full stop.
pub(crate) fn sentence(message: &str) -> String {
    let mut sentence = format!("{}.", message.trim_end_matches('.'));
    sentence.get_mut(..1).map(str::make_ascii_uppercase);
    sentence
}

fn latest_turn(frame: &Frame) -> Vec<Entry> {
    let mut latest: Vec<Entry> = frame.entries().take(frame.ply).rev().take(8).collect();
    let seat = latest.iter().find_map(|entry| entry.seat);
    let own = latest.iter().take_while(|entry| entry.seat.is_none() || entry.seat == seat).count();
    latest.truncate(own);
    latest.reverse();
    latest
}

impl Session {
    /// `frame` gives the latest frame, with its whole log; `referee` takes a command.
    pub fn new(
        listing: &'static Listing,
        role: Role,
        outline: Outline,
        frame: Box<dyn Fn() -> Frame + Send + Sync>,
        referee: Callback<Command, Result<(), Refused>>,
    ) -> Self {
        let frame = Memo::new_with_compare(move |_| frame(), |_, _| true);
        let moment = Memo::new(move |_| frame.with(|frame| (frame.rev, frame.ply, frame.seat)));
        let written = RwSignal::new(<(Moment, Aside)>::default());
        let aside = move |_: Option<&Aside>| match &*written.read() {
            (at, aside) if *at == moment.get() => aside.clone(),
            _ => Aside::default(),
        };
        Self {
            listing,
            role,
            frame,
            outline: StoredValue::new(outline),
            names: RwSignal::default(),
            legal: Memo::new(move |_| frame.read().legal.clone()),
            latest: Memo::new(move |_| latest_turn(&frame.read())),
            moment,
            aside: Memo::new(aside),
            pointed: RwSignal::new(None),
            carried: RwSignal::new(None),
            written,
            referee,
        }
    }

    /// Sends a command, and shows its refusal. Tells whether it was taken.
    pub fn send(self, command: Command) -> bool {
        let Some(done) = self.referee.try_run(command) else { return false };
        match done {
            Ok(()) => self.pointed.set(None),
            Err(ref refused) => self.refuse(refused.clone()),
        }
        done.is_ok()
    }

    /// Plays tokens with spaces between them.
    pub fn play(self, tokens: String) -> bool {
        let before = self.frame.read_untracked().to_act.clone();
        let is_played = self.send(Command::Play(tokens));
        let is_handed_on = |frame: &Frame| {
            frame.covered_for.is_some() || !frame.legal.is_empty() && frame.to_act != before
        };
        // What now lies under the pointer is the next person's to press.
        if is_played && self.frame.with_untracked(is_handed_on) {
            turnchart_ui::settle();
        }
        is_played
    }

    pub fn refuse(self, Refused { token, reason, lines, .. }: Refused) {
        let words = if token.is_empty() {
            sentence(&reason)
        } else {
            format!("{token}: {}.", reason.trim_end_matches('.'))
        };
        self.set_aside(|aside| {
            (aside.notice, aside.moment) = (Some(Notice::Refusal(words, lines)), None)
        });
    }

    pub fn advise(self, words: String) {
        self.set_aside(|aside| aside.notice = Some(Notice::Advice(words)));
    }

    pub fn set_aside(self, change: impl FnOnce(&mut Aside)) {
        let mut aside = self.aside.get_untracked();
        change(&mut aside);
        self.written.set((self.moment.get_untracked(), aside));
    }

    /// Goes to the moment after `ply` tokens. Those after it stay in the log.
    pub fn seek(self, ply: usize) {
        self.send(Command::Seek(ply));
        self.set_aside(|aside| aside.moment = None);
    }

    /// Goes back or forward by a number of tokens.
    pub fn step(self, by: isize) {
        self.seek(self.frame.with_untracked(|frame| frame.ply.saturating_add_signed(by)));
    }

    /// Who sits in a seat: a bot's title, or "You". Another person has none.
    pub fn occupant(self, seat: Seat) -> Option<&'static str> {
        let (frame, is_shared) = (self.frame.read(), self.names.read().is_empty());
        let is_alone = || frame.seats().filter(|&own| !frame.is_bot(own)).count() == 1;
        let bot = self.listing.definition.bot(frame.players.get(seat.index())?).ok();
        bot.map(|bot| bot.title).or_else(|| {
            if is_shared { is_alone() } else { frame.seat == Some(seat) }.then_some("You")
        })
    }

    /// The [occupant](Self::occupant), or else the person's name, or else the seat's label.
    pub fn name(self, seat: Seat) -> String {
        let named = || self.names.read().get(seat.index()).cloned().flatten();
        self.occupant(seat).map(str::to_owned).or_else(named).unwrap_or_else(|| seat.label())
    }

    /// What the chart asks for.
    pub fn prompt(self) -> String {
        self.frame.read().prompt(&self.outline.read_value()).to_owned()
    }
}
