//! People who share one device: whose turn it is at it, and the cover between their secrets.

use turnchart_game::{Match, RefusalKind, Refused, Seat, Token};

use crate::Referee;
use crate::commands::refusal;

/// The people who could move now.
fn people_to_act(game: &Match) -> Vec<Seat> {
    let mut seats = if game.is_waiting() { Vec::new() } else { game.to_act() };
    seats.retain(|&seat| !game.setup().is_bot(seat));
    seats
}

impl Referee {
    pub(crate) fn shares_secrets(&self) -> bool {
        self.game.definition().has_secrets() && self.people().count() > 1
    }

    /// The person whose moves the device offers.
    pub(crate) fn mover_at_device(&self, game: &Match) -> Option<Seat> {
        let is_present = |seat: &Seat| !self.shares_secrets() || self.uncovered == Some(*seat);
        people_to_act(game).into_iter().find(is_present)
    }

    /// The person who must take the device before the game goes on.
    pub(crate) fn covered_for(&self) -> Option<Seat> {
        let is_covered = self.shares_secrets() && self.mover_at_device(&self.game).is_none();
        is_covered.then(|| people_to_act(&self.game).first().copied()).flatten()
    }

    /// Once the cover is down the device may be in anyone's hands, so that not even a step back
    /// shows the last hand again.
    pub(crate) fn cover(&mut self) {
        if self
            .uncovered
            .is_some_and(|seat| self.game.setup().is_bot(seat) || self.covered_for().is_some())
        {
            self.uncovered = None;
        }
    }

    pub(crate) fn uncover(&mut self, seat: Seat) -> Result<(), Refused> {
        if self.covered_for() != Some(seat) {
            return Err(refusal(
                RefusalKind::NotYours,
                format!("the device is not waiting for {}", seat.label()),
            ));
        }
        self.uncovered = Some(seat);
        Ok(())
    }

    /// Plays tokens for the people whose turn it is: all of them, or none.
    pub(crate) fn play_at_device(&mut self, line: &str) -> Result<(), Refused> {
        let (mut trial, mut plays) = (self.game.fork(), Vec::new());
        for token in line.split_whitespace() {
            trial
                .skip_waiting()
                .map_err(|endless| Refused::new(RefusalKind::Rules, token, endless.to_string()))?;
            let seat = self.sender_at_device(&trial, Token::parse(token))?;
            trial.take_traces();
            trial
                .play(seat, token)
                .map_err(|refused| self.explained(refused, trial.take_traces()))?;
            plays.push((seat, token));
        }
        plays.into_iter().try_for_each(|(seat, token)| self.act(|game| game.play(seat, token)))
    }

    fn sender_at_device(&self, game: &Match, token: Token<'_>) -> Result<Seat, Refused> {
        let to_act = people_to_act(game);
        let acting = self.mover_at_device(game).or(to_act.first().copied());
        let seat =
            token.seat().or(acting).or(self.uncovered).or(self.people().next()).unwrap_or_default();
        let is_due = to_act.contains(&seat)
            || matches!(token, Token::Resign(_)) && self.people().any(|own| own == seat);
        if is_due && self.shares_secrets() && self.uncovered != Some(seat) {
            // Which token it was, and what the rules say of it, would tell of that seat's secrets.
            return Err(refusal(
                RefusalKind::NotYours,
                format!("Not played. First hand the device to {}", seat.label()),
            ));
        }
        Ok(seat)
    }

    pub(crate) fn seek(&mut self, ply: usize) {
        if ply.min(self.game.full_log().len()) != self.game.log().len() {
            self.game.seek(ply);
            self.journal.follow(&mut self.game);
            (self.failure, self.is_halted) = (None, false);
            self.cover();
            self.commit(self.game.log().len());
        }
    }

    /// Drops the tokens that could be redone.
    pub(crate) fn play_on(&mut self) {
        self.game.forget_undone();
        self.journal.cut(self.game.log().len());
    }

    /// Gives each seat to `human` or to a bot: all of them, or none.
    pub fn reseat(&mut self, players: &[String]) -> Result<(), Refused> {
        let hand_over = |game: &mut Match| {
            let changed: Vec<_> = game
                .seats()
                .zip(players)
                .filter(|(seat, name)| game.setup().seats[seat.index()] != **name)
                .collect();
            changed.into_iter().try_for_each(|(seat, name)| game.hand_over(seat, name))?;
            Ok(_ = game.retry())
        };
        let refuse = |why: turnchart_game::SetupError| refusal(RefusalKind::Rules, why.to_string());
        hand_over(&mut self.game.fork()).map_err(refuse)?;
        self.play_on();
        self.watch(hand_over).map_err(refuse)?;
        (self.failure, self.offer) = (None, None);
        self.commit(self.game.log().len());
        Ok(())
    }
}
