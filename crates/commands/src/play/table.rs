//! The loop of a game in the terminal: bots and time move it on, then a person is asked.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use turnchart_ai::Playable;
use turnchart_game::{Budget, Match, Picture, Seat, Style};

use super::colours::Colours;
use super::orders::Next;
use crate::{Failure, lines, output, saves};

pub(super) struct Table {
    pub playable: Playable,
    pub game: Match,
    pub budget: Budget,
    pub autosave: Option<PathBuf>,
    /// The person who is at the screen.
    pub viewer: Option<Seat>,
    colours: Colours,
    /// Whether people watch, so that time passes as it does for them.
    is_live: bool,
}

impl Table {
    pub fn new(playable: Playable, game: Match, budget: Budget, autosave: Option<PathBuf>) -> Self {
        let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut table = Self {
            playable,
            game,
            budget,
            autosave,
            viewer: None,
            colours: Colours::detect(),
            is_live,
        };
        if let [person] = table.people()[..] {
            table.viewer = Some(person);
        }
        table
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.introduce()?;
        let mut lines = lines::stdin();
        loop {
            self.move_on()?;
            self.change_viewer(&mut lines)?;
            self.show()?;
            if self.people().is_empty() {
                let failed = || Failure::input("the game cannot go on");
                return self.game.outcome().map(drop).ok_or_else(failed);
            }
            loop {
                if self.is_live {
                    output::text("> ")?;
                }
                let (asked, played) = (Instant::now(), self.game.log().len());
                let Some(line) = lines.next() else {
                    return output::text(if self.is_live { "\n" } else { "" });
                };
                if self.is_live {
                    self.game.advance(asked.elapsed().as_millis() as u64)?;
                }
                if self.game.log().len() != played {
                    output::note("Time has moved the game on, so that line was not played.");
                    break;
                }
                match line.and_then(|line| self.obey(&line)) {
                    Ok(Next::Show) => break,
                    Ok(Next::Say(text)) => output::line(text)?,
                    Ok(Next::Quit) => return Ok(()),
                    Err(why) => output::note(why),
                }
            }
        }
    }

    fn people(&self) -> Vec<Seat> {
        let seats = Seat::all(self.game.definition().seats());
        seats.filter(|&seat| !self.game.setup().is_bot(seat)).collect()
    }

    /// `Player 2 (Wise Owl)`.
    pub fn name(&self, seat: Seat) -> String {
        match self.game.definition().bot(&self.game.setup().seats[seat.index()]) {
            Ok(bot) => format!("{} ({})", seat.label(), bot.title),
            Err(_) => seat.label(),
        }
    }

    fn introduce(&self) -> Result<(), Failure> {
        let definition = self.game.definition();
        let names: Vec<String> =
            Seat::all(definition.seats()).map(|seat| self.name(seat)).collect();
        output::line(format_args!("{}: {}", definition.title(), names.join(", ")))?;
        if self.is_live && self.people().len() == names.len() {
            let bots: Vec<&str> = definition.bots().map(|bot| bot.name).collect();
            output::note(format_args!("--seats gives a seat to a bot: {}.", bots.join(", ")));
        }
        if self.is_live && !self.people().is_empty() {
            output::note("Type a move, or `help`.");
        }
        Ok(())
    }

    /// Runs bots and waits until a person is to act, the game is over, or a bot has failed.
    fn move_on(&mut self) -> Result<(), Failure> {
        loop {
            self.save();
            let Some(seat) = self.game.seat() else { return Ok(()) };
            if let Some(ticket) = self.game.ticket().filter(|_| !self.game.legal().is_empty()) {
                if self.people().is_empty() {
                    self.show()?;
                }
                let question = self.game.question(None, self.budget)?;
                let played = self.playable.think(&question).and_then(|thought| {
                    self.game.answer(ticket, &thought.choice).map_err(|why| why.to_string())?;
                    Ok(thought.choice)
                });
                match played {
                    Ok(token) => output::line(format_args!("{}: {token}", self.name(seat)))?,
                    Err(why) => {
                        self.game.fail(ticket);
                        output::note(format_args!(
                            "{} failed: {why}. `retry` asks again.",
                            self.name(seat)
                        ));
                        return Ok(());
                    }
                }
                continue;
            }
            let is_persons = !self.game.setup().is_bot(seat) && !self.game.legal().is_empty();
            let Some(ms) = self.game.next_wake().filter(|&ms| !is_persons || ms == 0) else {
                return Ok(());
            };
            if self.is_live {
                std::thread::sleep(Duration::from_millis(ms.into()));
            }
            self.game.advance(ms.into())?;
        }
    }

    /// A game that cannot be saved can still be played, and saved elsewhere.
    fn save(&mut self) {
        let Some(file) = &self.autosave else { return };
        if let Err(why) = saves::write_again(file, &self.game) {
            output::note(format_args!("{why}; try `save FILE`"));
            self.autosave = None;
        }
    }

    /// Where hands are secret, one person's goes off the screen before the next one looks.
    fn change_viewer(&mut self, lines: &mut impl Iterator) -> Result<(), Failure> {
        let next = self.game.seat().filter(|&seat| !self.game.setup().is_bot(seat));
        let Some(next) = next.filter(|&next| self.viewer != Some(next)) else { return Ok(()) };
        if self.is_live && self.game.definition().has_secrets() {
            if self.viewer.is_some() {
                const ERASE_SCREEN_AND_HISTORY: &str = "\x1b[H\x1b[2J\x1b[3J";
                let is_plain = self.colours == Colours::None;
                output::styled(if is_plain {
                    "\n".repeat(100)
                } else {
                    ERASE_SCREEN_AND_HISTORY.into()
                })?;
            }
            output::text(format_args!("Hand over to {}, then press Enter. ", next.label()))?;
            lines.next();
        }
        self.viewer = Some(next);
        Ok(())
    }

    fn show(&self) -> Result<(), Failure> {
        let board = self.colours.paint(&self.game.draw(self.viewer));
        let headline = match (self.game.seat(), self.game.outcome().and_then(|end| end.winner())) {
            (Some(seat), _) => format!("{} to act.", self.name(seat)),
            (None, Some(winner)) => format!("{} wins.", self.name(winner)),
            (None, None) => "Draw.".to_owned(),
        };
        let mut status = Picture::default();
        status.paint(Style::PLAIN.bold(), headline).write(format!(" {}", self.game.prompt()));
        if self.is_live && self.game.outcome().is_some() && !self.people().is_empty() {
            status.write("\nType `undo`, `save` or `quit`.");
        }
        let status = self.colours.paint(&status);
        output::styled(format_args!(
            "\n{}\n\n{}\n",
            board.trim_end_matches('\n'),
            status.trim_end()
        ))
    }
}
