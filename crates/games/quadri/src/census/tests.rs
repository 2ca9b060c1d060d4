//! Each figure, found again by a plainer way.

use std::collections::{BTreeSet, HashMap};

use turnchart_charts::quarto::Rules;

use super::*;

fn filled(empty: Board, pieces: &[Piece]) -> Board {
    let mut board = empty;
    empty.size.cells().zip(pieces).for_each(|(cell, &piece)| board.put(cell, piece));
    board
}

fn each_order(pieces: &mut [Piece], from: usize, found: &mut impl FnMut(&[Piece])) {
    if from == pieces.len() {
        found(pieces);
    }
    for at in from..pieces.len() {
        pieces.swap(from, at);
        each_order(pieces, from + 1, found);
        pieces.swap(from, at);
    }
}

/// Cells and pieces are both the corners of a cube, whose symmetries keep all distances.
#[test]
fn the_small_cube_has_the_draws_and_classes_that_listing_them_finds() {
    let (mut pieces, mut symmetries): (Vec<Piece>, _) = (Size::CUBE.pieces().collect(), Vec::new());
    let indices =
        |order: &[Piece]| order.iter().map(|piece| usize::from(piece.index)).collect::<Vec<_>>();
    each_order(&mut pieces, 0, &mut |order| {
        let to = indices(order);
        let keeps = |a: usize, b: usize| (a ^ b).count_ones() == (to[a] ^ to[b]).count_ones();
        symmetries.extend((0..64).all(|pair| keeps(pair / 8, pair % 8)).then(|| to.clone()));
    });
    for (share, expected) in [(1, 31_056), (2, 40_320)] {
        let (empty, mut draws, mut classes) = (Board::empty(Size::CUBE, share), BTreeSet::new(), 0);
        each_order(&mut pieces, 0, &mut |order| {
            draws.extend(filled(empty, order).won().next().is_none().then(|| indices(order)))
        });
        assert_eq!((draws.len() as u64, count(empty).drawn), (expected, expected));
        while let Some(draw) = draws.pop_first() {
            for (turn, swap) in
                symmetries.iter().flat_map(|turn| symmetries.iter().map(move |swap| (turn, swap)))
            {
                draws.remove(&turn.iter().map(|&cell| swap[draw[cell]]).collect::<Vec<_>>());
            }
            classes += 1;
        }
        assert_eq!(count(empty).classes, classes);
    }
}

#[test]
fn quartos_census_has_the_same_classes() {
    let quartos = turnchart_quarto::Census::of(&"quadri".parse().unwrap());
    let symmetries = symmetry::Symmetries::of(Board::empty(Size::FLAT, 1));
    assert_eq!(symmetries.classes(quartos.drawn), quartos.classes);
}

#[test]
fn random_boards_are_drawn_as_often_as_counted_when_two_attributes_must_be_shared() {
    let (empty, rng, samples) = (Board::empty(Size::FLAT, 2), &mut Rng::new(1), 2_000_000);
    let mut pieces: Vec<Piece> = Size::FLAT.pieces().collect();
    let mut is_draw = || {
        rng.shuffle(&mut pieces);
        filled(empty, &pieces).won().next().is_none()
    };
    let (found, count) = ((0..samples).filter(|_| is_draw()).count(), count(empty));
    let gap = found as f64 / f64::from(samples) - count.drawn as f64 / count.boards as f64;
    assert!(gap.abs() < 0.001, "{found} of {samples}, for {count:?}");
}

/// Plain minimax: 1 if the seat to act wins, and -1 if it loses.
fn value(game: Quadri, known: &mut HashMap<(Board, Option<Piece>), i8>) -> i8 {
    if game.line_made().is_ok() || game.board_full().is_ok() {
        return game.line_made().is_ok().into();
    }
    if let Some(&value) = known.get(&(game.board, game.held)) {
        return value;
    }
    let mut best = -1;
    for (cell, piece) in game.size().cells().zip(game.size().pieces()) {
        let mut next = game;
        if best < 1 && game.held.is_some() && game.square_free(cell).is_ok() {
            next.put_piece(cell);
            best = best.max(value(next, known));
        } else if best < 1 && game.held.is_none() && game.in_pool(piece).is_ok() {
            next.hand_over(piece);
            best = best.max(-value(next, known));
        }
    }
    known.insert((game.board, game.held), best);
    best
}

#[test]
fn the_master_proves_what_minimax_finds_on_the_small_cube() {
    let (start, known, rng) = (Quadri::new(Size::CUBE, 1), &mut HashMap::new(), &mut Rng::new(3));
    let mut proofs = BTreeSet::new();
    for round in 0..30 {
        let mut game = start;
        while game.line_made().is_err() && game.board_full().is_err() {
            if round == 0 || game.board.filled.count_ones() > 1 {
                let clock =
                    Clock::start(Budget::default().iterations(u64::MAX).memory_mib(1), &|| 0.0);
                let proof = bots::look_ahead(&game, &clock, rng).unwrap().proof.unwrap();
                assert_eq!(proof as i8 - 1, value(game, known), "{}", game.line());
                proofs.insert(proof);
            }
            match bots::wise_move(&game, rng).unwrap() {
                crate::Move::Select(piece) => game.hand_over(piece),
                crate::Move::Place(cell) => game.put_piece(cell),
                other => panic!("{other}"),
            }
        }
    }
    assert_eq!(proofs.len(), 3, "{proofs:?}");
}
