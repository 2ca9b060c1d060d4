turnchart_macros::chart!("trick.ron", crate = turnchart_machine);

struct Table;

impl Rules for Table {
    type Bid = u8;
    type Card = char;
}

// A game's `Move` has this bound.
trait Game: Sized {
    type Chart;
    type Move: turnchart_machine::generated::EventOf<Self::Chart, Self>;
}

impl Game for Table {
    type Chart = Chart;
    type Move = Event<char, u8>;
}

fn main() {}
