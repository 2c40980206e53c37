//! Taking a rule apart into demands.

use itertools::Itertools;

use super::demand::{Demand, Source, Test};
use crate::grid::{Grid, Kind, Pairs, Reach, ValueSet};

/// Among up to this many equal sums each two are compared, and among more only neighbours.
const ALL_PAIRS_UP_TO: usize = 6;

/// The demands of the puzzle's rule with this index. A rule that only makes cells differ has none.
pub(super) fn of(index: usize, puzzle: &Grid) -> Vec<Demand> {
    let (rule, side) = (&puzzle.further_rules()[index], puzzle.shape().side());
    let cells = rule.cells(puzzle.shape());
    let (count, half, number) = (cells.len(), cells.len() / 2, rule.number(side) as i32);
    let plain =
        |cells: &[usize]| Demand::new(cells.into(), Test::Plain(index), Source::Rule(index));
    let pair = |cells: [usize; 2], holds: &dyn Fn(u32, u32) -> bool| {
        let values = ValueSet::all(side).iter();
        let partners =
            |one: u8| values.clone().filter(|&other| holds(one.into(), other.into())).collect();
        Demand::new(
            cells.into(),
            Test::Pair(values.clone().map(partners).collect()),
            Source::Rule(index),
        )
    };
    let sum = |terms: Vec<(usize, i32)>, total: i32| Demand::sum(terms, total, Source::Rule(index));
    let times =
        |cells: &[usize], weight: i32| cells.iter().map(|&cell| (cell, weight)).collect_vec();
    let equal = |one: &[usize], other: &[usize]| sum([times(one, 1), times(other, -1)].concat(), 0);
    let all_equal = |sets: Vec<Vec<usize>>| {
        let is_compared =
            |&(one, other): &(usize, usize)| sets.len() <= ALL_PAIRS_UP_TO || one + 1 == other;
        let pairs = (0..sets.len()).tuple_combinations().filter(is_compared);
        pairs.map(|(one, other)| equal(&sets[one], &sets[other])).collect()
    };
    let mirrored = || (0..half).map(|nth| [cells[nth], cells[count - 1 - nth]]);

    let demands: Vec<Demand> = match rule.kind {
        Kind::AntiKnight | Kind::AntiKing => Vec::new(),
        Kind::ExtraRegion if count == side => Vec::new(),
        Kind::Odd | Kind::Even => cells.chunks(1).map(plain).collect(),
        Kind::Cage | Kind::X | Kind::V | Kind::LittleKiller if number > 0 => {
            vec![sum(times(&cells, 1), number)]
        }
        Kind::Arrow => vec![equal(&cells[1..], &cells[..1])],
        Kind::DoubleArrow => vec![equal(&cells[1..count - 1], &[cells[0], cells[count - 1]])],
        Kind::Pill => {
            let (digits, line) = cells.split_at(number as usize);
            let digits = digits
                .iter()
                .rev()
                .zip(0..)
                .map(|(&cell, power)| (cell, -10_i32.pow(power)))
                .collect_vec();
            vec![sum(digits.into_iter().rev().chain(times(line, 1)).collect(), 0)]
        }
        Kind::Zipper => all_equal(
            mirrored().map(Vec::from).chain((count % 2 == 1).then(|| vec![cells[half]])).collect(),
        ),
        Kind::RegionSum => {
            let labels = puzzle.region_labels();
            let counted = cells.iter().copied().filter(|&cell| labels[cell] > 0).collect_vec();
            all_equal(
                counted
                    .chunk_by(|&one, &other| labels[one] == labels[other])
                    .map(Vec::from)
                    .collect(),
            )
        }
        Kind::Palindrome => mirrored().map(|cells| pair(cells, &|a, b| a == b)).collect(),
        Kind::Clone => {
            (0..half).map(|nth| pair([cells[nth], cells[half + nth]], &|a, b| a == b)).collect()
        }
        _ => match Pairs::of(rule, puzzle) {
            Some(Pairs { cells, holds }) => {
                cells.into_iter().map(|it| pair(it, &|a, b| holds(it, a, b))).collect()
            }
            None if cells.is_empty() || rule.kind.reach() == Reach::Whole => Vec::new(),
            None => vec![plain(&cells)],
        },
    };
    demands.into_iter().filter(|demand| !demand.cells.is_empty()).collect()
}
