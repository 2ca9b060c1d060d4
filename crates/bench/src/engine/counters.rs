//! The benchmark's rules. `xtask/peers/bench.js` has the same in JavaScript.

use turnchart_machine::{ActionId, Behaviour, GuardId, Rng, Verdict, require};

use super::duel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counters {
    given: u32,
    placed: u32,
    games: u32,
}

impl duel::Rules for Counters {
    #[inline]
    fn won(&self) -> Verdict {
        require(self.placed >= 4 && self.given.is_multiple_of(23), "no line")
    }

    #[inline]
    fn full(&self) -> Verdict {
        require(self.placed == 16, "there is room")
    }

    #[inline]
    fn give(&mut self) {
        self.given += 1;
    }

    #[inline]
    fn place(&mut self) {
        self.placed += 1;
    }

    #[inline]
    fn reset(&mut self) {
        (self.placed, self.games) = (0, self.games + 1);
    }
}

/// By name, as the user of a chart that is read at run time would write it.
impl Behaviour for Counters {
    fn guard(&self, _: GuardId, name: &str) -> Verdict {
        if name == "won" { duel::Rules::won(self) } else { duel::Rules::full(self) }
    }

    fn action(&mut self, _: ActionId, name: &str, _: &mut Rng) {
        match name {
            "give" => duel::Rules::give(self),
            "place" => duel::Rules::place(self),
            _ => duel::Rules::reset(self),
        }
    }
}
