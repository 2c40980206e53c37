//! Regions and cages as a grid of letters, below the word `regions` or `cages`.

use itertools::Itertools;

use super::patches::{cage, patches, regions};
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::misreading::is_map_of_regions;
use crate::format::read::text::{Kind, Line, Lines, is_bar};
use crate::grid::{EDGES, Rule, Shape, pairs_apart};

pub(super) const ROW: &str = "a row of letters, with a dot for none";

/// Some rules, and how many lines are then used up.
pub(super) type Taken = (Vec<Rule>, usize);

/// The letters of a row. A dot is a cell in no region or cage.
pub(super) fn row(line: &Line) -> Option<Vec<Option<char>>> {
    let signs = line
        .content()
        .chars()
        .filter(|&sign| !sign.is_whitespace() && !is_bar(sign) && sign != ',');
    let label = |sign: char| {
        (sign.is_alphanumeric() || sign == '.').then_some((sign != '.').then_some(sign))
    };
    signs.map(label).collect()
}

/// The next line that is neither empty nor a border.
pub(super) fn next_row(lines: &mut Lines<'_>, mut at: usize) -> Option<(usize, Line)> {
    loop {
        match lines.peek_filled(at)? {
            (border, line) if matches!(line.kind(), Kind::Divider(_)) => at = border + 1,
            found => return Some(found),
        }
    }
}

fn labels(
    lines: &mut Lines<'_>,
    mut at: usize,
    side: usize,
) -> Result<(Vec<Option<char>>, usize), ReadError> {
    let mut labels: Vec<Option<char>> = Vec::new();
    for rows in 0..side {
        let (ahead, line) =
            next_row(lines, at).ok_or_else(|| lines.end().error(Cause::CutOff { rows, side }))?;
        let row = row(&line).ok_or_else(|| line.start().error(Cause::Expected(ROW)))?;
        if row.len() != side {
            return Err(line.start().error(Cause::RowWidth { expected: side, found: row.len() }));
        }
        labels.extend(row);
        at = ahead + 1;
    }
    Ok((labels, at))
}

/// Cells with the same letter are a region, wherever they lie.
pub(super) fn of_regions(
    lines: &mut Lines<'_>,
    at: usize,
    shape: Shape,
) -> Result<Taken, ReadError> {
    labels(lines, at, shape.side()).map(|(labels, at)| (vec![regions(&labels)], at))
}

/// The regions of a map that stands below its grid with no heading, in rows or on one line.
pub(super) fn of_bare_map(lines: &mut Lines<'_>, at: usize, shape: Shape) -> Option<Taken> {
    // Equal neighbours in the first row tell a map from the next puzzle, without waiting for more.
    let first = row(&lines.peek(at)?)?;
    let is_label = |label: &Option<char>| label.is_some_and(|label| label != '0');
    first.windows(2).find(|pair| pair[0] == pair[1] && is_label(&pair[0]))?;
    let (labels, end) = match first.len() == shape.cell_count() {
        true => (first, at + 1),
        false => labels(lines, at, shape.side()).ok()?,
    };
    is_map_of_regions(&labels, shape.side()).then(|| (vec![regions(&labels)], end))
}

/// Neighbours with the same letter are a cage. Lines that start with `sums` follow, with a number
/// for each cage in the order of their first cells.
pub(super) fn of_cages(lines: &mut Lines<'_>, at: usize, shape: Shape) -> Result<Taken, ReadError> {
    let (labels, mut at) = labels(lines, at, shape.side())?;
    let joins = pairs_apart(EDGES, shape).filter(|&[one, other]| labels[one] == labels[other]);
    let cages =
        patches(shape, joins).into_iter().filter(|cells| labels[cells[0]].is_some()).collect_vec();
    let mut sums: Vec<u32> = Vec::new();
    let mut end = lines.end();
    while let Some((ahead, line)) = next_row(lines, at) {
        let mut words = Rule::words(line.content());
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("sums")) {
            break;
        }
        for word in words {
            sums.push(word.parse().or(Err(
                line.place_of(word).error(Cause::Expected("a cage's sum, or 0 for none")),
            ))?);
        }
        (at, end) = (ahead + 1, line.end());
    }
    if sums.len() != cages.len() {
        let expected = format!("`sums` and a number for each of the {} cages", cages.len());
        return Err(end.error(Cause::Unexpected { expected, found: sums.len().to_string() }));
    }
    Ok((cages.iter().zip(sums).map(|(cells, sum)| cage(sum, cells, shape)).collect(), at))
}
