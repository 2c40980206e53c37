//! One-line forms of other programs: Solo's game ids, and the lines of HoDoKu's library.

use crate::format::read::error::ReadError;
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::text::Line;
use crate::grid::Shape;

/// The block shape, flags and body of Solo's `3x3k:…` or `9j:…`, alone or at the end of a link.
pub(super) fn parts_of_solo(line: &Line) -> Option<(Shape, &str, &str)> {
    let text = line.content().trim();
    let id = text.split_once("solo.html#").map_or(text, |(_, id)| id);
    let (parameters, body) = id.split_once(':').or_else(|| id.split_once("%3A"))?;
    let (rows, rest) = parameters.split_at(parameters.find(|sign: char| !sign.is_ascii_digit())?);
    let is_id = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    let rows: usize = rows.parse().ok().filter(|_| !body.is_empty() && body.bytes().all(is_id))?;
    if rest.starts_with('j') {
        return Some((Shape::squarest(rows).ok()?, rest, body));
    }
    let rest = rest.strip_prefix('x')?;
    let flags = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
    Some((Shape::new(rows, rest[..rest.len() - flags.len()].parse().ok()?).ok()?, flags, body))
}

/// Solo's `3x3:b1d9_2…`: the block shape, then the givens. A letter stands for 1 to 26 blanks, and
/// `_` parts two numbers.
pub(super) fn solo(line: &Line) -> Option<Result<(Vec<Entry>, Shape), ReadError>> {
    let (shape, _, cells) = parts_of_solo(line)?;
    if cells.len() == shape.cell_count() && cells.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }

    let mut entries: Vec<Entry> = Vec::new();
    let runs =
        cells.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit());
    let mut place = line.place_of(cells);
    for run in runs.take(4 * shape.cell_count()) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => {
                entries.extend((b'a'..=letter).map(|_| Entry { glyph: Glyph::Blank('.'), place }))
            }
            _ => match Entry::of_word(&String::from_utf8_lossy(run), place) {
                Ok(entry) => entries.push(entry),
                Err(error) => return Some(Err(error)),
            },
        }
        place = place.after(run.len());
    }
    Some(Ok((entries, shape)))
}

/// HoDoKu puts a `+` before each value that was placed since the start. Drops those, where they
/// cannot be blanks.
pub(super) fn without_hodoku_marks(entries: Vec<Entry>, line: &Line) -> Vec<Entry> {
    let is_sign = |entry: &Entry| entry.glyph == Glyph::Blank('+');
    let signs = entries.iter().filter(|entry| is_sign(entry)).count();
    let has_other_blanks = entries.iter().any(|entry| entry.glyph.looks_blank() && !is_sign(entry));
    let marks_a_value =
        |pair: &[Entry]| !is_sign(&pair[0]) || matches!(pair[1].glyph, Glyph::Number(1..));
    let is_library_line = line
        .content()
        .trim_start()
        .strip_prefix(':')
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    let has_signs = entries.len() - signs == Shape::CLASSIC.cell_count()
        && entries.windows(2).all(marks_a_value)
        && !entries.last().is_some_and(is_sign);
    let is_hodoku = is_library_line || (has_signs && (has_other_blanks || line.text.contains(':')));
    if is_hodoku { entries.into_iter().filter(|entry| !is_sign(entry)).collect() } else { entries }
}
