//! Whether a full grid keeps a rule, said as plainly as can be.

use itertools::Itertools;

use super::rule::{Binding, Body, KING_MOVES, KNIGHT_MOVES, Kind, Rule, pairs_apart};
use super::{Grid, Shape};

impl Grid {
    /// Whether a rule fits this full grid, and would be kept by it as a further rule of the puzzle.
    pub(crate) fn keeps(&self, rule: &Rule, puzzle: &Grid) -> bool {
        let Ok(meaning) = rule.check_fit(self.shape).and_then(|()| rule.meaning(self.shape)) else {
            return false;
        };
        let rules = meaning.as_deref().unwrap_or(std::slice::from_ref(rule));
        rules.iter().all(|rule| breach(rule, puzzle, self).is_none())
    }
}

/// A cell at which the full grid breaks one of the puzzle's rules.
pub(super) fn breach(rule: &Rule, puzzle: &Grid, full: &Grid) -> Option<usize> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let value = |cell: usize| u32::from(full.values()[cell]);
    let cells = rule.cells(shape);
    let in_a_set = || {
        let sets = rule.distinct_sets(shape, &puzzle.regions());
        sets.into_iter().find_map(|set| set.into_iter().duplicates_by(|&cell| value(cell)).next())
    };
    if let Some(body) = rule.body() {
        return general_breach(rule, body, puzzle, full);
    }
    if let Some(pairs) = Pairs::of(rule, puzzle) {
        let is_broken =
            |&&[one, other]: &&[usize; 2]| !(pairs.holds)([one, other], value(one), value(other));
        return pairs.cells.iter().find(is_broken).map(|&[one, _]| one);
    }
    match rule.kind {
        Kind::Candidates | Kind::Odd | Kind::Even => {
            cells.into_iter().find(|&cell| !keeps(rule, &[value(cell)], side as u32))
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

fn general_breach(rule: &Rule, body: &Body, puzzle: &Grid, full: &Grid) -> Option<usize> {
    let cells = rule.cells(puzzle.shape());
    let line = cells.iter().map(|&cell| full.values()[cell]);
    let holds = match body {
        Body::Expression(expression) => {
            let is_false = |at: &Binding| {
                matches!(
                    expression.value(&|it| full.values()[at.cell_of(it)].into()),
                    None | Some(0)
                )
            };
            let broken = rule.bindings(expression, puzzle.shape()).into_iter().find(is_false)?;
            return expression.variables().into_iter().map(|it| broken.cell_of(it)).min();
        }
        Body::Pattern(pattern) => pattern.matches(line),
        Body::Automaton(automaton) => automaton.accepts(line),
        Body::Either(parts) => {
            parts.iter().any(|part| part.iter().all(|it| breach(it, puzzle, full).is_none()))
        }
    };
    (!holds).then(|| cells.first().copied().unwrap_or(0))
}

/// Whether two cells may hold two values.
type PairTest = Box<dyn Fn([usize; 2], u32, u32) -> bool>;

/// A rule that says something about each of many pairs of cells.
struct Pairs {
    cells: Vec<[usize; 2]>,
    holds: PairTest,
}

impl Pairs {
    /// `None` for any other rule.
    fn of(rule: &Rule, puzzle: &Grid) -> Option<Self> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let across = |cells: Vec<[usize; 2]>, holds: fn(u32, u32) -> bool| Self {
            cells,
            holds: Box::new(move |_, one, other| holds(one, other)),
        };
        let lines = |first: usize| {
            (first..first + side).map(|it| shape.units().cells(it).to_vec()).collect()
        };
        let bare_edges = || puzzle.bare_edges(rule.kind);
        Some(match rule.kind {
            Kind::AntiKnight => across(pairs_apart(KNIGHT_MOVES, shape).collect(), |a, b| a != b),
            Kind::AntiKing => across(pairs_apart(KING_MOVES, shape).collect(), |a, b| a != b),
            Kind::NonConsecutive => across(bare_edges(), |a, b| a.abs_diff(b) != 1),
            Kind::NegativeXv => across(bare_edges(), |a, b| a + b != 5 && a + b != 10),
            Kind::NegativeRatio => {
                let ratios = puzzle.ratios();
                let holds = move |_, a, b| ratios.iter().all(|&ratio| !is_ratio(ratio, a, b));
                Self { cells: bare_edges(), holds: Box::new(holds) }
            }
            Kind::Minimum => across(rule.borders(shape), |own, other| own < other),
            Kind::Maximum => across(rule.borders(shape), |own, other| own > other),
            Kind::ColumnIndexer => Self::indexing(rule, shape, lines(0)),
            Kind::RowIndexer => Self::indexing(rule, shape, lines(side)),
            Kind::BoxIndexer => Self::indexing(rule, shape, puzzle.regions()),
            _ => return None,
        })
    }

    /// Each indexer with each other cell of its unit. It holds the other's place exactly if the other
    /// holds its place.
    fn indexing(rule: &Rule, shape: Shape, units: Vec<Vec<usize>>) -> Self {
        let (indexers, mut cells) = (rule.cells(shape), Vec::new());
        let mut places: Vec<u32> = vec![0; shape.cell_count()];
        for unit in &units {
            unit.iter().zip(1..).for_each(|(&cell, place)| places[cell] = place);
            for &own in indexers.iter().filter(|cell| unit.contains(cell)) {
                cells.extend(unit.iter().filter(|&&other| other != own).map(|&other| [own, other]));
            }
        }
        let holds =
            move |[own, other]: [usize; 2], a, b| (a == places[other]) == (b == places[own]);
        Self { cells, holds: Box::new(holds) }
    }
}

/// For a rule that is about the values of its own cells alone.
fn keeps(rule: &Rule, values: &[u32], side: u32) -> bool {
    let (number, length) = (rule.number(side as usize), values.len());
    let (first, last) = (values[0], values[length - 1]);
    let sum = |values: &[u32]| values.iter().sum::<u32>();
    let inner = || &values[1..length - 1];
    let differ = || (1..length).all(|nth| !values[..nth].contains(&values[nth]));
    let cycles = |class: &dyn Fn(u32) -> u32| {
        let differ =
            |run: &[u32]| run.iter().tuple_combinations().all(|(&a, &b)| class(a) != class(b));
        values.windows(length.min(3)).all(differ)
    };
    match rule.kind {
        Kind::Candidates => values.iter().all(|value| rule.numbers.contains(value)),
        Kind::Odd => values.iter().all(|value| value % 2 == 1),
        Kind::Even => values.iter().all(|value| value % 2 == 0),
        Kind::ExtraRegion => differ(),
        Kind::Cage => differ() && rule.numbers.iter().all(|&total| total == sum(values)),
        Kind::Renban => values.iter().sorted().tuple_windows().all(|(low, high)| low + 1 == *high),
        Kind::Lockout => {
            let is_outside = |value: &u32| !(first.min(last)..=first.max(last)).contains(value);
            first.abs_diff(last) >= number && inner().iter().all(is_outside)
        }
        Kind::X | Kind::V | Kind::LittleKiller => sum(values) == number,
        Kind::Quadruple => {
            let times = |list: &[u32], value: &u32| list.iter().filter(|&it| it == value).count();
            rule.numbers.iter().all(|value| times(values, value) >= times(&rule.numbers, value))
        }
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
        kind => unreachable!("{} is checked in another way", kind.name()),
    }
}

fn is_ratio(ratio: u32, one: u32, other: u32) -> bool {
    one == ratio * other || other == ratio * one
}
