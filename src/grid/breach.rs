//! Whether a full grid keeps a rule, said as plainly as can be.

use itertools::Itertools;

use super::Grid;
use super::rule::{KING_MOVES, KNIGHT_MOVES, Kind, Rule, pairs_apart};

/// A cell at which the full grid breaks one of the puzzle's rules.
pub(super) fn breach(rule: &Rule, puzzle: &Grid, full: &Grid) -> Option<usize> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let value = |cell: usize| u32::from(full.values()[cell]);
    let cells = rule.cells(shape);
    let each = |holds: &dyn Fn(usize) -> bool| cells.iter().copied().find(|&cell| !holds(cell));
    let across = |pairs: Vec<[usize; 2]>, holds: &dyn Fn(u32, u32) -> bool| {
        pairs.into_iter().find(|&[one, other]| !holds(value(one), value(other))).map(|[one, _]| one)
    };
    let bare_edges = || puzzle.bare_edges(rule.kind);
    let in_a_set = || {
        let sets = rule.distinct_sets(shape, &puzzle.regions());
        sets.into_iter().find_map(|set| set.into_iter().duplicates_by(|&cell| value(cell)).next())
    };
    match rule.kind {
        Kind::AntiKnight => across(pairs_apart(KNIGHT_MOVES, shape).collect(), &|a, b| a != b),
        Kind::AntiKing => across(pairs_apart(KING_MOVES, shape).collect(), &|a, b| a != b),
        Kind::NonConsecutive => across(bare_edges(), &|a, b| a.abs_diff(b) != 1),
        Kind::NegativeXv => across(bare_edges(), &|a, b| a + b != 5 && a + b != 10),
        Kind::NegativeRatio => {
            let ratios = puzzle.ratios();
            across(bare_edges(), &|a, b| ratios.iter().all(|&ratio| !is_ratio(ratio, a, b)))
        }
        Kind::Minimum => across(rule.borders(shape), &|own, other| own < other),
        Kind::Maximum => across(rule.borders(shape), &|own, other| own > other),
        Kind::Candidates => each(&|cell| rule.numbers.contains(&value(cell))),
        Kind::Odd => each(&|cell| value(cell) % 2 == 1),
        Kind::Even => each(&|cell| value(cell) % 2 == 0),
        Kind::ColumnIndexer => each(&|cell| {
            value(cell / side * side + value(cell) as usize - 1) as usize == cell % side + 1
        }),
        Kind::RowIndexer => each(&|cell| {
            value((value(cell) as usize - 1) * side + cell % side) as usize == cell / side + 1
        }),
        Kind::BoxIndexer => {
            let regions = puzzle.regions();
            each(&|cell| {
                let own =
                    regions.iter().find_map(|it| Some((it, it.iter().position(|&it| it == cell)?)));
                own.is_none_or(|(region, place)| {
                    value(region[value(cell) as usize - 1]) as usize == place + 1
                })
            })
        }
        Kind::RegionSum => {
            let labels = puzzle.region_labels();
            let counted = cells.iter().copied().filter(|&cell| labels[cell] > 0).collect_vec();
            let visits = counted.chunk_by(|&one, &other| labels[one] == labels[other]);
            let mut sums = visits.map(|visit| visit.iter().map(|&cell| value(cell)).sum::<u32>());
            (!sums.all_equal()).then(|| cells[0])
        }
        Kind::Regions
        | Kind::Diagonal
        | Kind::RisingDiagonal
        | Kind::FallingDiagonal
        | Kind::Windoku
        | Kind::Disjoint => in_a_set(),
        _ => {
            let values: Vec<u32> = cells.iter().map(|&cell| value(cell)).collect();
            (!keeps(rule, &values, side as u32)).then(|| cells[0])
        }
    }
}

/// For a rule that is about the values of its own cells alone.
fn keeps(rule: &Rule, values: &[u32], side: u32) -> bool {
    let (number, length) = (rule.number(side as usize), values.len());
    let (first, last) = (values[0], values[length - 1]);
    let sum = |values: &[u32]| values.iter().sum::<u32>();
    let inner = || &values[1..length - 1];
    let differ = || values.iter().all_unique();
    let cycles = |class: &dyn Fn(u32) -> u32| {
        values.windows(length.min(3)).all(|run| run.iter().map(|&value| class(value)).all_unique())
    };
    match rule.kind {
        Kind::ExtraRegion => differ(),
        Kind::Cage => differ() && rule.numbers.iter().all(|&total| total == sum(values)),
        Kind::Renban => values.iter().sorted().tuple_windows().all(|(low, high)| low + 1 == *high),
        Kind::Nabner => values.iter().sorted().tuple_windows().all(|(low, high)| low + 1 < *high),
        Kind::Greater => first > last,
        Kind::Lockout => {
            let is_outside = |value: &u32| !(first.min(last)..=first.max(last)).contains(value);
            first.abs_diff(last) >= number && inner().iter().all(is_outside)
        }
        Kind::Difference => first.abs_diff(last) == number,
        Kind::Ratio => is_ratio(number, first, last),
        Kind::X | Kind::V | Kind::LittleKiller => sum(values) == number,
        Kind::Quadruple => {
            let held = values.iter().counts();
            rule.numbers.iter().counts().iter().all(|(value, times)| held.get(value) >= Some(times))
        }
        Kind::Thermo => values.is_sorted_by(|low, high| low < high),
        Kind::SlowThermo => values.is_sorted(),
        Kind::Arrow => first == sum(&values[1..]),
        Kind::Pill => {
            let (digits, line) = values.split_at(number as usize);
            digits.iter().fold(0, |whole, digit| 10 * whole + digit) == sum(line)
        }
        Kind::DoubleArrow => first + last == sum(inner()),
        Kind::Palindrome => values.iter().eq(values.iter().rev()),
        Kind::Between => {
            inner().iter().all(|&value| first.min(last) < value && value < first.max(last))
        }
        Kind::Whispers => values.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) >= number),
        Kind::Entropic => cycles(&|value| (value - 1) / (side / 3)),
        Kind::Modular => cycles(&|value| value % 3),
        Kind::Zipper => {
            let pairs = (0..length / 2).map(|nth| values[nth] + values[length - 1 - nth]);
            pairs.chain((length % 2 == 1).then(|| values[length / 2])).all_equal()
        }
        Kind::Clone => values[..length / 2] == values[length / 2..],
        Kind::Sandwich => {
            let mut slices = values.split(|&value| value == 1 || value == side);
            slices.nth(1).map(sum) == Some(number)
        }
        Kind::XSum => sum(&values[..first as usize]) == number,
        Kind::Skyscraper => {
            let is_seen = |&nth: &usize| values[..nth].iter().all(|&nearer| nearer < values[nth]);
            (0..length).filter(is_seen).count() == number as usize
        }
        kind => unreachable!("{} depends on where its cells lie", kind.name()),
    }
}

fn is_ratio(ratio: u32, one: u32, other: u32) -> bool {
    one == ratio * other || other == ratio * one
}
