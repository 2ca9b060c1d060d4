//! A frame in the terminal.

use turnchart_game::{Definition, Frame, Outcome, Picture, Seat, Style};

use super::colours::Colours;
use crate::{Failure, output};

pub(super) struct Screen {
    definition: Definition,
    colours: Colours,
    /// Whether people watch.
    is_live: bool,
    has_shown_board: bool,
}

impl Screen {
    pub fn new(definition: Definition, is_live: bool) -> Self {
        Self { definition, colours: Colours::detect(), is_live, has_shown_board: false }
    }

    /// `Player 2 (Wise Owl)`.
    pub fn name(&self, frame: &Frame, seat: Seat) -> String {
        match frame.players.get(seat.index()).and_then(|name| self.definition.bot(name).ok()) {
            Some(bot) => format!("{} ({})", seat.label(), bot.title),
            None => seat.label(),
        }
    }

    fn names(&self, frame: &Frame, seats: impl IntoIterator<Item = Seat>) -> String {
        seats.into_iter().map(|seat| self.name(frame, seat)).collect::<Vec<_>>().join(", ")
    }

    pub fn introduce(&self, frame: &Frame) -> Result<(), Failure> {
        output::line(format_args!(
            "{}: {}",
            self.definition.title(),
            self.names(frame, frame.seats())
        ))?;
        if self.is_live && !frame.seats().any(|seat| frame.is_bot(seat)) {
            let bots: Vec<&str> = self.definition.bots().map(|bot| bot.name).collect();
            output::note(format_args!("--seats gives a seat to a bot: {}.", bots.join(", ")));
        }
        if self.is_live && !frame.seats().all(|seat| frame.is_bot(seat)) {
            output::note("Type a move, or `help`.");
        }
        Ok(())
    }

    pub fn prompt(&self) -> Result<(), Failure> {
        output::text(if self.is_live { "> " } else { "" })
    }

    pub fn end_prompt(&self) -> Result<(), Failure> {
        output::text(if self.is_live { "\n" } else { "" })
    }

    /// Takes the last hand off the screen, and asks for the next person.
    pub fn cover(&self, next: Seat) -> Result<(), Failure> {
        const ERASE_SCREEN_AND_HISTORY: &str = "\x1b[H\x1b[2J\x1b[3J";
        if self.has_shown_board {
            let is_plain = self.colours == Colours::None;
            output::styled(if is_plain {
                "\n".repeat(100)
            } else {
                ERASE_SCREEN_AND_HISTORY.into()
            })?;
        }
        output::text(format_args!("Hand over to {}, then press Enter. ", next.label()))
    }

    pub fn show(&mut self, frame: &Frame, board: &Picture) -> Result<(), Failure> {
        self.has_shown_board = true;
        let headline = match frame.result.map(Outcome::from) {
            None if frame.to_act.is_empty() => "Waiting.".to_owned(),
            None => format!("{} to act.", self.names(frame, frame.to_act.iter().copied())),
            Some(Outcome::Won(winner)) => format!("{} wins.", self.name(frame, winner)),
            Some(outcome) => format!("{outcome}."),
        };
        let prompt = frame.prompt(self.definition.outline());
        let ending = frame
            .ending
            .filter(|_| prompt.is_empty())
            .and_then(|ending| ending.in_words(Seat::label));
        let mut status = Picture::from(self.score_table(frame));
        status
            .paint(Style::PLAIN.bold(), headline)
            .write(format!(" {}", ending.as_deref().unwrap_or(prompt)));
        if self.is_live && frame.result.is_some() && !frame.seats().all(|seat| frame.is_bot(seat)) {
            status.write("\nType `undo`, `save` or `quit`.");
        }
        let (board, status) = (self.colours.paint(board), self.colours.paint(&status));
        output::styled(format_args!(
            "\n{}\n\n{}\n",
            board.trim_end_matches('\n'),
            status.trim_end()
        ))
    }

    /// A line for each seat with its rank, score and time, in a game that has any of those.
    fn score_table(&self, frame: &Frame) -> String {
        if frame.standings.is_empty() && frame.clocks.is_none() {
            return String::new();
        }
        let width =
            frame.seats().map(|seat| self.name(frame, seat).chars().count()).max().unwrap_or(0);
        let row = |seat: Seat| {
            let standing = frame.standings.get(seat.index());
            let rank = standing.map(|own| format!("{}. ", own.rank)).unwrap_or_default();
            let score = standing.map(|own| format!(" {:>5}", own.score)).unwrap_or_default();
            let team = standing.and_then(|own| own.team).map(|team| format!("  team {}", team + 1));
            let time = frame.clocks.as_ref().map(|clocks| format!("  {:>7}", clocks.face(seat, 0)));
            format!(
                "{rank}{:width$}{score}{}{}\n",
                self.name(frame, seat),
                team.unwrap_or_default(),
                time.unwrap_or_default()
            )
        };
        frame.seats().map(row).chain(["\n".to_owned()]).collect()
    }
}
