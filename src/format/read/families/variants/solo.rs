//! Solo's game ids: plain (`3x3:`), or with diagonals (`3x3x:`), jigsaw regions (`9j:`) or cages (`3x3k:`).
//!
//! After the givens come the regions' walls, then the cages' walls and their sums.

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use super::patches::{cage, patches, regions, with_rules};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::line;
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::Line;
use crate::grid::{Kind, Rule, Shape};

pub(super) fn read(line: &Line, request: &Request) -> Option<Result<Reading, ReadError>> {
    let text = line.content().trim();
    let id = text.split_once("solo.html#").map_or(text, |(_, id)| id);
    let (place, id) = (line.place_of(id), percent_decode_str(id).decode_utf8().ok()?);
    let (shape, flags, body) = parts_of(&id)?;
    // So many digits are the cells of an ordinary line, after its block shape.
    let is_spelled_out =
        body.len() == shape.cell_count() && body.bytes().all(|it| it.is_ascii_digit());
    if flags.is_empty() && (is_spelled_out || !request.allows(Format::Line)) {
        return None;
    }
    let place = place.after(id.len() - body.len());
    let damaged = || place.error(Cause::Expected("the givens, walls and sums of a Solo game"));
    let entry = |given: u32| {
        let glyph = if given == 0 { Glyph::Absent } else { Glyph::Number(given.try_into().ok()?) };
        Some(Entry { glyph, place })
    };
    let mut parts = body.split(',');
    let givens = parts.next().and_then(|givens| numbers(givens, shape));
    let entries: Option<Vec<Entry>> = givens.and_then(|it| it.into_iter().map(entry).collect());
    Some(entries.zip(rules(shape, flags, parts)).ok_or_else(damaged).and_then(
        |(entries, rules)| {
            let shape = request.options.shape.filter(|_| flags.is_empty()).unwrap_or(shape);
            let mut reading = line::of_entries(&entries, Some(shape), place, request, None)?;
            reading.record.grid = with_rules(reading.record.grid, rules)
                .map_err(|error| place.error(error.into()))?;
            Ok(reading)
        },
    ))
}

/// The block shape, the flags that stand for rules, and the body.
fn parts_of(id: &str) -> Option<(Shape, &str, &str)> {
    let (parameters, body) = id.split_once(':')?;
    let (rows, rest) = parameters.split_at(parameters.find(|sign: char| !sign.is_ascii_digit())?);
    let is_id = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    let rows: usize = rows.parse().ok().filter(|_| !body.is_empty() && body.bytes().all(is_id))?;
    let (shape, flags) = match rest.strip_prefix('x') {
        Some(rest) => {
            let flags = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
            (Shape::new(rows, rest[..rest.len() - flags.len()].parse().ok()?), flags)
        }
        None => (Shape::squarest(rows), rest.starts_with('j').then_some(rest)?),
    };
    let end = flags.find(|flag| !"jxk".contains(flag)).unwrap_or(flags.len());
    Some((shape.ok()?, &flags[..end], body))
}

/// The rules of the flags, which must use up the parts that follow the givens.
fn rules<'a>(
    shape: Shape,
    flags: &str,
    mut parts: impl Iterator<Item = &'a str>,
) -> Option<Vec<Rule>> {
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
    parts.next().is_none().then_some(rules)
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
