//! The terminal as a driver of the referee: bots and time move the game on, then a person is asked.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use turnchart_ai::Playable;
use turnchart_game::{Budget, Command, Frame, Refused, Ticket, Token};
use turnchart_referee::{Referee, Viewer};

use super::orders::Next;
use super::screen::Screen;
use crate::{Failure, lines, output, saves};

pub(super) struct Table {
    pub playable: Playable,
    pub referee: Referee,
    pub budget: Budget,
    autosave: Option<PathBuf>,
    screen: Screen,
    /// When the game began, if people watch. If none do, time passes only where the chart waits.
    began: Option<Instant>,
    now: u64,
}

type Lines = Receiver<Result<String, String>>;

impl Table {
    pub fn new(
        playable: Playable,
        referee: Referee,
        budget: Budget,
        autosave: Option<PathBuf>,
    ) -> Self {
        let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
        let screen = Screen::new(playable.definition(), is_live);
        Self {
            playable,
            referee,
            budget,
            autosave,
            screen,
            began: is_live.then(Instant::now),
            now: 0,
        }
    }

    /// What the people at the screen may know, without the log.
    pub fn frame(&self) -> Frame {
        self.referee.frame(Viewer::Device, usize::MAX)
    }

    pub fn command(&mut self, command: Command) -> Result<(), Refused> {
        let now = self.time();
        self.referee.command(Viewer::Device, command, None, now)
    }

    fn time(&self) -> u64 {
        self.began.map_or(self.now, |began| began.elapsed().as_millis() as u64)
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.screen.introduce(&self.frame())?;
        // On a thread of its own, so that a flag can fall while a person thinks.
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || lines::stdin().try_for_each(|line| sender.send(line)));
        loop {
            self.move_on()?;
            self.hand_over(&lines)?;
            self.show()?;
            let frame = self.frame();
            if frame.seats().all(|seat| frame.is_bot(seat)) {
                let why = self
                    .referee
                    .game()
                    .missing_turn()
                    .unwrap_or("the game cannot go on".to_owned());
                return frame.result.map(drop).ok_or_else(|| Failure::input(why));
            }
            if !self.ask(&lines, frame.ply)? {
                return Ok(());
            }
        }
    }

    /// Takes lines until the board is to be shown again. Tells whether the person is still there.
    fn ask(&mut self, lines: &Lines, ply: usize) -> Result<bool, Failure> {
        self.screen.prompt()?;
        loop {
            let due = self.began.and(self.referee.wake_at());
            let patience = due.map_or(Duration::MAX, |due| {
                Duration::from_millis(due.saturating_sub(self.time()))
            });
            let line = lines.recv_timeout(patience);
            self.referee.tick(self.time());
            let has_moved = self.referee.game().log().len() != ply;
            match line {
                Err(RecvTimeoutError::Disconnected) => {
                    return self.screen.end_prompt().map(|()| false);
                }
                Err(RecvTimeoutError::Timeout) if has_moved => {
                    return self.screen.end_prompt().map(|()| true);
                }
                Err(RecvTimeoutError::Timeout) => continue,
                Ok(_) if has_moved => {
                    output::note("Time has moved the game on, so that line was not played.");
                    return Ok(true);
                }
                Ok(line) => match line.and_then(|line| self.obey(&line)) {
                    Ok(Next::Show) => return Ok(true),
                    Ok(Next::Say(text)) => output::line(text)?,
                    Ok(Next::Quit) => return Ok(false),
                    Err(why) => output::note(why),
                },
            }
            self.screen.prompt()?;
        }
    }

    /// Runs bots and waits until only people are to act, the game is over, or a bot has failed.
    fn move_on(&mut self) -> Result<(), Failure> {
        loop {
            self.save();
            if let Some(&ticket) =
                self.referee.tickets().first().filter(|_| !self.referee.game().is_waiting())
            {
                self.let_think(ticket)?;
                continue;
            }
            let frame = self.frame();
            let is_for_people =
                !frame.to_act.is_empty() && frame.to_act.iter().all(|&seat| !frame.is_bot(seat));
            let due = self
                .referee
                .wake_at()
                .filter(|&due| !(is_for_people || frame.may_retry) || due <= self.time());
            let Some(due) = due else {
                let missing = || self.referee.game().missing_turn().filter(|_| !is_for_people);
                let hint = if frame.may_retry { " `retry` asks again." } else { "" };
                frame
                    .failure
                    .or_else(missing)
                    .inspect(|why| output::note(format_args!("{why}{hint}")));
                return Ok(());
            };
            if self.began.is_some() {
                std::thread::sleep(Duration::from_millis(due.saturating_sub(self.time())));
            }
            self.now = due;
            self.referee.tick(self.time());
        }
    }

    fn let_think(&mut self, ticket: Ticket) -> Result<(), Failure> {
        let before = self.frame();
        if before.seats().all(|seat| before.is_bot(seat)) {
            self.show()?;
        }
        let asked = Instant::now();
        let answer = self
            .referee
            .question(ticket, self.budget)
            .and_then(|question| self.playable.think(&question));
        if before.clocks.is_some() {
            self.now += asked.elapsed().as_millis() as u64;
        }
        self.referee.answer(ticket, answer, self.time());
        let after = self.referee.frame(Viewer::Device, before.ply);
        for entry in after.entries().filter(|entry| entry.seat == Some(ticket.seat())) {
            let text = if let Token::Move(_, text) = Token::parse(&entry.token) {
                text
            } else {
                &entry.token
            };
            output::line(format_args!("{}: {text}", self.screen.name(&after, ticket.seat())))?;
        }
        Ok(())
    }

    /// A game that cannot be saved can still be played, and saved elsewhere.
    fn save(&mut self) {
        let Some(file) = &self.autosave else { return };
        if let Err(why) = saves::write_again(file, &super::script_of(&self.referee)) {
            output::note(format_args!("{why}; try `save FILE`"));
            self.autosave = None;
        }
    }

    /// Where hands are secret, one person's goes off the screen before the next one looks.
    fn hand_over(&mut self, lines: &Lines) -> Result<(), Failure> {
        let Some(next) = self.frame().covered_for else { return Ok(()) };
        if self.began.is_some() {
            self.screen.cover(next)?;
            let _ = lines.recv();
        }
        // The flag may have fallen meanwhile, and then nobody needs the device.
        let _ = self.command(Command::Uncover(next));
        Ok(())
    }

    fn show(&mut self) -> Result<(), Failure> {
        self.screen.show(&self.frame(), &self.referee.draw(Viewer::Device))
    }
}
