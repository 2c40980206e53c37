//! Column and row labels around a grid, as pandas and some books write them.
//!
//! A row that counts up may also be a puzzle's own, so it is a label only if a whole grid and no
//! more lies below it.

use itertools::Itertools;

use super::error::ReadError;
use super::lines::Line;
use super::one_line::Wanted;
use super::row::is_bar;
use super::{Reader, kind, spreadsheet};
use crate::grid::MAX_SIDE;

/// Smaller grids count up by chance too often.
const LEAST_SIDE: usize = 4;

impl Reader<'_> {
    /// If this next line labels a grid's columns, takes it, erases any row labels, and says so.
    pub(super) fn take_labels(&mut self, header: &Line) -> Result<bool, ReadError> {
        let columns: Vec<&str> = words(header).take(MAX_SIDE + 1).collect();
        let side = columns.len();
        let could_be_labels = self.wanted == Wanted::Puzzle
            && (LEAST_SIDE..=MAX_SIDE).contains(&side)
            && self.options.shape.is_none_or(|shape| shape.side() == side)
            && counts_up(&columns);
        let Some(rows) = could_be_labels.then(|| self.grid_below(header, side)).flatten() else {
            return Ok(false);
        };
        let labels: Vec<&str> = rows.iter().map(|row| words(row).next().unwrap_or("")).collect();
        let has_corner =
            !labels[0].is_empty() && end_of(labels[0], &rows[0]) <= header.offset_of(columns[0]);
        let doubt = |cause: &str| Err(header.start().error(cause));
        match has_corner {
            false if spreadsheet::is_empty_row(&rows[side - 1]) => {
                return doubt("either this row is labels or the last is a margin: remove that one");
            }
            false => {}
            true if !counts_up(&labels) => return Ok(false),
            true if self.options.shape.is_none() && self.is_sound_sheet(header) => {
                return doubt("these could be labels or givens: state the shape with --blocks");
            }
            true => rows.iter().zip(&labels).for_each(|(row, label)| {
                let end = end_of(label, row);
                let has_delimiter = row.text[end..].starts_with([',', ';', '\t']);
                self.lines.erase_start(row, end + usize::from(has_delimiter));
            }),
        }
        self.lines.advance(1);
        Ok(true)
    }

    /// The rows below a header, if there are just `side` of them.
    fn grid_below(&mut self, header: &Line, side: usize) -> Option<Vec<Line>> {
        let lengths = side - 1..=2 * header.text.len();
        let below = (1..3 * MAX_SIDE).map_while(|ahead| self.lines.peek(ahead));
        let rows = below
            .filter(|line| kind::rule_strength(line).is_none())
            .take_while(|line| !line.is_empty() && !kind::is_title(line));
        let rows: Vec<Line> = rows.take(side + 1).collect();
        (rows.len() == side && rows.iter().all(|row| lengths.contains(&row.text.len())))
            .then_some(rows)
    }

    /// Whether the lines make a puzzle with no clash as they stand.
    fn is_sound_sheet(&mut self, first: &Line) -> bool {
        let found = spreadsheet::delimiter_of(first)
            .and_then(|delimiter| spreadsheet::read(&mut self.lines, first, delimiter, None).ok());
        let record = found.and_then(|(draft, _)| draft.finish(self.options.symbols).ok());
        record.is_some_and(|record| record.grid.clash().is_none())
    }
}

fn words(line: &Line) -> impl Iterator<Item = &str> {
    let separates = |character: char| is_bar(character) || " \t,;".contains(character);
    line.content().split(separates).filter(|word| !word.is_empty())
}

fn end_of(word: &str, line: &Line) -> usize {
    line.offset_of(word) + word.len()
}

/// Whether the words run 0 1 2, 1 2 3 or A B C.
fn counts_up(words: &[&str]) -> bool {
    let number = |word: &&str| match word.trim_matches(['"', ':']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() - b'A'),
        digits => str::from_utf8(digits).ok()?.parse::<u8>().ok(),
    };
    let offset = |(word, index): (&&str, u8)| number(word)?.checked_sub(index);
    matches!(words.iter().zip(0..).map(offset).all_equal_value(), Ok(Some(0 | 1)))
}
