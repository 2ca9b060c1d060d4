//! Playing a token in a match, or saying why not.

use turnchart_chart::limits;
use turnchart_machine::Refusal;

use crate::erased::{Failure, Reading};
use crate::{Entry, Match, Seat};

/// A token that was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{token}` is refused: {reason}")]
#[non_exhaustive]
pub struct Refused {
    /// The token, cut short if it is very long.
    pub token: String,
    /// Why.
    pub reason: String,
}

impl Refused {
    pub(crate) fn new(token: &str, reason: impl Into<String>) -> Self {
        let token = &token.chars().take(61).map(printable).collect::<String>();
        let cut = token.floor_char_boundary(60);
        let token =
            if cut < token.len() { format!("{}…", &token[..cut]) } else { token.to_owned() };
        Self { token, reason: reason.into() }
    }
}

/// A stand-in for a control character, which a terminal would obey.
pub(crate) fn printable(letter: char) -> char {
    if letter.is_control() && letter != '\n' { char::REPLACEMENT_CHARACTER } else { letter }
}

impl Match {
    /// Plays a token for a person in `seat`. It is refused if the seat is a bot's, or not the one to act.
    pub fn play(&mut self, seat: Seat, token: &str) -> Result<(), Refused> {
        let refuse = |reason: String| Err(Refused::new(token, reason));
        let (acting, verb) = match self.resigning(token)? {
            Some(resigning) => (Some(resigning), "resign"),
            None => (self.seat(), "move"),
        };
        match acting {
            _ if token.starts_with('@') => {
                refuse("only time and the game itself end a wait".to_owned())
            }
            Some(acting) if self.setup.is_bot(acting) => {
                refuse(format!("a bot has to {verb} for {}", acting.label()))
            }
            Some(acting) if acting != seat => {
                refuse(format!("it is for {} to {verb}", acting.label()))
            }
            _ => self.apply(token),
        }
    }

    /// Plays a token for whoever is to act, as when a log is replayed.
    pub fn apply(&mut self, token: &str) -> Result<(), Refused> {
        let token = token.trim();
        if self.ply >= limits::TOKENS {
            return Err(Refused::new(token, "the game has reached the limit of 100,000 tokens"));
        }
        if self.outcome().is_some() {
            return Err(Refused::new(token, "the game is over"));
        }
        if !token.starts_with('@') && self.is_waiting() {
            return self.all_or_nothing(|game| {
                game.skip_waiting().map_err(|endless| Refused::new(token, endless.to_string()))?;
                game.apply_now(token)
            });
        }
        self.apply_now(token)
    }

    /// Plays all of the tokens, or none. A refusal comes with its token's position among them.
    pub fn apply_all<'a>(
        &mut self,
        tokens: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), (usize, Refused)> {
        self.all_or_nothing(|game| {
            tokens.into_iter().enumerate().try_for_each(|(index, token)| {
                game.apply(token).map_err(|refused| (index, refused))
            })
        })
    }

    fn all_or_nothing<E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (position, rng, ply) = (self.position.clone_box(), self.desk.rng.clone(), self.ply);
        let undone = self.log[ply..].to_vec();
        change(self).inspect_err(|_| {
            (self.position, self.desk.rng, self.ply) = (position, rng, ply);
            self.forget_undone();
            self.log.extend(undone);
        })
    }

    fn apply_now(&mut self, token: &str) -> Result<(), Refused> {
        let entry = self.step(token)?;
        self.append(entry);
        Ok(())
    }

    /// Plays a token without logging it.
    pub(crate) fn step(&mut self, token: &str) -> Result<Entry, Refused> {
        self.desk.traces.take_if(|_| !self.desk.watched);
        let seat = self.position.seat();
        let played = if token.starts_with('@') {
            self.end_logged_wait(token)
        } else if let Some(seat) = self.resigning(token)? {
            let entry = Entry { token: format!("resign:{seat}"), seat: Some(seat), kind: None };
            self.position.play(Reading::Resign(seat), &mut self.desk).map(|_| entry)
        } else {
            let played = self.position.play(Reading::Move(token), &mut self.desk);
            played.map(|(kind, token)| Entry { token, seat: Some(seat), kind: Some(kind) })
        };
        played.map_err(|failure| Refused::new(token, self.explain(failure)))
    }

    fn explain(&mut self, failure: Failure) -> String {
        match failure {
            Failure::Refused(Refusal::Guard(reason)) => reason.to_owned(),
            Failure::Refused(_) => format!("it is not the time for that. {}", self.prompt())
                .trim_end_matches([' ', '.'])
                .to_owned(),
            Failure::Unreadable(mut reasons) => {
                reasons.dedup();
                format!("it is not a move: {}", reasons.join("; "))
                    .trim_end_matches([':', ' '])
                    .to_owned()
            }
            Failure::Endless(endless) => {
                self.seek(self.ply);
                endless.to_string()
            }
        }
    }

    /// The seat that `token` resigns for, if it is `resign` or `resign:N`.
    #[doc(hidden)]
    pub fn resigning(&self, token: &str) -> Result<Option<Seat>, Refused> {
        let (word, number) = token
            .trim()
            .split_once(':')
            .map_or((token.trim(), None), |(word, seat)| (word, Some(seat)));
        if !word.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let last = self.setup.seats.len().saturating_sub(1);
        let seat = number.map_or(Some(self.position.seat()), |number| number.parse().ok());
        let seat = seat.filter(|seat| seat.index() <= last);
        seat.map(Some).ok_or_else(|| Refused::new(token, format!("the seats are 0 to {last}")))
    }
}
