//! Teams: those who sit opposite share their harvest. A guest does twice the work of a host.

use turnchart::prelude::*;

chart!("charts/teams.ron");

token_enum! {
    /// A seat's field, as the seat to act sees it.
    pub enum Field { Own, Left, Across, Right }
}

/// Four fields, and the days that have been worked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Harvest {
    crops: [i32; 4],
    days: u8,
}

impl Rules for Harvest {
    type Field = Field;

    fn season_over(&self) -> Verdict {
        require(self.days == 8, "there are days left")
    }

    fn work(&mut self, field: Field) {
        let owner = (self.seat().index() + field.index()) % 4;
        self.crops[owner] += if field == Field::Own { 1 } else { 2 };
        self.days += 1;
    }
}

impl Game for Harvest {
    type Chart = Chart;
    type Move = Event<Field>;
    type View = Self;

    const NAME: &str = "harvest";
    const SEATS: u8 = 4;

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self::default())
    }

    fn seat(&self) -> Seat {
        Seat::new(self.days % 4)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        if kind == Kind::Work {
            moves.extend(Field::ALL.map(Event::Work));
        }
    }

    fn standings(&self) -> Option<Standings> {
        let [south, west, north, east] = self.crops;
        Some(Standings::highest_wins([south + north, west + east]).teams([0, 1, 0, 1]))
    }

    fn outcome(&self) -> Outcome {
        self.standings().map_or(Outcome::Drawn, |standings| standings.outcome())
    }
}
