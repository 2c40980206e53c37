//! Pencil marks: a symbol for each value of each cell, or a forum's grid of candidates.

use super::super::Context;
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Kind, Line, is_bar};
use crate::grid::{Grid, MAX_SIDE, SYMBOLS, Shape, ValueSet};

/// In a smaller grid the line could be a row, so `--from` must say that it is marks.
const LEAST_SIDE: usize = 4;

/// Each slot holds its own value or a blank, which no ordinary puzzle of that length does.
pub(super) fn line(line: &Line, request: &Request) -> Option<Result<Reading, ReadError>> {
    let word = line.content().split([' ', '\t', ',', ';']).max_by_key(|word| word.len())?;
    let is_stated = request.options.format == Some(Format::Marks);
    let least = if is_stated { 1 } else { LEAST_SIDE };
    let side = (least..=MAX_SIDE).find(|side| side.pow(3) == word.len())?;
    let slots = || word.bytes().zip(SYMBOLS[1..=side].iter().cycle());
    let is_mark = |(found, own): &(u8, &u8)| found.eq_ignore_ascii_case(own);
    let is_stray = |slot: &(u8, &u8)| !is_mark(slot) && !b".0_-".contains(&slot.0);
    let (marks, strays) = (slots().filter(is_mark).count(), slots().filter(is_stray).count());
    if !is_stated && (marks < side * side || 10 * strays > marks || !request.allows(Format::Line)) {
        return None;
    }
    if let Some(at) = slots().position(|slot| is_stray(&slot)) {
        let (expected, found) = (char::from(SYMBOLS[1 + at % side]), word[at..].chars().next()?);
        let cause = Cause::Unexpected {
            expected: format!("the mark {expected} or a dot"),
            found: format!("`{found}`"),
        };
        return Some(Err(line.place_of(&word[at..]).error(cause)));
    }
    let marked = |slots: &[u8]| {
        (1..)
            .zip(slots)
            .filter(|(_, slot)| !b".0_-".contains(slot))
            .map(|(value, _)| value)
            .collect()
    };
    Some(Ok(reading(word.as_bytes().chunks(side).map(marked).collect(), line, request)))
}

/// N rows of N lists such as `2679`, within any frame, for a grid from 4x4 to 9x9.
pub(super) fn grid(context: &mut Context<'_>, first: &Line) -> Option<Result<Reading, ReadError>> {
    let Context { lines, request, .. } = context;
    let (mut cells, mut span) = (row(first)?, 1);
    let side = cells.len();
    if !request.allows(Format::Marks)
        || request.options.shape.is_some_and(|shape| shape.side() != side)
    {
        return None;
    }
    while cells.len() < side * side {
        let is_filled = |(_, line): &(usize, Line)| !line.is_empty() || row(line).is_some();
        let (at, line) = (span..).zip(lines.from(span)).find(is_filled)?;
        span = at + 1;
        if !matches!(line.kind(), Kind::Divider(_)) {
            cells.extend(row(&line).filter(|row| row.len() == side)?);
        }
    }
    // In an ordinary grid `_` is a blank, and a list of two values is a slip.
    let count = |test: fn(usize) -> bool| cells.iter().filter(|values| test(values.len())).count();
    let is_marks = request.options.format.is_some() || count(|it| it > 1) > count(|it| it == 0);
    is_marks.then(|| Ok(reading(cells, first, request).spanning(span)))
}

/// A post flags the cells of a pattern with signs such as `*`, and writes `_` for a cell with no candidate.
fn row(line: &Line) -> Option<Vec<ValueSet>> {
    const FLAGS: [char; 5] = ['*', '#', '_', '^', '@'];
    let values = |word: &str| {
        let list = word.trim_matches(FLAGS);
        let is_list = list.bytes().all(|digit| matches!(digit, b'1'..=b'9'))
            && list.bytes().is_sorted_by(|a, b| a < b);
        is_list.then(|| list.bytes().map(|digit| digit - b'0').collect())
    };
    let row_in = |text: &str| {
        let words = text.split(|sign: char| sign.is_whitespace() || is_bar(sign) || sign == ',');
        let lists = words.filter(|word| *word == "_" || !word.trim_matches(FLAGS).is_empty());
        let row: Vec<ValueSet> = lists.take(10).map(values).collect::<Option<_>>()?;
        let fits = |values: &ValueSet| (*values - ValueSet::all(row.len())).is_empty();
        ((LEAST_SIDE..=9).contains(&row.len()) && row.iter().all(fits)).then_some(row)
    };
    // A `#` may be a flag, so the longer reading is the row.
    [&line.text, line.content()].into_iter().filter_map(row_in).max_by_key(Vec::len)
}

/// A cell's only candidate is its given.
fn reading(cells: Vec<ValueSet>, line: &Line, request: &Request) -> Reading {
    let side = cells.len().isqrt();
    let shape = request.options.shape.filter(|shape| shape.side() == side);
    let mut grid = Grid::empty(shape.or(Shape::squarest(side).ok()).expect("the side is in range"));
    for (cell, values) in cells.into_iter().enumerate() {
        match values.single() {
            Some(given) => grid.set_at(cell, given),
            None => grid.confine(cell, values),
        }
    }
    Reading::plain(grid, Format::Marks, line.number)
}
