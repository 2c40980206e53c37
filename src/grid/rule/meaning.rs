//! The named rules that the general ones can say. Each is a row here, and has no plain check and no
//! primitives of its own.

use itertools::{Itertools, iproduct};

use super::automaton::Automaton;
use super::{Body, Kind, Rule, RuleError, Spot, grammar};
use crate::grid::{Shape, ValueSet};

impl Rule {
    /// The rules that it stands for, or `None` if it stands for itself. It must fit the shape.
    pub(in crate::grid) fn meaning(&self, shape: Shape) -> Result<Option<Vec<Rule>>, RuleError> {
        let (side, number) = (shape.side(), self.number(shape.side()));
        let cells = self.cells(shape).into_iter().map(|cell| Spot::of(cell, shape)).collect_vec();
        let on_cells = |kind: Kind, text: &str| {
            Ok(Self::general(kind, text, Body::Expression(grammar::parse(text, 2)?), cells.clone()))
        };
        let along = |text: &str| on_cells(Kind::Along, text).map(|rule| vec![rule]);
        let require = |text: String| Ok(vec![format!("require {text}").parse()?]);
        let differ = || Self::new(Kind::ExtraRegion, [], cells.clone());
        let rules: Result<Vec<Rule>, RuleError> = match self.kind {
            Kind::Thermo => along("a < b"),
            Kind::SlowThermo => along("a <= b"),
            Kind::Greater => along("a > b"),
            Kind::Whispers => along(&format!("abs(a - b) >= {number}")),
            Kind::Difference => along(&format!("abs(a - b) == {number}")),
            Kind::Ratio => along(&format!("max(a, b) == {number} * min(a, b)")),
            Kind::Nabner => Ok(vec![differ(), on_cells(Kind::Among, "abs(a - b) > 1")?]),
            Kind::Given => Ok(vec![Self::new(Kind::Candidates, [number], cells.clone())]),
            Kind::Sum => require(format!("{} == {number}", cells.iter().join(" + "))),
            Kind::Product => Ok(vec![reading(cells.clone(), dividing(number, side))]),
            Kind::FullRank => require(self.ranking(Ties::Forbidden, shape)),
            Kind::NumberedRoom => {
                require(format!("({},)[{} - 1] == {number}", cells.iter().join(", "), cells[0]))
            }
            Kind::HiddenSkyscraper => {
                let first_fall = cells
                    .iter()
                    .tuple_windows()
                    .map(|(a, b)| format!("{b} == {number} if {a} > {b} else "));
                require(format!("{}{} == 0", first_fall.format(""), cells[0]))
            }
            Kind::Lunchbox => {
                fillings(&cells, number).parse().map(|fillings| vec![differ(), fillings])
            }
            Kind::SumLine => {
                Ok(vec![stretches(cells.clone(), self.is_a_loop(), number as u16, side)])
            }
            Kind::CountingCircles => require(counting(&cells, side)),
            Kind::GlobalEntropy => {
                let mut thirds = ["r1c1", "r1c2", "r2c1", "r2c2"]
                    .into_iter()
                    .map(|cell| format!("({cell} - 1) // {}", side / 3));
                format!("everywhere distinct({}) == 3", thirds.join(", "))
                    .parse()
                    .map(|rule| vec![rule])
            }
            Kind::Either => {
                let Some(Body::Either(parts)) = self.body() else { return Ok(None) };
                let meaning =
                    |rule: &Rule| Ok(rule.meaning(shape)?.unwrap_or_else(|| vec![rule.clone()]));
                let parts =
                    parts.iter().map(|part| part.iter().map(meaning).flatten_ok().collect());
                parts.collect::<Result<_, RuleError>>().map(|parts| vec![Self::either(parts)])
            }
            _ => return Ok(None),
        };
        rules.map(Some).map_err(|error| {
            RuleError::new(0, format!("this `{}` is too large: {error}", self.kind))
        })
    }

    /// Whether its line goes round, and ends on the cell where it began.
    pub(crate) fn is_a_loop(&self) -> bool {
        self.spots.len() > 3 && self.spots.first() == self.spots.last()
    }

    /// The expression for a `full-rank` clue.
    ///
    /// One line from each side of the grid starts with each value. So ranks 1 to 4 start with 1, 5 to 8 with
    /// 2, and so on, and the rest of the rank says how many of the other three such lines are lower.
    pub(crate) fn ranking(&self, ties: Ties, shape: Shape) -> String {
        let line = |clue: Spot| {
            Self::new(self.kind, [], [clue])
                .cells(shape)
                .into_iter()
                .map(|it| Spot::of(it, shape))
                .collect_vec()
        };
        let (own, rank) = (line(self.spots[0]), self.numbers[0] - 1);
        let first = rank / 4 + 1;
        // The line from a clue, as its first cell and the result of comparing it with the own line.
        let compared = |&clue: &Spot, [if_lower, if_higher, if_tied]: [u8; 3]| {
            let other = line(clue);
            let steps = other.iter().zip(&own).skip(1).filter(|(a, b)| a != b).map(|(a, b)| {
                format!("{if_lower} if {a} < {b} else {if_higher} if {a} > {b} else ")
            });
            (other[0], format!("({}{if_tied})", steps.format("")))
        };
        let other_sides =
            margins(shape).into_iter().filter(|clues| !clues.contains(&self.spots[0]));
        let may_tie = ties == Ties::Allowed;
        // The lowest and the highest are held to each other line by itself, which a search finds easier.
        let each = |results: [u8; 3]| {
            let lines = other_sides.clone().flatten().map(|clue| compared(&clue, results));
            lines.map(|(start, suits)| format!("({start} != {first} or {suits})")).join(" and ")
        };
        let order = match rank % 4 {
            0 => each([0, 1, may_tie.into()]),
            3 => each([1, 0, 0]),
            lower => {
                // Where ties are forbidden, one counts for more lines than there are.
                let is_lower = |clue: &Spot| {
                    let (start, count) = compared(clue, [1, 0, if may_tie { 0 } else { 4 }]);
                    format!("{count} if {start} == {first} else ")
                };
                let mut sides = other_sides
                    .map(|clues| format!("({}4)", clues.iter().map(is_lower).format("")));
                format!("{} == {lower}", sides.join(" + "))
            }
        };
        format!("{} == {first} and {order}", own[0])
    }
}

