use turnchart::prelude::*;

chart!("chart.ron");
token_enum! { pub enum Column { A, B, C, D, E, F, G } }

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MyGame {
    /// Each column's discs, from the bottom up.
    pub columns: [Vec<Seat>; 7],
    seat: Seat,
}

impl MyGame {
    fn disc(&self, x: i32, y: i32) -> Option<Seat> {
        self.columns.get(x as usize)?.get(y as usize).copied()
    }
}

/// What the names in the chart mean.
impl Rules for MyGame {
    type Column = Column;

    fn has_room(&self, column: Column) -> Verdict {
        require(self.columns[column.index()].len() < 6, "that column is full")
    }
    fn four_in_a_row(&self) -> Verdict {
        let own = |x, y| self.disc(x, y) == Some(self.seat);
        let four = |x, y, (dx, dy)| (0..4).all(|n| own(x + n * dx, y + n * dy));
        let starts = |x, y| [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&way| four(x, y, way));
        require((0..7).any(|x| (0..6).any(|y| starts(x, y))), "no four are in a row")
    }
    fn board_full(&self) -> Verdict {
        require(self.columns.iter().all(|discs| discs.len() == 6), "a column has room")
    }
    fn drop_disc(&mut self, column: Column) {
        self.columns[column.index()].push(self.seat);
    }
    fn next_seat(&mut self) {
        self.seat = self.seat.other();
    }
}

impl Game for MyGame {
    type Chart = Chart;
    type Move = Event<Column>;
    type View = Self;
    const NAME: &str = "my-game";

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self::default())
    }
    fn seat(&self) -> Seat {
        self.seat
    }
    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        if kind == Kind::Drop {
            moves.extend(Column::ALL.map(Event::Drop));
        }
    }
    fn outcome(&self) -> Outcome {
        self.four_in_a_row().map_or(Outcome::Drawn, |()| Outcome::Won(self.seat))
    }
    fn draw(view: &Self, _: Option<Self::Move>) -> Picture {
        let mark = |x, y| view.disc(x, y).map_or(". ", |seat| ["O ", "X "][seat.index()]);
        let row = |y| (0..7).map(|x| mark(x, y)).collect::<String>() + "\n";
        ((0..6).rev().map(row).collect::<String>() + "a b c d e f g\n").into()
    }
}
