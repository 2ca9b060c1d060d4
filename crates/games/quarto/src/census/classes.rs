//! The drawn boards that a symmetry leaves as they are.
//!
//! Moving the squares can only undo a relabelling of the pieces that has cycles of the same lengths.
//! Conjugate symmetries keep equally many boards, so one of each kind is counted and weighted.

use std::collections::{BTreeMap, HashMap};

use super::{Cells, Halves};
use crate::bits;
use crate::symmetry::{Group, Partial, Permutation, image};

/// How many cycles there are of each length.
type Lengths = [u8; 17];
/// A kind of symmetry of the pieces: each cycle of attributes by its length, longest first, and
/// whether an attribute comes back from it with its sides swapped.
type Relabelling = Vec<(usize, bool)>;

/// The sum, over all symmetries but the identity, of the drawn boards that each keeps.
pub(super) fn kept(lines: &[u16], halves: &Halves, group: &Group) -> u128 {
    let mut total = 0;
    let mut walk = Walk { group, orbits: HashMap::new(), found: Vec::new() };
    for (lengths, relabellings) in relabellings() {
        walk.next_cycle(&group.open(), &group.open(), lengths, 1);
        let mut known = HashMap::new();
        for (symmetry, weight) in walk.found.drain(..) {
            let boards = known.entry(lines_along(&symmetry, lines)).or_insert_with(|| {
                let each = relabellings.iter();
                each.map(|(kind, count)| count * kept_by(halves, &symmetry, kind)).sum::<u64>()
            });
            total += u128::from(weight) * u128::from(*boards);
        }
    }
    total
}

fn cycles(permutation: &[u8]) -> Vec<Vec<u8>> {
    let cycle = |start: u8| {
        let next = |&at: &u8| Some(permutation[usize::from(at)]).filter(|&next| next != start);
        let cycle: Vec<u8> = std::iter::successors(Some(start), next).collect();
        cycle.iter().all(|&member| member >= start).then_some(cycle)
    };
    (0..permutation.len() as u8).filter_map(cycle).collect()
}

/// The 383 that change a piece, by the lengths of their cycles of pieces, counted by kind.
fn relabellings() -> BTreeMap<Lengths, BTreeMap<Relabelling, u64>> {
    let mut all: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    let orders = (0..=u8::MAX).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    for order in orders.filter(|order| (0..4).all(|attribute| order.contains(&attribute))) {
        for swapped in 0..16u8 {
            let pieces: Permutation = std::array::from_fn(|piece| {
                bits(piece as u16).fold(swapped, |to, from| to ^ 1 << order[usize::from(from)])
            });
            let mut lengths = [0; 17];
            cycles(&pieces).iter().for_each(|cycle| lengths[cycle.len()] += 1);
            let is_odd = |cycle: &[u8]| cycle.iter().fold(0, |odd, a| odd ^ swapped >> a & 1) == 1;
            let mut kind: Relabelling =
                cycles(&order).iter().map(|c| (c.len(), is_odd(c))).collect();
            kind.sort_unstable_by(|a, b| b.cmp(a));
            if lengths[1] < 16 {
                *all.entry(lengths).or_default().entry(kind).or_default() += 1;
            }
        }
    }
    all
}

/// The lines, with the squares renumbered along the symmetry's cycles. Two symmetries with the same
/// lengths that agree in this are conjugate.
fn lines_along(symmetry: &Permutation, lines: &[u16]) -> Vec<u16> {
    let mut cycles = cycles(symmetry);
    cycles.sort_by_cached_key(|cycle| {
        (cycle.len(), lines.iter().map(|line| line >> cycle[0] & 1).collect::<Vec<_>>())
    });
    let mut numbers = [0; 16];
    (0..).zip(cycles.concat()).for_each(|(number, square)| numbers[usize::from(square)] = number);
    let mut renumbered: Vec<u16> = lines.iter().map(|&line| image(&numbers, line)).collect();
    renumbered.sort_unstable();
    renumbered
}

