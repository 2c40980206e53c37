//! ISS's items that are a few numbers and some cells.

use itertools::Itertools;

use super::item::Item;
use super::setting::Setting;
use crate::format::read::error::ReadError;
use crate::grid::Spot;

/// The items that are one of our rules with the same arguments, each with the count of its numbers.
const ALIKE: [(&str, &str, usize); 12] = [
    ("Thermo", "thermo", 0),
    ("Renban", "renban", 0),
    ("Entropic", "entropic", 0),
    ("Between", "between", 0),
    ("Palindrome", "palindrome", 0),
    ("Zipper", "zipper", 0),
    ("Arrow", "arrow", 0),
    ("DoubleArrow", "double-arrow", 0),
    ("AllDifferent", "extra-region", 0),
    ("CountingCircles", "counting-circles", 0),
    ("Lockout", "lockout", 1),
    ("Lunchbox", "lunchbox", 1),
];
/// Bounds the expression that one item becomes.
const MOST_CELLS: usize = 256;
/// Among up to this many equal sums each two are compared, and among more only neighbours.
const ALL_PAIRS_UP_TO: usize = 8;

fn names(cells: &[Spot]) -> String {
    cells.iter().join(" ")
}

fn sum(cells: &[Spot]) -> String {
    cells.iter().join(" + ")
}

/// The number of cells whose values pass a test, such as `== 5`.
fn count(cells: &[Spot], test: &str) -> String {
    cells.iter().map(|cell| format!("({cell} {test})")).join(" + ")
}

/// One rule that needs all of these to be true, or none if there are none.
fn require(tests: impl IntoIterator<Item = String>, appearance: &str) -> Vec<String> {
    let all = tests.into_iter().join(" and ");
    Vec::from_iter((!all.is_empty()).then(|| format!("require {all} as {appearance}")))
}

