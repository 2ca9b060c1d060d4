//! What a finished game comes to for each player.

use turnchart_game::{Match, Outcome, Ruling, Seat, Token};
use turnchart_testing::Script;

use super::bout::Arena;

/// A win's points. Any number of sides up to eight can share them evenly.
pub(super) const WIN: u64 = 840;

/// A finished game. Players are counted in the order of `--bots`.
pub(super) struct Bout {
    pub index: u32,
    pub game: Match,
    /// Each seat's player.
    pub seating: Vec<usize>,
    /// Who forfeited, and why.
    pub forfeit: Option<(usize, String)>,
    /// How many of each player's moves were late.
    pub late: Vec<u64>,
}

impl Bout {
    pub fn seat_of(&self, player: usize) -> Seat {
        self.game.seats().find(|seat| self.seating[seat.index()] == player).unwrap_or_default()
    }

    fn are_rivals(&self, seat: Seat, other: Seat) -> bool {
        self.game.standings().map_or(seat != other, |standings| standings.are_rivals(seat, other))
    }

    /// The seats that won, or that share a draw.
    fn first(&self) -> Vec<Seat> {
        let (seats, standings) = (self.game.seats(), self.game.standings());
        let is_first = |seat: &Seat| match (&self.forfeit, self.game.outcome()) {
            (Some((player, _)), _) => self.are_rivals(*seat, self.seat_of(*player)),
            (None, Some(outcome)) if outcome != Outcome::Drawn => outcome.is_won_by(*seat),
            // Without rivals there is no draw: a game that is not won is lost.
            _ if !seats.clone().any(|other| self.are_rivals(*seat, other)) => false,
            (None, Some(_)) => standings
                .is_none_or(|all| all.places().get(seat.index()).is_some_and(|own| own.rank == 1)),
            (None, None) => true,
        };
        seats.clone().filter(is_first).collect()
    }

    /// Each player's points: a whole win for each seat of the side that won, or a share of one.
    pub fn points(&self) -> Vec<u64> {
        let first = self.first();
        let is_own_side =
            |at: usize| first[..at].iter().all(|&lower| self.are_rivals(first[at], lower));
        let is_won =
            self.forfeit.is_none() && self.game.outcome().is_some_and(|end| end != Outcome::Drawn);
        let sides = if is_won { 1 } else { (0..first.len()).filter(|&at| is_own_side(at)).count() };
        let points =
            |player| if first.contains(&self.seat_of(player)) { WIN / sides as u64 } else { 0 };
        (0..self.seating.len()).map(points).collect()
    }

    pub fn is_cut_short(&self) -> bool {
        self.forfeit.is_none() && self.game.outcome().is_none()
    }

    /// The player whose flag fell.
    pub fn flagged(&self) -> Option<usize> {
        match Token::parse(&self.game.log().last()?.token) {
            Token::Ruling(Ruling::Flag(seat)) => self.seating.get(seat.index()).copied(),
            _ => None,
        }
    }

    /// The game as a script. Its seats are people's, so that it opens at rest.
    pub fn script(&self, arena: &Arena) -> String {
        let seats = self.seating.iter().map(|&player| arena.players[player].to_string());
        let points = self.points();
        let winners = arena.players.iter().zip(&points).filter(|(_, points)| **points == WIN);
        let winners: Vec<String> = winners.map(|(player, _)| player.to_string()).collect();
        let end = match (&self.forfeit, &winners[..]) {
            (Some((player, why)), _) => format!("{} forfeits: {why}", arena.players[*player]),
            _ if self.is_cut_short() => format!("Cut short at {} tokens.", arena.tokens),
            (None, []) if points.iter().all(|&points| points == 0) => "A loss.".to_owned(),
            (None, []) => "A draw.".to_owned(),
            (None, [winner]) => format!("{winner} wins."),
            (None, _) => format!("{} win.", winners.join(" and ")),
        };
        let about = format!("From seat 0: {}. {end}", seats.collect::<Vec<_>>().join(", "));
        format!("// {}\n{}", one_line(&about), Script::of(&self.game))
    }
}

/// Text that may come from an outside program, made safe for a comment or a terminal.
pub(super) fn one_line(text: &str) -> String {
    text.chars().take(400).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
