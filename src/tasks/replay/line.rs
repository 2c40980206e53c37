//! One line of a trace.

use crate::grid::{Candidate, Cell, SYMBOLS, Shape};

pub(super) struct Move {
    pub candidate: Candidate,
    pub is_undo: bool,
}

impl Move {
    /// `None` for an empty line or a comment. An error has a column and a cause.
    pub fn on(line: &str, shape: Shape) -> Result<Option<Self>, (usize, String)> {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let mut words = line.split_whitespace();
        let Some(verb) = words.next().filter(|verb| !verb.starts_with('#')) else {
            return Ok(None);
        };
        let unexpected = |word: &str, expected: &str| {
            let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
            let found: String = word.chars().take(20).collect();
            (before.chars().count() + 1, format!("expected {expected}, found {found:?}"))
        };
        let is_undo = verb.eq_ignore_ascii_case("undo");
        if !is_undo && !verb.eq_ignore_ascii_case("place") {
            return Err(unexpected(verb, "`place` or `undo`"));
        }
        let [cell, value] = [(); 2].map(|()| words.next().unwrap_or(&line[line.len()..]));
        let side = shape.side();
        let candidate = Candidate {
            cell: cell_in(cell)
                .and_then(|cell| shape.index_of(cell))
                .ok_or_else(|| unexpected(cell, &format!("a cell from r1c1 to r{side}c{side}")))?,
            value: value_in(value.trim_end_matches([',', ':', ';']))
                .filter(|value| (1..=side).contains(value))
                .ok_or_else(|| unexpected(value, &format!("a value from 1 to {side}")))?
                as u8,
        };
        Ok(Some(Self { candidate, is_undo }))
    }
}

fn cell_in(word: &str) -> Option<Cell> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let from_zero = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    Some(Cell::new(from_zero(row)?, from_zero(column)?))
}

fn value_in(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| SYMBOLS.iter().position(|&symbol| word.as_bytes() == [symbol]))
}
