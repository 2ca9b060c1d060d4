turnchart_macros::chart!("trick.ron", crate = turnchart_machine);

struct Card;

impl std::fmt::Display for Card {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("ace")
    }
}

impl std::str::FromStr for Card {
    type Err = ();

    fn from_str(_: &str) -> Result<Self, ()> {
        Ok(Self)
    }
}

// A game's `Move` has this bound.
trait Game {
    type Move: turnchart_machine::Notation;
}

impl Game for () {
    type Move = Event<u8, Card>;
}

fn main() {}
