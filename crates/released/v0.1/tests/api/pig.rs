//! A game of chance with nothing hidden, which has every optional part of `Game`.

use turnchart::prelude::*;

chart!("tests/api/pig.ron");

pub type Move = Event<Seat>;

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Pig {
    pub banked: [i32; 2],
    pub pot: i32,
    pub goal: i32,
    seat: Seat,
}

impl Rules for Pig {
    type Seat = Seat;

    fn has_pot(&self) -> Verdict {
        require(self.pot > 0, "there is nothing to hold")
    }
    fn bust(&self) -> Verdict {
        require(self.pot == 0, "the pot stands")
    }
    fn home(&self) -> Verdict {
        require(self.banked[self.seat.index()] >= self.goal, "there is a way to go")
    }
    fn throw(&mut self, rng: &mut Rng) {
        let die = 1 + rng.below(6) as i32;
        self.pot = if die == 1 { 0 } else { self.pot + die };
    }
    fn bank(&mut self) {
        self.banked[self.seat.index()] += std::mem::take(&mut self.pot);
    }
    fn next_seat(&mut self) {
        self.seat = self.seat.next(Self::SEATS);
    }
    fn concede(&mut self, seat: Seat) {
        self.seat = seat.other();
    }
}

/// Holds at a number that it draws anew for each move.
struct Moody;

impl Bot<Pig> for Moody {
    fn think(&mut self, seen: &Seen<Pig>, _: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Move>> {
        let holds = seen.view().pot > rng.below(15) as i32 && seen.legal().contains(&Event::Hold);
        Some(Thought::new(if holds { Event::Hold } else { Event::Roll }).counted(1).expecting(0.5))
    }
}

impl Game for Pig {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &str = "pig";
    const SEATS: u8 = 2;
    const OPTIONS: &[GameOption] =
        &[GameOption::new("goal", "Goal", &[("30", "Short"), ("50", "Long")]).open()];
    const BOTS: &[BotInfo] = &[BotInfo::new("moody", "Moody", "Holds when it feels like it.")];
    const EVALUATION: Option<Evaluation<Self>> = Some(Evaluation::new(|pig, seat| {
        pig.banked[seat.index()] - pig.banked[seat.other().index()]
    }));
    const PLAYOUT_LIMIT: u32 = 200;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let goal = options.get("goal").parse().map_err(|_| "the goal is a number")?;
        Ok(Self { banked: [0; 2], pot: 0, goal, seat: Seat::new(0) })
    }
    fn seat(&self) -> Seat {
        self.seat
    }
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        match kind {
            Kind::Roll => moves.push(Event::Roll),
            Kind::Hold => moves.push(Event::Hold),
            Kind::Resign | Kind::Retry => {}
        }
    }
    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }
    fn draw(view: &Self, _: Option<Move>) -> Picture {
        let mut picture = Picture::default();
        let style = Style::PLAIN.ink(Colour(255, 0, 0)).on(Colour(0, 0, 0)).bold();
        picture.write("Pot: ").paint(style, view.pot.to_string());
        picture
    }
    fn invariants(&self) -> Result<(), String> {
        Ok(require(self.goal != 13 || self.pot < 13, "the pot is unlucky")?)
    }
    fn spell(word: &str) -> String {
        if word == "r" { "roll" } else { word }.to_owned()
    }
    fn read_list(list: &mut MoveList) -> Result<(), String> {
        if list.tokens().any(|token| token == "throw") {
            list.rewrite(|token| token.replace("throw", "roll"));
            list.note("A throw is a roll.");
        }
        Ok(())
    }
    fn invoke(&self, _: &str) -> bool {
        true
    }
    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        (name == "moody").then(|| Box::new(Moody) as _)
    }
}

pub const PIG: Playable = Playable::of::<Pig>();

pub fn start(setup: Setup) -> Match {
    Match::new(Definition::of::<Pig>(), setup).unwrap()
}
