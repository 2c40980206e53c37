//! A puzzle on one line, perhaps among an id, a rating, a solution or a comment.

use super::entry::{Entry, Glyph, not_a_cell};
use super::error::{Place, ReadError};
use super::kind::{self, PENCIL_MARKS};
use super::lines::Line;
use super::row::{Cut, Row, is_bar};
use super::{Draft, spreadsheet};
use crate::format::Format;
use crate::grid::{Grid, MAX_SIDE, Shape};

/// Which grid is wanted where a line has both a puzzle and its solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Puzzle,
    Solution,
}

/// The bulk case: 81 digits and blanks of one kind. Written without branches, so it vectorises.
#[inline(always)]
pub(super) fn classic(line: &[u8; 81]) -> Option<Grid> {
    let mut values: [u8; 81] = [0; 81];
    let (mut dots, mut zeros, mut others): (u8, u8, u8) = (0, 0, 0);
    for (value, &byte) in values.iter_mut().zip(line) {
        *value = byte.saturating_sub(b'0');
        dots |= u8::from(byte == b'.');
        zeros |= u8::from(byte == b'0');
        others |= u8::from(byte != b'.') & u8::from(byte.wrapping_sub(b'0') > 9);
    }
    (others | dots & zeros == 0).then(|| Grid::classic(values))
}

/// Whether a line has too many cells to be a row, so that it can only be a one-line puzzle.
pub(super) fn is_too_long_for_a_row(line: &Line) -> bool {
    words(line).iter().any(|word| kind::looks_like_a_puzzle(word))
        || spread_out(line).is_some_and(|cells| cells.len() > MAX_SIDE && is_square(cells.len()))
}

pub(super) fn read(line: &Line, stated: Option<Shape>, wanted: Wanted) -> Result<Draft, ReadError> {
    let entries = match spread_out(line) {
        Some(entries) => entries,
        None => characters(line, choose_word(line, wanted)?)?,
    };
    draft(entries, stated, line.start())
}

/// Makes a draft of the entries of a puzzle that is written at `place`, if they number N*N.
pub(super) fn draft(
    entries: Vec<Entry>,
    stated: Option<Shape>,
    place: Place,
) -> Result<Draft, ReadError> {
    let (count, last) = (entries.len(), entries.last().map_or(place, |entry| entry.place));
    if kind::is_pencil_line(entries.iter().map(|entry| entry.glyph)) {
        return Err(place.error(PENCIL_MARKS));
    }
    let root = count.isqrt();
    let nearest = if count - root * root > root { root + 1 } else { root };
    let shape = stated.or(Shape::squarest(nearest.min(MAX_SIDE)).ok()).unwrap_or(Shape::CLASSIC);
    let (side, expected) = (shape.side(), shape.cell_count());
    if count == expected {
        return Ok(Draft::new(entries, shape, Format::Line));
    }
    let place = entries
        .get(expected)
        .map_or(Place { column: last.column + 1, ..last }, |surplus| surplus.place);
    Err(place
        .error(format!("expected the {expected} cells of a {side}x{side} puzzle, found {count}")))
}

fn characters(line: &Line, word: &str) -> Result<Vec<Entry>, ReadError> {
    characters_at(word, line.place_of(word))
}

/// An entry for each character of a word that is written at `start`.
pub(super) fn characters_at(word: &str, start: Place) -> Result<Vec<Entry>, ReadError> {
    let entry = |(offset, character): (usize, char)| {
        let place = Place { column: start.column + offset, ..start };
        let glyph = Glyph::of_character(character)
            .ok_or_else(|| place.error(not_a_cell(&character.to_string())))?;
        Ok(Entry { glyph, place })
    };
    word.chars().enumerate().map(entry).collect()
}

fn words(line: &Line) -> Vec<&str> {
    let separates = |character: char| {
        character.is_whitespace() || is_bar(character) || ",;:=#/\"'()[]".contains(character)
    };
    line.content().split(separates).filter(|word| !word.is_empty()).collect()
}

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// A puzzle written cell by cell, or in groups of one size, along the whole line.
fn spread_out(line: &Line) -> Option<Vec<Entry>> {
    let words = words(line);
    let is_grouped = (4..=MAX_SIDE * MAX_SIDE).contains(&words.len())
        && words[0].len() <= MAX_SIDE
        && words.iter().all(|word| word.len() == words[0].len());
    let by_field = || spreadsheet::entries(line, spreadsheet::delimiter_of(line)?).ok();
    let by_word = || Row::cut(line, Cut::Words).ok().map(|row| row.entries);
    let by_group = || {
        words
            .iter()
            .map(|word| characters(line, word).ok())
            .collect::<Option<Vec<_>>>()
            .map(|groups| groups.concat())
    };
    if words.iter().any(|word| word.len() > MAX_SIDE) {
        return None;
    }
    by_field()
        .or_else(by_word)
        .filter(|entries| entries.len() > 1)
        .or_else(|| is_grouped.then(by_group)?)
}

/// The word that is the grid. Ids and ratings are much shorter, or have hardly any blanks.
fn choose_word(line: &Line, wanted: Wanted) -> Result<&str, ReadError> {
    let words = words(line);
    let grids: Vec<&str> =
        words.iter().copied().filter(|word| kind::looks_like_a_puzzle(word)).collect();
    let pool = if grids.is_empty() { &words } else { &grids };
    let longest = pool.iter().copied().rev().max_by_key(|word| word.len());
    let longest = longest.ok_or_else(|| line.start().error("expected a puzzle"))?;
    let has_blanks = |word: &&str| {
        let blanks = word
            .chars()
            .filter_map(Glyph::of_character)
            .filter(|glyph| glyph.looks_blank())
            .count();
        blanks > word.len() / 7 || (word.len() == longest.len() && word.contains(['.', '_', '-']))
    };
    let (open, full): (Vec<&str>, Vec<&str>) = pool
        .iter()
        .filter(|word| 2 * word.len() > longest.len())
        .partition(|word| has_blanks(word));
    match (wanted, &open[..], &full[..]) {
        (Wanted::Solution, _, [.., solution]) if solution.len() == longest.len() => Ok(solution),
        (_, [_, second, ..], _) => {
            Err(line.place_of(second).error("a second puzzle on the line: put each on its own"))
        }
        (_, [puzzle], _) => Ok(puzzle),
        _ => Ok(longest),
    }
}
