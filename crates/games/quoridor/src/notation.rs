//! A position as a view lists it, and as one line: `e2,e9/10,9/e3h/0`.

use std::fmt::Display;
use std::str::FromStr;

use turnchart::game::List;
use turnchart::prelude::*;

use crate::position::Position;
use crate::{Fence, Square};

/// A position by seat.
#[derive(Serialize, Deserialize)]
pub(crate) struct Listed {
    pawns: Vec<Square>,
    fences: Vec<Fence>,
    fences_left: Vec<u8>,
    seat: Seat,
}

impl From<Position> for Listed {
    fn from(position: Position) -> Self {
        let sides = Seat::all(position.seats).map(|seat| position.side_of(seat));
        Self {
            pawns: sides.clone().map(|side| position.pawns[side]).collect(),
            fences: position.fences.iter().collect(),
            fences_left: sides.map(|side| position.fences_left[side]).collect(),
            seat: position.seat(),
        }
    }
}

impl TryFrom<Listed> for Position {
    type Error = String;

    fn try_from(Listed { pawns, fences, fences_left, seat }: Listed) -> Result<Self, String> {
        require(matches!(pawns.len(), 2 | 4), "there are two pawns or four")?;
        require(!pawns.contains(&Square::PASS), "a pawn stands on a square from a1 to i9")?;
        require(fences_left.len() == pawns.len(), "each pawn's seat has a number of fences left")?;
        require(seat.index() < pawns.len(), "the seat to act has no pawn")?;
        let mut position = Self::start(pawns.len() as u8);
        for ((own, pawn), left) in Seat::all(4).zip(pawns).zip(fences_left) {
            let side = position.side_of(own);
            (position.pawns[side], position.fences_left[side]) = (pawn, left);
        }
        for fence in fences {
            if position.fences.overlaps(fence) || position.fences.crosses(fence) {
                return Err(format!("the fence {fence} overlaps or crosses another"));
            }
            position.fences.put(fence);
        }
        position.turn = position.side_of(seat) as u8;
        Ok(position)
    }
}

impl Position {
    /// What holds at every moment of a game.
    pub fn check(&self) -> Verdict {
        let is_alone = |side| self.pawns_beside(side).all(|pawn| pawn != self.pawns[side]);
        require(self.sides().all(is_alone), "no two pawns share a square")?;
        let has_own = |left: u8| left <= 20 / self.seats;
        require(
            self.fences_left.into_iter().all(has_own),
            "a seat has ten fences, or of four seats five",
        )?;
        let all = self.fences.placed.count_ones() as u8 + self.fences_left.into_iter().sum::<u8>();
        require(all == 20, "the fences that are placed and left come to twenty")?;
        let has_path = |side| self.fences.placed == 0 || self.distance(side).is_some();
        require(self.sides().all(has_path), "each pawn has a path to its goal")
    }

    /// Reads a position for so many seats, from which a game can go on.
    pub fn read(text: &str, seats: u8) -> Result<Self, String> {
        let [pawns, left, fences, seat] = text.split('/').collect::<Vec<_>>()[..] else {
            return Err("it is pawns/fences left/fences/seat to act, as in e2,e9/10,9/e3h/0".into());
        };
        let (pawns, fences_left, fences) =
            (list::<_, 4>(pawns)?, list::<_, 4>(left)?, list::<_, 20>(fences)?);
        let position = Self::try_from(Listed { pawns, fences, fences_left, seat: seat.parse()? })?;
        if position.seats != seats {
            return Err(format!("it has {0} pawns, so it needs `players={0}`", position.seats));
        }
        position.check()?;
        let is_racing = position.sides().all(|side| position.distance(side) != Some(0));
        require(is_racing, "a pawn is on its goal, so the game is over")?;
        Ok(position)
    }

    pub fn write(&self) -> String {
        let Listed { pawns, fences, fences_left, seat } = Listed::from(*self);
        format!("{}/{}/{}/{seat}", commas(pawns), commas(fences_left), commas(fences))
    }
}

fn list<T: Copy + FromStr<Err: Display>, const N: usize>(text: &str) -> Result<Vec<T>, String> {
    text.parse::<List<T, N>>().map(Vec::from).map_err(|why| format!("in `{text:.60}`, {why}"))
}

fn commas<T: Copy + Display>(items: Vec<T>) -> String {
    List::<T, 20>::new(items).unwrap_or_default().to_string()
}
