//! `master` against solved positions, a plain minimax, and its budget.

use std::cell::Cell;

use turnchart::game::{Answer, Budget};
use turnchart::prelude::*;
use turnchart_quarto::{Piece, Quarto, Square};

const QUARTO: Playable = Playable::of::<Quarto>();

fn start(lines: &str, seed: u64) -> Match {
    let setup = Setup::default().option("lines", lines).seed(seed);
    Match::new(QUARTO.definition(), setup).expect("known lines")
}

fn think(game: &Match, bot: &str, iterations: u64) -> Answer {
    let question = game.question(Some(bot), Budget::default().iterations(iterations));
    question.and_then(|question| QUARTO.think(&question)).expect("a move")
}

fn solve(game: &Match) -> Answer {
    think(game, "master", u64::MAX)
}

fn after(game: &Match, token: &str) -> Match {
    let mut next = game.clone();
    next.apply(token).expect("a legal move");
    next
}

/// The position after so many of Wise Owl's tokens, unless the game ends before.
fn owls(lines: &str, seed: u64, tokens: u64) -> Option<Match> {
    (0..tokens).try_fold(start(lines, seed), |game, _| {
        Some(after(&game, &think(&game, "owl", 1).choice)).filter(|next| next.outcome().is_none())
    })
}

/// Quarto with none of the solver's shortcuts. Values are -1, 0 and 1, for the player to act.
#[derive(Clone, Copy)]
struct Plain<'a> {
    lines: &'a [[Square; 4]],
    cells: [Option<usize>; 16],
}

impl Plain<'_> {
    fn pieces(&self) -> impl Iterator<Item = usize> {
        (0..16).filter(|&piece| !self.cells.contains(&Some(piece)))
    }

    fn squares(&self) -> impl Iterator<Item = usize> {
        (0..16).filter(|&square| self.cells[square].is_none())
    }

    fn put(mut self, square: usize, piece: usize) -> Self {
        self.cells[square] = Some(piece);
        self
    }

    fn is_won(&self) -> bool {
        let traits = |square: &Square| self.cells[square.index()].map_or(0, |p| p | (p ^ 15) << 4);
        self.lines.iter().any(|line| line.iter().fold(255, |all, square| all & traits(square)) != 0)
    }

    /// For the player who has just placed. It is exact between `low` and `high`.
    fn placed(&self, mut low: i8, high: i8) -> i8 {
        if self.is_won() || self.pieces().next().is_none() {
            return self.is_won().into();
        }
        for piece in self.pieces() {
            if low < high {
                low = low.max(-self.handed(piece, -high, -low));
            }
        }
        low
    }

    fn handed(&self, piece: usize, mut low: i8, high: i8) -> i8 {
        if self.squares().any(|square| self.put(square, piece).is_won()) {
            return 1;
        }
        for square in self.squares() {
            if low < high {
                low = low.max(self.put(square, piece).placed(low, high));
            }
        }
        low
    }

    /// The value of handing over `piece`, and how many placements and whole turns then go wrong.
    fn merit(&self, piece: usize) -> (i8, usize, usize) {
        let theirs = self.handed(piece, -1, 1);
        let replies: Vec<Self> = self.squares().map(|square| self.put(square, piece)).collect();
        if replies.iter().any(Self::is_won) {
            return (-1, 0, 0);
        }
        let wrong_gifts =
            |next: &Self| next.pieces().filter(|&p| -next.handed(p, -1, 1) < theirs).count();
        let placements = replies.iter().filter(|next| next.placed(-1, 1) < theirs).count();
        (-theirs, placements, replies.iter().map(wrong_gifts).sum())
    }
}

#[test]
fn it_agrees_with_the_solved_positions() {
    #[derive(Deserialize)]
    struct Case {
        moves: Vec<String>,
        value: Proof,
        best: Vec<String>,
    }
    let cases: Vec<&str> = include_str!("solved.jsonl").lines().collect();
    assert_eq!(cases.len(), 60);
    for line in cases {
        let case: Case = serde_json::from_str(line).unwrap();
        let answer = solve(&case.moves.iter().fold(start("classic", 0), |game, m| after(&game, m)));
        assert!(answer.proof == Some(case.value) && case.best.contains(&answer.choice), "{line}");
    }
}

