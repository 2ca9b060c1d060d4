//! Playing a token in a match, or saying why not.

use turnchart_chart::limits;
use turnchart_machine::Refusal;

use crate::erased::{Failure, Played};
use crate::host::{TOGETHER, has_tag};
use crate::log::Sealed;
use crate::{Entry, Match, RefusalKind, Refused, Ruling, Seat, Seats, Token};

type Reason = (RefusalKind, String);

impl Match {
    /// Plays a token for a person in `seat`. It is refused if the seat is a bot's, or not one to act.
    pub fn play(&mut self, seat: Seat, token: &str) -> Result<(), Refused> {
        self.play_token(token, Some(seat))
    }

    /// Plays a token for whoever is to act, as when a log is replayed.
    pub fn apply(&mut self, token: &str) -> Result<(), Refused> {
        self.play_token(token, None)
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

    fn play_token(&mut self, text: &str, person: Option<Seat>) -> Result<(), Refused> {
        let token = Token::parse(text);
        // Who is to act is known only once the waits before the token are over.
        let play = |game: &mut Self| {
            let own = person.map_or(Ok(token), |seat| game.own_token(seat, token))?;
            game.step(own).map(|entry| game.append(entry))
        };
        let played = if self.ply >= limits::TOKENS {
            Err((RefusalKind::Rules, "the game has reached the limit of 100,000 tokens".to_owned()))
        } else if matches!(token, Token::Move(..) | Token::Resign(_)) && self.is_waiting() {
            self.all_or_nothing(|game| {
                game.skip_waiting().map_err(|endless| (RefusalKind::Rules, endless.to_string()))?;
                play(game)
            })
        } else {
            play(self)
        };
        played.map_err(|(kind, reason)| Refused::new(kind, text, reason))
    }

    /// The token as that of the person in `seat`, unless it is not theirs to play.
    fn own_token<'a>(&self, seat: Seat, token: Token<'a>) -> Result<Token<'a>, Reason> {
        let (acting, verb) = match token {
            Token::Resign(named) => (Some(self.known_seat(named.unwrap_or(seat))?), "resign"),
            Token::Move(None, _) if !self.to_act().contains(&seat) => (self.seat(), "move"),
            Token::Move(named, _) => (Some(self.known_seat(named.unwrap_or(seat))?), "move"),
            _ => {
                return Err((
                    RefusalKind::NotYours,
                    "only time and the game itself end a wait".to_owned(),
                ));
            }
        };
        let reason = match acting {
            Some(acting) if self.setup.is_bot(acting) => {
                format!("a bot has to {verb} for {}", acting.label())
            }
            Some(acting) if acting != seat => format!("it is for {} to {verb}", acting.label()),
            _ => return Ok(token.or_by(seat)),
        };
        Err((RefusalKind::NotYours, reason))
    }

    fn all_or_nothing<E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (position, ply) = (self.position.clone_box(), self.ply);
        let (rng, ruling) = (self.context.rng.clone(), self.context.ruling);
        let undone = self.log[ply..].to_vec();
        change(self).inspect_err(|_| {
            (self.position, self.ply) = (position, ply);
            (self.context.rng, self.context.ruling) = (rng, ruling);
            self.forget_undone();
            self.log.extend(undone);
        })
    }

    /// Plays a token without logging it.
    pub(crate) fn step(&mut self, token: Token<'_>) -> Result<Entry, Reason> {
        if self.outcome().is_some() {
            return Err((RefusalKind::Rules, "the game is over".to_owned()));
        }
        self.context.traces.take_if(|_| !self.context.watched);
        self.context.revealed = false;
        let seat = token.seat().map_or(Ok(self.position.seat()), |seat| self.known_seat(seat))?;
        let played = match token {
            Token::Move(..) if seat != self.position.seat() && !self.to_act().contains(&seat) => {
                return Err((RefusalKind::NotYours, format!("{} is not to move", seat.label())));
            }
            Token::Move(_, text) => self.step_move(seat, text),
            Token::Resign(_) => {
                let entry = Entry::new(token.or_by(seat).to_string(), Some(seat), None);
                self.position.resign(seat, &mut self.context).map(|()| entry)
            }
            Token::Ruling(ruling) => return self.rule(ruling),
            Token::Wait(text) => self.end_logged_wait(text),
        };
        let entry = played.map_err(|failure| self.explain(failure))?;
        Ok(Entry { reveals: self.context.revealed, ..entry })
    }

    fn step_move(&mut self, seat: Seat, text: &str) -> Result<Entry, Failure> {
        let (lowest, together) = (self.position.seat(), self.position.acting_together());
        if !together.is_empty() {
            self.position.act_as(seat);
            let outline = self.position.outline();
            let mut active =
                self.position.leaves().into_iter().flat_map(|leaf| outline.lineage(leaf));
            let included = active.find(|&state| has_tag(outline, state, TOGETHER));
            self.context.shared_state = included.and_then(|state| outline.lineage(state).nth(1));
        }
        let played = self.position.play(text, &mut self.context);
        if played.is_err() && !together.is_empty() {
            self.position.act_as(lowest);
        }
        let goes_on = self.context.shared_state.take().is_some() && !self.context.revealed;
        let Played { kind, token, seal } = played?;
        let sealed = seal.map(|seal| {
            let still = if goes_on { self.position.acting_together() } else { Seats::NONE };
            let others = together.without(seat).iter().filter(|&other| still.contains(other));
            let unmoved = others.filter(|&other| !seal.is_open_to(Some(other), false)).collect();
            Box::new(Sealed { seal, unmoved })
        });
        let token =
            if together.is_empty() { token } else { Token::Move(Some(seat), &token).to_string() };
        Ok(Entry { sealed, ..Entry::new(token, Some(seat), Some(kind)) })
    }

    fn rule(&mut self, ruling: Ruling) -> Result<Entry, Reason> {
        let refuse = |reason: &str| Err((RefusalKind::Rules, reason.to_owned()));
        match ruling {
            Ruling::Flag(_) if self.time_control().is_none() => {
                return refuse("this game has no clocks");
            }
            Ruling::Flag(seat) if !self.to_act().contains(&seat) => {
                return refuse("only the time of a seat to act runs");
            }
            Ruling::Left(seat) => _ = self.known_seat(seat)?,
            Ruling::Flag(_) | Ruling::Draw => {}
        }
        self.context.ruling = Some(ruling);
        Ok(Entry::new(Token::Ruling(ruling).to_string(), None, None))
    }

    pub(crate) fn known_seat(&self, seat: Seat) -> Result<Seat, Reason> {
        let last = self.setup.seats.len().saturating_sub(1);
        let known = (seat.index() <= last).then_some(seat);
        known.ok_or_else(|| (RefusalKind::NotYours, format!("the seats are 0 to {last}")))
    }

    fn explain(&mut self, failure: Failure) -> Reason {
        let reason = match failure {
            Failure::Refused(Refusal::Guard(reason)) => reason.to_owned(),
            Failure::Refused(_) => format!("it is not the time for that. {}", self.prompt())
                .trim_end_matches([' ', '.'])
                .to_owned(),
            Failure::Unreadable(mut reasons) => {
                reasons.dedup();
                let reason = format!("it is not a move: {}", reasons.join("; "));
                return (RefusalKind::Unreadable, reason.trim_end_matches([':', ' ']).to_owned());
            }
            Failure::Endless(endless) => {
                self.seek(self.ply);
                endless.to_string()
            }
        };
        (RefusalKind::Rules, reason)
    }
}
