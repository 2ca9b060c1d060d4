//! Moves too many to list: any word of up to eight letters scores those that are new.

use turnchart::game::Word;
use turnchart::prelude::*;

chart!("charts/word.ron");

/// The words that bots know.
const SAMPLE: [&str; 5] = ["crane", "moist", "judge", "waltz", "foxy"];

/// The letters that have been used, and the scores.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Letters {
    used: String,
    scores: [i32; 2],
    said: u8,
}

impl Rules for Letters {
    type Word = Word<8>;

    fn is_plain(&self, word: Word<8>) -> Verdict {
        require(word.as_str().bytes().all(|letter| letter.is_ascii_lowercase()), "use a to z")
    }

    fn four_said(&self) -> Verdict {
        require(self.said == 4, "there are words to come")
    }

    fn claim_letters(&mut self, word: Word<8>) {
        for letter in word.as_str().chars() {
            if !self.used.contains(letter) {
                self.used.push(letter);
                self.scores[self.seat().index()] += 1;
            }
        }
        self.said += 1;
    }
}

impl Game for Letters {
    type Chart = Chart;
    type Move = Event<Word<8>>;
    type View = Self;

    const NAME: &str = "letters";

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self::default())
    }

    fn seat(&self) -> Seat {
        Seat::new(self.said % 2)
    }

    fn is_open_ended(kind: Kind) -> bool {
        kind == Kind::Say
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        if kind == Kind::Say {
            moves.extend(SAMPLE.into_iter().flat_map(str::parse).map(Event::Say));
        }
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::highest_wins(self.scores))
    }

    fn outcome(&self) -> Outcome {
        Standings::highest_wins(self.scores).outcome()
    }
}
