//! Solo's game ids with diagonals (`3x3x:`), jigsaw regions (`9j:`) or cages (`3x3k:`).
//!
//! After the givens come the regions' walls, then the cages' walls and their sums.

use itertools::{Itertools, iproduct};

use super::patches::{cage, patches, regions, with_rules};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::game_id::parts_of_solo;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::Line;
use crate::grid::{Grid, Kind, Rule, Shape};

pub(super) fn read(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    let (shape, flags, body) = parts_of_solo(line)?;
    let flags = &flags[..flags.find(|flag| !"jxk".contains(flag)).unwrap_or(flags.len())];
    (!flags.is_empty()).then(|| {
        let damaged = Cause::Expected("the givens, walls and sums of a Solo game");
        let (grid, rules) =
            game(shape, flags, body).ok_or_else(|| line.place_of(body).error(damaged))?;
        let grid =
            with_rules(grid, rules).map_err(|error| line.place_of(body).error(error.into()))?;
        Ok(Reading::plain(grid, Format::Line, line.number))
    })
}

fn game(shape: Shape, flags: &str, body: &str) -> Option<(Grid, Vec<Rule>)> {
    let mut parts = body.split(',');
    let givens: Vec<u8> = numbers(parts.next()?, shape)?
        .into_iter()
        .map(|given| given.try_into().ok())
        .collect::<Option<_>>()?;
    let mut rules = Vec::from_iter(flags.contains('x').then(|| Rule::whole(Kind::Diagonal)));
    if flags.contains('j') {
        let walled = walled(parts.next()?, shape)?;
        let label = |cell: usize| walled.iter().position(|region| region.contains(&cell));
        rules.push(regions(&(0..shape.cell_count()).map(label).collect_vec()));
    }
    if flags.contains('k') {
        let (cages, sums) = (walled(parts.next()?, shape)?, numbers(parts.next()?, shape)?);
        for cells in cages {
            let sum =
                cells.iter().map(|&cell| sums[cell]).filter(|&sum| sum > 0).exactly_one().ok()?;
            rules.push(cage(sum, &cells, shape));
        }
    }
    Grid::from_values(shape, &givens).zip(Some(rules)).filter(|_| parts.next().is_none())
}

/// A number for each cell. A letter stands for 1 to 26 zeros, and `_` parts two numbers.
fn numbers(text: &str, shape: Shape) -> Option<Vec<u32>> {
    let mut numbers: Vec<u32> = Vec::new();
    let runs =
        text.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    for run in runs.take(4 * shape.cell_count()) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.extend((b'a'..=letter).map(|_| 0)),
            _ => numbers.push(str::from_utf8(run).ok()?.parse().ok()?),
        }
    }
    (numbers.len() == shape.cell_count()).then_some(numbers)
}

/// The edges go along each row, and then down each column. A letter counts the open ones before a
/// wall, and `_` is none; `z` is 25 with no wall. One more wall ends the list.
fn walled(text: &str, shape: Shape) -> Option<Vec<Vec<usize>>> {
    let side = shape.side();
    let mut is_open: Vec<bool> = Vec::new();
    for sign in text.bytes().take(2 * shape.cell_count() + 1) {
        let run = b"_abcdefghijklmnopqrstuvwxyz".iter().position(|&known| known == sign)?;
        is_open
            .extend(std::iter::repeat_n(true, run.min(25)).chain((sign != b'z').then_some(false)));
    }
    let lines = || iproduct!(0..side, 1..side);
    let across = lines().map(|(row, column)| [row * side + column - 1, row * side + column]);
    let down = lines().map(|(column, row)| [(row - 1) * side + column, row * side + column]);
    let joins =
        across.chain(down).zip(&is_open).filter(|(_, is_open)| **is_open).map(|(edge, _)| edge);
    (is_open.len() == 2 * side * (side - 1) + 1).then(|| patches(shape, joins))
}
