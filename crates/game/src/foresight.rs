//! What a viewer's own move will do, before the referee says so.

use turnchart_machine::{Rng, Trigger};

use crate::{Definition, Frame, Match, Setup, Token};

/// A move whose result is the same in so many deals is taken not to depend on the deal.
const DEALS: u64 = 12;

impl Frame {
    /// The frame that would follow a legal token of this viewer's, to show until the real one
    /// comes. There is none where chance or a secret has a say in it.
    pub fn foresee(&self, definition: Definition, token: &str) -> Option<Self> {
        let seat = self.seat.filter(|_| self.legal.iter().any(|own| own == token))?;
        let setup = Setup { options: self.options.clone(), seed: 0, seats: self.players.clone() };
        let start = Match::new(definition, setup).ok()?;
        let after = |seed: u64| {
            let mut game = start.fork();
            game.context.rng = Rng::new(seed);
            game.position
                .imagine(self.view.get(), Some(&self.state), &mut game.context.rng)
                .ok()?;
            game.signal(Trigger::Always).ok()?;
            game.apply(&Token::Move(Some(seat), token).to_string()).ok()?;
            Some(game.frame(Some(seat), None, 0))
        };
        let mut next = after(0)?;
        let is_same = |other: Self| {
            (other.view.get(), &other.state, &other.to_act, other.result)
                == (next.view.get(), &next.state, &next.to_act, next.result)
        };
        let deals = if definition.has_secrets() || start.has_chance() { DEALS } else { 1 };
        (1..deals).all(|seed| after(seed).is_some_and(is_same)).then_some(())?;
        (next.rev, next.from, next.ply) = (self.rev, self.ply, self.ply + next.ply);
        next.clocks.clone_from(&self.clocks);
        next.complete_from(self);
        Some(next)
    }
}
