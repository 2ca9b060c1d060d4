//! The census against slower ways to count, which know nothing of halves.

use std::collections::{BTreeSet, HashMap};

use turnchart::prelude::*;

use super::Census;
use crate::symmetry::{Group, Permutation, image};
use crate::{Lines, bits, lines};

fn lines_of(masks: &[u16]) -> Lines {
    let line = |&mask: &u16| lines::squares(mask).map(|square| square.to_string()).concat();
    masks.iter().map(line).collect::<Vec<_>>().join(",").parse().unwrap()
}

/// The traits that all the pieces have.
fn shared(pieces: impl IntoIterator<Item = u8>) -> u8 {
    pieces.into_iter().fold(u8::MAX, |shared, piece| shared & (piece | !piece << 4))
}

fn piece_symmetries() -> Vec<Permutation> {
    let orders = (0..=u8::MAX).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let orders = orders.filter(|order| order.iter().collect::<BTreeSet<_>>().len() == 4);
    let symmetry = |order: [u8; 4], swapped: u8| {
        std::array::from_fn(|p| {
            (0..4).map(|a| (p as u8 >> a & 1) << order[a]).sum::<u8>() ^ swapped
        })
    };
    orders.flat_map(|order| (0..16).map(move |swapped| symmetry(order, swapped))).collect()
}

/// Every drawn board that is the least of its 384 relabellings, square by square. `ending` has the
/// lines by their last square, and `unlike` a bit for each two neighbouring attributes that the
/// pieces so far have told apart.
fn boards(ending: &[Vec<u16>; 16], board: &mut Vec<u8>, unlike: u8, found: &mut Vec<Vec<u8>>) {
    let Some(lines) = ending.get(board.len()) else { return found.push(board.clone()) };
    let so_far = |&line: &u16| shared(bits(line).take(3).map(|square| board[usize::from(square)]));
    let winning = lines.iter().map(so_far).fold(0, |all, traits| all | traits);
    for piece in 0..if board.is_empty() { 1 } else { 16u8 } {
        let is_least = piece >> 1 & !piece & !unlike == 0;
        if is_least && shared([piece]) & winning == 0 && !board.contains(&piece) {
            board.push(piece);
            boards(ending, board, unlike | piece ^ piece >> 1, found);
            board.pop();
        }
    }
}

#[test]
fn it_agrees_with_placing_the_pieces_one_by_one() {
    let (relabellings, mut rng) = (piece_symmetries(), Rng::new(3));
    let mut with_symmetric_boards = 0;
    for _ in 0..12 {
        // Lines that keep one drawn board, and share a symmetry with it.
        let symmetry = rng.pick(&relabellings).unwrap();
        let mut masks = BTreeSet::new();
        while masks.len() < 300 {
            let line = rng.bits() as u16;
            if line.count_ones() == 4 && shared(bits(line)) == 0 {
                masks.extend(
                    std::iter::successors(Some(line), |&l| Some(image(symmetry, l))).take(24),
                );
            }
        }
        let masks: Vec<u16> = masks.into_iter().collect();
        let census = Census::of(&lines_of(&masks));
        let mut found = Vec::new();
        let ending = std::array::from_fn(|last| {
            masks.iter().copied().filter(|line| line >> last == 1).collect()
        });
        boards(&ending, &mut Vec::new(), 0, &mut found);
        assert_eq!(census.drawn, 384 * found.len() as u64);

        let group = Group::of(&masks);
        let symmetries = group.completions(&group.open(), usize::MAX);
        let least = |board: &Vec<u8>| {
            let moved = symmetries.iter().map(|squares| squares.map(|s| board[usize::from(s)]));
            let relabelled =
                |b: [u8; 16]| relabellings.iter().map(move |r| b.map(|p| r[usize::from(p)]));
            moved.flat_map(relabelled).min()
        };
        let classes = found.iter().map(least).collect::<BTreeSet<_>>().len();
        assert_eq!(census.classes, classes as u64);
        with_symmetric_boards += usize::from(classes * symmetries.len() > found.len());
    }
    assert!(with_symmetric_boards >= 10, "{with_symmetric_boards}");
}

#[test]
fn with_rows_alone_a_class_is_a_way_to_group_the_pieces() {
    let fours: Vec<u16> =
        (0..=u16::MAX).filter(|set| set.count_ones() == 4 && shared(bits(*set)) == 0).collect();
    let mut groupings = vec![[0u16; 4]];
    for row in 0..4 {
        let extend = |rows: [u16; 4]| {
            let used: u16 = rows.iter().sum();
            let fits =
                move |&&four: &&u16| four & used == 0 && four >> used.trailing_ones() & 1 == 1;
            fours
                .iter()
                .filter(fits)
                .map(move |&four| std::array::from_fn(|n| if n == row { four } else { rows[n] }))
        };
        groupings = groupings.into_iter().flat_map(extend).collect();
    }
    let (relabellings, mut classes) = (piece_symmetries(), HashMap::new());
    for (number, &rows) in groupings.iter().enumerate() {
        if !classes.contains_key(&rows) {
            classes.extend(relabellings.iter().map(|relabelling| {
                let mut rows = rows.map(|four| image(relabelling, four));
                rows.sort_by_key(|four| four.trailing_zeros());
                (rows, number)
            }));
        }
    }
    let census = Census::of(&lines_of(&[0x000F, 0x00F0, 0x0F00, 0xF000]));
    assert_eq!(census.drawn, groupings.len() as u64 * 24u64.pow(5));
    assert_eq!(census.classes, classes.values().collect::<BTreeSet<_>>().len() as u64);
}