/// Builds the board's symmetries cycle by cycle. Of the squares that could come next, those that a
/// symmetry exchanges without moving the earlier ones lead to conjugates, so one stands for all.
struct Walk<'a> {
    group: &'a Group,
    /// A square's orbit while a set of squares stays still.
    orbits: HashMap<(u16, u8), u16>,
    /// Symmetries, and how many each stands for.
    found: Vec<(Permutation, u64)>,
}

impl Walk<'_> {
    /// `still` keeps each square that has been named so far; `wanted` are the cycles yet to come.
    fn next_cycle(&mut self, built: &Partial, still: &Partial, wanted: Lengths, weight: u64) {
        let Some(start) = bits(!built.settled).next() else {
            return self.found.push((built.images, weight));
        };
        let still = self.group.settle(still, start, start);
        for length in (1..wanted.len()).filter(|&length| wanted[length] > 0) {
            let mut rest = wanted;
            rest[length] -= 1;
            self.extend(built, &still, (start, start, length), rest, weight);
        }
    }

    /// Goes on with a cycle from `start` that has got to `at`, and returns in so many `steps`.
    fn extend(
        &mut self,
        built: &Partial,
        still: &Partial,
        (start, at, steps): (u8, u8, usize),
        wanted: Lengths,
        weight: u64,
    ) {
        let group = self.group;
        if steps == 1 {
            if built.options(at) >> start & 1 == 1 {
                self.next_cycle(&group.settle(built, at, start), still, wanted, weight);
            }
            return;
        }
        let mut options = built.options(at) & !still.settled;
        while let Some(to) = bits(options).next() {
            let orbit = self.orbits.entry((still.settled, to));
            let orbit = *orbit.or_insert_with(|| group.reach(still, to));
            options &= !orbit;
            let (built, still) = (group.settle(built, at, to), group.settle(still, to, to));
            let weight = weight * u64::from(orbit.count_ones());
            self.extend(&built, &still, (start, to, steps - 1), wanted, weight);
        }
    }
}

/// The drawn boards on which `symmetry` does to the squares what a relabelling does to the pieces.
/// There, one attribute's half settles those of the others in its cycle.
fn kept_by(halves: &Halves, symmetry: &Permutation, kind: &Relabelling) -> u64 {
    let choices = |&(length, is_swapped): &(usize, bool)| {
        let chain = |&half: &u16| {
            let mut chain = [half; 5];
            (0..length).for_each(|nth| chain[nth + 1] = image(symmetry, chain[nth]));
            let cut = chain[..length].iter().try_fold(Cells::WHOLE, |cells, &half| cells.cut(half));
            (chain[length] == if is_swapped { !half } else { half } && cut.is_some())
                .then_some(chain)
        };
        (length, halves.list.iter().filter_map(chain).collect())
    };
    let choices: Vec<Choices> = kind.iter().map(choices).collect();
    // Each cycle may also start from the complement.
    fitting(Cells::WHOLE, &choices) << kind.len()
}

/// The length of a cycle of attributes, and the halves that it could have.
type Choices = (usize, Vec<[u16; 5]>);

fn fitting(cells: Cells, choices: &[Choices]) -> u64 {
    let Some(((length, chains), later)) = choices.split_first() else { return 1 };
    let cuts = chains.iter().filter_map(|chain| {
        chain[..*length].iter().try_fold(cells, |cells, &half| cells.cut(half))
    });
    let finish = |cells: Cells| {
        let fits = |chain: &&[u16; 5]| cells.are_split_by(chain[0]);
        match later {
            [(1, last)] => last.iter().filter(fits).count() as u64,
            _ => {
                let narrow = |(length, chains): &Choices| {
                    (*length, chains.iter().filter(fits).copied().collect())
                };
                fitting(cells, &later.iter().map(narrow).collect::<Vec<_>>())
            }
        }
    };
    cuts.map(finish).sum()
}
