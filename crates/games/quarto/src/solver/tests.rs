//! The bare position against the chart, and the search with symmetry against the search without.

use turnchart::game::Budget;
use turnchart::prelude::*;

use super::position::{Aim, Layout, Position};
use super::position_of;
use super::search::Search;
use super::shape::Shapes;
use crate::{Lines, Quarto, bits};

fn perft(layout: &Layout<3>, position: &Position<3>, held: Option<u8>, depth: usize) -> u64 {
    let Some(depth) = depth.checked_sub(1) else { return 1 };
    let Some(piece) = held else {
        return bits(position.left).map(|piece| perft(layout, position, Some(piece), depth)).sum();
    };
    let wins = |square| position.wins(layout, square, piece);
    assert_eq!(bits(position.free).any(wins), position.safe() >> piece & 1 == 0);
    let count = |square| match wins(square) {
        true => u64::from(depth == 0),
        false => perft(layout, &position.put(layout, square, piece), None, depth),
    };
    bits(position.free).map(count).sum()
}

#[test]
fn the_bare_position_counts_the_moves_that_the_chart_does() {
    let mut rng = Rng::new(7);
    for lines in ["classic", "squares", "quadri", "a1b1c1d1,a1a4d1d4,b2c3d1a4"].repeat(3) {
        let setup = Setup::default().option("lines", lines);
        let mut game = Match::new(Definition::of::<Quarto>(), setup).unwrap();
        while game.outcome().is_none() {
            let view = game.view::<Quarto>(None).unwrap();
            let layout = Layout::new(view.lines.masks());
            let (position, held) = (position_of(&view, &layout), view.held.map(|piece| piece.0));
            let depth = if position.count > 5 { 3 } else { 9 };
            assert_eq!(perft(&layout, &position, held, depth), game.perft(depth).unwrap());
            game.apply(rng.pick(&game.legal()).unwrap()).unwrap();
        }
    }
}

#[test]
fn symmetry_changes_no_answer_and_saves_work() {
    let (mut rng, mut wins, mut work) = (Rng::new(2), 0, [0, 0]);
    let rows = "a1b1c1d1,a2b2c2d2,a3b3c3d3,a4b4c4d4,a1a4d1d4";
    for lines in ["classic", "squares", "quadri", rows] {
        let lines: Lines = lines.parse().unwrap();
        let (layout, shapes) = (Layout::<3>::new(lines.masks()), Shapes::new(lines.masks()));
        // Each keeps its table, so a position meets the answers for those before it.
        let mut searches = [Some(&shapes), None].map(|shapes| Search {
            layout: &layout,
            shapes,
            knows_opening: false,
            clock: Clock::start(Budget::default().iterations(u64::MAX), &|| 0.0),
            positions: 0,
            table: vec![0; 1 << 17],
        });
        // A centre that every symmetry of the square keeps.
        let centre = layout.position([5, 6, 9, 10].into_iter().zip([0, 3, 12, 15]));
        for _ in 0..40 {
            let mut pick = |set: u16| rng.pick(&bits(set).collect::<Vec<_>>()).copied();
            let mut step =
                |from: Position<3>| Some(from.put(&layout, pick(from.free)?, pick(from.safe())?));
            let Some(position) = step(centre).and_then(&mut step).and_then(&mut step) else {
                continue;
            };
            for aim in [Aim::Hold, Aim::Win] {
                let [with, without] =
                    searches.each_mut().map(|s| s.by_selecting(&position, aim).unwrap());
                assert_eq!(with, without, "{lines}");
                wins += usize::from(with != (aim == Aim::Hold));
            }
        }
        for (work, mut search) in work.iter_mut().zip(searches) {
            let before = search.positions;
            search.by_selecting(&centre.put(&layout, 0, 1), Aim::Hold).unwrap();
            *work += search.positions - before;
        }
    }
    assert!(wins > 10, "only {wins} positions were no draws");
    assert!(work[0] < work[1], "{work:?}");
}