/// The rules for such an item. Any item that comes here unknown is refused.
pub(super) fn rules(item: &Item, setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let (side, first) = (setting.side(), item.argument(0));
    let cells_from = |nth: usize| setting.cells(item, item.rest(nth));
    if item.arguments.len() > MOST_CELLS {
        return Err(item.refusal(&format!("has more than {MOST_CELLS} arguments")));
    } else if let Some(&(_, rule, numbers)) = ALIKE.iter().find(|(name, ..)| *name == item.name) {
        let numbers: Vec<u32> =
            (0..numbers).map(|nth| item.number(item.argument(nth))).try_collect()?;
        return Ok(vec![format!(
            "{rule} {} {}",
            numbers.iter().format(" "),
            names(&cells_from(numbers.len())?)
        )]);
    }
    Ok(match &*item.name {
        "WhiteDot" => on_edges("difference", item, &cells_from(0)?)?,
        "BlackDot" => on_edges("ratio", item, &cells_from(0)?)?,
        "GreaterThan" => on_edges("greater", item, &cells_from(0)?)?,
        "X" => on_edges("x", item, &cells_from(0)?)?,
        "V" => on_edges("v", item, &cells_from(0)?)?,
        "Whisper" => match first.parse::<u32>() {
            Ok(gap) => vec![format!("whispers {gap} {}", names(&cells_from(1)?))],
            Err(_) => vec![format!("whispers 5 {}", names(&cells_from(0)?))],
        },
        "Indexing" if ["R", "C"].contains(&first) => {
            vec![format!(
                "{}-indexer {}",
                if first == "R" { "row" } else { "column" },
                names(&cells_from(1)?)
            )]
        }
        "Quad" => {
            let (corner, values) =
                (setting.cell(item, first)?, item.numbers::<u32>(&item.rest(1).join("_"))?);
            vec![format!(
                "quadruple {} {}",
                values.iter().format(" "),
                names(&[(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| corner.moved(by)))
            )]
        }
        "Cage" => cage(item.number(first)?, &cells_from(1)?),
        "PillArrow" => pill(item.number(first)?, cells_from(1)?, side),
        "RegionSumLine" => region_sum(item, &cells_from(0)?, setting)?,
        "SumLine" => sum_line(item, setting)?,
        "Modular" => modular(item.number(first)?, &cells_from(1)?),
        "Sum" => weighted_sum(item, &cells_from(1)?)?,
        "EqualSum" => equal_sums(
            &item
                .arguments
                .split(|word| word == "-")
                .map(|it| setting.cells(item, it))
                .collect::<Result<Vec<_>, _>>()?,
        ),
        "SameValues" => same_values(item, &cells_from(1)?, side)?,
        "ContainAtLeast" | "ContainExact" => {
            let values =
                item.numbers::<u32>(first)?.into_iter().sorted().dedup_with_count().collect_vec();
            containing(&cells_from(1)?, &values, item.name == "ContainExact")
        }
        "LookAndSay" => {
            let digits: Option<Vec<u32>> = first.chars().map(|digit| digit.to_digit(10)).collect();
            let digits = digits
                .filter(|it| it.len() % 2 == 0)
                .ok_or_else(|| item.expected("pairs of digits", first))?;
            containing(
                &cells_from(1)?,
                &digits
                    .into_iter()
                    .tuples()
                    .map(|(times, value)| (times as usize, value))
                    .collect_vec(),
                true,
            )
        }
        "RellikCage" => rellik(item.number(first)?, &cells_from(1)?, side),
        "EqualityCage" => balanced(&cells_from(0)?, side),
        "CountDistinct" => {
            let (counter, cells) = (setting.cell(item, first)?, cells_from(1)?);
            let words =
                format!("\"{counter} is the number of different values in the rest of its area.\"");
            require([format!("{counter} == distinct({})", cells.iter().format(", "))], &words)
        }
        "ValueIndexing" => {
            let (value, distance, line) =
                (setting.cell(item, first)?, setting.cell(item, item.argument(1))?, cells_from(2)?);
            let words = "line \"The first value stands again as many cells after the second as the second says.\"";
            require([format!("{value} == ({},)[{distance} - 1]", line.iter().format(", "))], words)
        }
        _ => return Err(item.refusal("is none that satoku can state")),
    })
}

/// A clue between each two of the cells that share an edge, the earlier first.
fn on_edges(rule: &str, item: &Item, cells: &[Spot]) -> Result<Vec<String>, ReadError> {
    let share_an_edge = |(one, other): &(&Spot, &Spot)| {
        one.row.abs_diff(other.row) + one.column.abs_diff(other.column) == 1
    };
    let clues = cells
        .iter()
        .unique()
        .collect_vec()
        .into_iter()
        .tuple_combinations()
        .filter(share_an_edge)
        .map(|(one, other)| format!("{rule} {one} {other}"))
        .collect_vec();
    if clues.is_empty() { Err(item.refusal("takes cells that share an edge")) } else { Ok(clues) }
}

/// A cell that a cage names twice counts twice in its sum. A sum of 0 stands for none.
fn cage(total: u32, cells: &[Spot]) -> Vec<String> {
    match cells.iter().all_unique() {
        true => vec![format!("cage {total} {}", names(cells))],
        false => {
            let sum = (total > 0).then(|| format!("sum {total} {}", names(cells)));
            [format!("cage {}", cells.iter().unique().format(" "))].into_iter().chain(sum).collect()
        }
    }
}

/// ISS reads a pill's cells in reading order, and only the first may be above 9.
fn pill(digits: usize, mut cells: Vec<Spot>, side: usize) -> Vec<String> {
    let length = digits.min(cells.len());
    cells[..length].sort_unstable();
    let single_digits = cells
        .get(1..length)
        .filter(|_| side > 9)
        .map(|it| format!("candidates 1 2 3 4 5 6 7 8 9 {}", names(it)));
    [format!("pill {digits} {}", names(&cells))].into_iter().chain(single_digits).collect()
}

fn region_sum(item: &Item, cells: &[Spot], setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let labels = setting.item("Jigsaw").and_then(|jigsaw| jigsaw.arguments.last());
    match labels.map(|labels| labels.bytes().counts()) {
        None if !setting.has_boxes => Ok(Vec::new()),
        // ISS takes the cells in no region for one more, where our rule skips them.
        Some(sizes) if !setting.has_boxes && sizes.values().any(|&size| size != setting.side()) => {
            Err(item.refusal("needs every cell to be in a region"))
        }
        _ => Ok(vec![format!("region-sum {}", names(cells))]),
    }
}

/// Our loop ends on its first cell, where ISS's ends with a word.
fn sum_line(item: &Item, setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let (total, words): (u32, &[String]) = (item.number(item.argument(0))?, item.rest(1));
    let is_a_loop = words.last().is_some_and(|last| last == "LOOP");
    let mut cells = setting.cells(item, &words[..words.len() - usize::from(is_a_loop)])?;
    cells.extend(cells.first().copied().filter(|_| is_a_loop));
    match is_a_loop == (cells.len() > 3 && cells.first() == cells.last()) {
        true => Ok(vec![format!("sum-line {total} {}", names(&cells))]),
        false => Err(item
            .refusal("is a loop of under three cells, or ends on its first cell and is no loop")),
    }
}

fn modular(modulus: usize, line: &[Spot]) -> Vec<String> {
    if modulus == 3 {
        return vec![format!("modular {}", names(line))];
    }
    let near = line.iter().enumerate().flat_map(|(nth, cell)| {
        line[(nth + 1).saturating_sub(modulus.max(1))..nth]
            .iter()
            .map(move |earlier| (earlier, cell))
    });
    let words = format!(
        "line \"Any {modulus} cells in a row have different remainders on division by {modulus}.\""
    );
    require(near.map(|(a, b)| format!("{a} % {modulus} != {b} % {modulus}")), &words)
}

/// `12`, or with a factor for each cell `12_=_2_-1`.
fn weighted_sum(item: &Item, cells: &[Spot]) -> Result<Vec<String>, ReadError> {
    let Some((total, factors)) = item.argument(0).split_once("_=_") else {
        return Ok(vec![format!("sum {} {}", item.number::<u32>(item.argument(0))?, names(cells))]);
    };
    let (total, factors): (i32, Vec<i32>) = (item.number(total)?, item.numbers(factors)?);
    if factors.len() != cells.len() {
        return Err(item.refusal("takes a factor for each cell"));
    }
    Ok(vec![format!(
        "require {} == {total}",
        factors.iter().zip(cells).map(|(factor, cell)| format!("{factor} * {cell}")).format(" + ")
    )])
}

fn equal_sums(sets: &[Vec<Spot>]) -> Vec<String> {
    let compared = (0..sets.len())
        .tuple_combinations()
        .filter(|(one, other)| sets.len() <= ALL_PAIRS_UP_TO || one + 1 == *other);
    compared
        .map(|(one, other)| format!("require {} == {}", sum(&sets[one]), sum(&sets[other])))
        .collect()
}

/// The first argument says into how many sets the cells are cut.
fn same_values(item: &Item, cells: &[Spot], side: usize) -> Result<Vec<String>, ReadError> {
    let size = cells.len().checked_div(item.number(item.argument(0))?).filter(|&size| {
        size > 0
            && item.number(item.argument(0)) == Ok(cells.len() / size)
            && cells.len().is_multiple_of(size)
    });
    let sets = cells.chunks(size.ok_or_else(|| item.refusal("takes sets of one size"))?);
    let same = |(one, other): (&[Spot], &[Spot])| match one.len() {
        1 => vec![format!("clone {} {}", one[0], other[0])],
        _ => {
            let counts = (1..=side)
                .map(|value| format!("== {value}"))
                .map(|test| format!("{} == {}", count(one, &test), count(other, &test)));
            let words = format!(
                "\"The cells from {} hold the same values as those from {}, in any order.\"",
                one[0], other[0]
            );
            require(counts.chain([format!("{} == {}", sum(one), sum(other))]), &words)
        }
    };
    Ok(sets.tuple_windows().flat_map(same).collect())
}

/// Each value stands so many times in the cells, or at least that many.
fn containing(cells: &[Spot], values: &[(usize, u32)], is_exact: bool) -> Vec<String> {
    let (sign, bound) = if is_exact { ("==", "exactly") } else { (">=", "at least") };
    let listed = values.iter().map(|(times, value)| format!("{times} of {value}")).join(", ");
    let tests = values
        .iter()
        .map(|(times, value)| format!("{} {sign} {times}", count(cells, &format!("== {value}"))));
    require(tests, &format!("cage \"It holds {bound} {listed}.\""))
}

/// The values differ, and no one or more of them add up to the total.
fn rellik(total: usize, cells: &[Spot], side: usize) -> Vec<String> {
    let sets = (1..=side)
        .powerset()
        .filter(|set| (1..=cells.len()).contains(&set.len()) && set.iter().sum::<usize>() == total);
    let all = cells.iter().join(", ");
    let tests = sets.map(|set| {
        format!("({})", set.iter().map(|value| format!("{value} not in ({all})")).format(" or "))
    });
    [
        vec![format!("cage {}", names(cells))],
        require(
            tests,
            &format!("shading \"No one or more of the values in its cage add up to {total}.\""),
        ),
    ]
    .concat()
}

/// The values differ. Half of them are odd, half are low, and half are high.
fn balanced(cells: &[Spot], side: usize) -> Vec<String> {
    let tests = ["% 2 == 1".into(), format!("<= {}", side / 2), format!("> {}", side - side / 2)];
    let halves = tests.map(|test| format!("2 * ({}) == {}", count(cells, &test), cells.len()));
    [
        vec![format!("cage {}", names(cells))],
        require(
            halves,
            "shading \"Half of the values in its cage are odd, half are low, and half are high.\"",
        ),
    ]
    .concat()
}