fn reading(line: Vec<Spot>, automaton: Automaton) -> Rule {
    Rule::general(Kind::Automaton, &automaton.to_string(), Body::Automaton(automaton), line)
}

/// Its state is what is left of the product when that is divided by the values so far.
fn dividing(product: u32, side: usize) -> Automaton {
    let (mut quotients, mut automaton) = (vec![product], Automaton::default());
    let mut state: usize = 0;
    while let Some(&left) = quotients.get(state) {
        for value in (1..=side as u8).filter(|&value| left.is_multiple_of(value.into())) {
            let quotient = left / u32::from(value);
            let known = quotients.iter().position(|&it| it == quotient);
            let to = known.unwrap_or(quotients.len());
            quotients.extend(known.is_none().then_some(quotient));
            automaton.transitions.push((state as u16, ValueSet::only(value), to as u16));
        }
        state += 1;
    }
    // If no values can make the product, the accepting state is one that is never reached.
    automaton
        .accepting
        .insert(quotients.iter().position(|&left| left == 1).unwrap_or(state) as u16);
    automaton
}

/// The expression for counting circles: a value is in none of them, or in that many.
///
/// A value is in a row or a column once at most, so the expression counts those that have it in a circle.
/// It also says that the values in use add up to the number of circles. That follows, but a search would be
/// slow to see it.
fn counting(circles: &[Spot], side: usize) -> String {
    let is_among =
        |value: usize, cells: &[Spot]| format!("({value} in ({},))", cells.iter().join(", "));
    let grouped = |line_of: fn(&Spot) -> u8| {
        let lines = circles.iter().copied().sorted_by_key(line_of).chunk_by(line_of);
        lines.into_iter().map(|(_, cells)| cells.collect_vec()).collect_vec()
    };
    let counts = iproduct!([grouped(|it| it.row), grouped(|it| it.column)], 1..=side).map(
        |(lines, value)| {
            format!(
                "{} in (0, {value})",
                lines.iter().map(|cells| is_among(value, cells)).format(" + ")
            )
        },
    );
    let in_use = (1..=side).map(|value| format!("{value} * {}", is_among(value, circles)));
    format!("{} and {} == {}", counts.format(" and "), in_use.format(" + "), circles.len())
}

/// Whether a ranked line may be the same number as another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ties {
    Forbidden,
    Allowed,
}

/// The places for clues above the grid, below it, to its left and to its right.
pub(crate) fn margins(shape: Shape) -> [Vec<Spot>; 4] {
    let last = shape.side() as u8;
    let across = |row: u8| (1..=last).map(|column| Spot { row, column }).collect();
    let down = |column: u8| (1..=last).map(|row| Spot { row, column }).collect();
    [across(0), across(last + 1), down(0), down(last + 1)]
}

/// An `either` with a part for each place of a lunchbox's lowest value and each of its highest.
fn fillings(line: &[Spot], total: u32) -> String {
    let part = |ends: Vec<usize>| {
        let (low, high) = (line[ends[0]], line[ends[1]]);
        let filling = &line[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])];
        let others = line
            .iter()
            .filter(|cell| ![low, high].contains(cell))
            .map(|cell| format!(" and {low} < {cell} < {high}"));
        let sum = filling.iter().map(|cell| format!("{cell} + ")).join("");
        // A filling has different values above the lowest, so it cannot be long if its sum is small.
        let (length, least): (usize, u32) = (filling.len(), (2..).take(filling.len()).sum());
        (least <= total && (length > 0 || total == 0))
            .then(|| format!("require {low} < {high}{} and {sum}0 == {total}", others.format("")))
    };
    let parts = (0..line.len())
        .permutations(2)
        .filter_map(part)
        .pad_using(1, |_| format!("require {} == 0", line[0]));
    format!("either; {}; end", parts.format("; or; "))
}

/// A sum line. Its state is how much of a stretch has been added up. A loop may start within a stretch, so its state
/// also remembers how far in that was.
fn stretches(mut line: Vec<Spot>, is_a_loop: bool, total: u16, side: usize) -> Rule {
    line.truncate(line.len() - usize::from(is_a_loop));
    let state = |start: u16, so_far: u16| 1 + start * total + so_far;
    let mut automaton = Automaton::default();
    for (start, so_far, value) in
        iproduct!(0..if is_a_loop { total } else { 1 }, 0..total, 1..=side as u8)
    {
        let sum = so_far + u16::from(value);
        let sources =
            [Some(state(start, so_far)), (so_far == start).then_some(0)].into_iter().flatten();
        let transitions =
            sources.map(|from| (from, ValueSet::only(value), state(start, sum % total)));
        automaton.transitions.extend(transitions.filter(|_| sum <= total));
        automaton.accepting.insert(state(start, start));
    }
    reading(line, automaton)
}