#[test]
fn on_any_lines_it_finds_the_value_and_the_move_with_the_most_traps() {
    let mut rng = Rng::new(5);
    let mut random_lines = |count: usize| {
        let mut squares: Vec<String> = Square::all().map(|square| square.to_string()).collect();
        let line = |_| {
            rng.shuffle(&mut squares);
            squares[..4].concat()
        };
        (0..count).map(line).collect::<Vec<_>>().join(",")
    };
    let named = ["classic", "squares", "quadri"].map(String::from);
    let (mut values, mut choices) = ([0; 3], 0);
    for lines in named.into_iter().chain([1, 4, 16, 17, 25, 150].map(&mut random_lines)) {
        let games = (0..400).filter_map(|seed| owls(&lines, seed, 19 + seed % 13));
        let early = (0..400).filter_map(|seed| owls(&lines, seed, 14 + seed % 2));
        let games: Vec<Match> =
            if lines.len() < 1_000 { games.take(26).collect() } else { early.take(6).collect() };
        assert!(games.len() >= 6, "{lines}");
        for game in games {
            let view = game.view::<Quarto>(None).unwrap();
            let mut cells = Square::all().map(|square| view.piece_on(square).map(Piece::index));
            let all: Vec<_> = view.lines().iter().collect();
            let plain = Plain { lines: &all, cells: [(); 16].map(|()| cells.next().flatten()) };
            let merit = |token: &str| match view.held() {
                None => plain.merit(token.parse::<Piece>().unwrap().index()),
                Some(held) => {
                    let next = plain.put(token.parse::<Square>().unwrap().index(), held.index());
                    let ended = (next.is_won().into(), 0, 0);
                    next.pieces()
                        .filter(|_| ended.0 == 0)
                        .map(|p| next.merit(p))
                        .max()
                        .unwrap_or(ended)
                }
            };
            let merits: Vec<_> = game.legal().iter().map(|token| merit(token)).collect();
            let (best, answer) = (*merits.iter().max().unwrap(), solve(&game));
            assert_eq!(
                answer.proof.map(|proof| proof as i8 - 1),
                Some(best.0),
                "{}",
                game.draw(None)
            );
            assert_eq!(merit(&answer.choice), best, "{}", game.draw(None));
            values[(best.0 + 1) as usize] += 1;
            choices += usize::from(merits.iter().any(|&other| other.0 == best.0 && other < best));
        }
    }
    assert!(values.iter().all(|&count| count > 10) && choices > 20, "{values:?}, {choices}");
}

#[test]
fn on_a_small_budget_it_never_loses_classic_in_either_seat() {
    for seed in 0..12 {
        let mut game = start("classic", seed);
        while let Some(seat) = game.seat() {
            let answer = match (seat.index() as u64 == seed % 2, game.log().len()) {
                (true, _) => think(&game, "master", 20_000),
                // A random opening, and then an opponent who punishes any mistake.
                (false, ..10) => think(&game, "owl", 1),
                (false, _) => think(&game, "master", 200_000),
            };
            game = after(&game, &answer.choice);
        }
        let winner = game.outcome().and_then(Outcome::winner);
        assert!(winner.is_none_or(|seat| seat.index() as u64 == seed % 2), "seed {seed}");
    }
}

#[test]
fn the_classic_opening_holds_with_no_budget_at_all() {
    for (seed, tokens) in (0..20).zip((0..10).cycle()) {
        let mut game = owls("classic", seed, tokens).unwrap();
        let answer = think(&game, "master", 0);
        assert_eq!(answer.iterations, 0);
        assert!(tokens > 7 || answer.proof == Some(Proof::Draw), "after {tokens} tokens");
        if tokens == 7 || tokens == 9 {
            game = after(&game, &answer.choice);
            game = after(&game, &think(&game, "master", 0).choice);
            assert_eq!(solve(&game).proof, Some(Proof::Draw), "seed {seed}");
        }
    }
}

#[test]
fn with_no_budget_it_still_takes_a_win_and_hands_over_none() {
    let play = |tokens: &str| tokens.split(' ').fold(start("quadri", 0), |game, t| after(&game, t));
    let threat = play("TDRH a1 TDRF b1 TDQH c1");
    assert!(think(&threat, "master", 0).choice.starts_with("SL"));
    let win = think(&after(&threat, "TLQF"), "master", 0);
    assert_eq!((win.choice.as_str(), win.proof), ("d1", Some(Proof::Win)));
}

#[test]
fn a_count_of_iterations_is_kept_and_gives_the_same_thought() {
    for (lines, iterations) in
        [("quadri", 0), ("quadri", 5_000), ("a1b1c1d1", 300), ("classic", 900)]
    {
        let game = owls(lines, 1, 3).unwrap();
        let answer = think(&game, "master", iterations);
        assert!(answer.iterations <= iterations && game.legal().contains(&answer.choice));
        assert_eq!(answer, think(&game, "master", iterations));
    }
}

#[test]
fn it_stops_when_the_lent_clock_says_so_and_claims_no_proof() {
    let time = Cell::new(0.0);
    let question = start("squares", 0).question(Some("master"), Budget::default().ms(50)).unwrap();
    let answer = QUARTO.think_with(&question, &|| time.replace(time.get() + 0.01)).unwrap();
    assert!((49.0..=50.0).contains(&time.get()), "it stopped at {}", time.get());
    assert_eq!(answer.proof, None);
}

#[test]
fn it_stays_within_its_memory() {
    let budget = Budget::default().iterations(300_000).memory_mib(2);
    let question = start("squares", 0).question(Some("master"), budget).unwrap();
    let used = allocation_counter::measure(|| drop(QUARTO.think(&question))).bytes_max;
    assert!((1 << 20..=2 << 20).contains(&used), "{used} bytes");
}

/// On the way to each, the search meets two positions whose squares and first lines differ alike.
#[test]
fn positions_that_differ_twice_are_not_taken_for_one() {
    for (lines, tokens) in [
        ("classic", "SDQF c3 TDQH b3 TDQF d1 SLRF b4 SLRH d4 TLRH a2 SDRH c1"),
        (
            "d1d4b1c2,b2a2c4c3,a3c3b1d2,d2d1a4b4,b2d3a4b4",
            "SLQH b3 TDQF a4 TDRF b1 SDQF a1 SLRF c4 SLRH d4 TLRF a2 SDRF c1 SDRH b2",
        ),
    ] {
        let game = tokens.split(' ').fold(start(lines, 0), |game, token| after(&game, token));
        assert_eq!(solve(&game).proof, Some(Proof::Draw), "{lines}");
    }
}
