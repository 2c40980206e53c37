//! One line of a trace.

use std::io;
use std::iter::Peekable;

use crate::grid::{Candidate, Cell, SYMBOLS, Shape};

/// The words that say why may be long, but a file without lines is no trace.
const MAX_LINE_BYTES: usize = 1 << 16;

/// A line that ends in any system's way.
pub(super) fn next_line(
    bytes: &mut Peekable<impl Iterator<Item = io::Result<u8>>>,
) -> io::Result<Option<String>> {
    let mut line: Vec<u8> = Vec::new();
    loop {
        match bytes.next().transpose()? {
            None if line.is_empty() => return Ok(None),
            None | Some(b'\n') => break,
            Some(b'\r') => {
                bytes.next_if(|next| matches!(next, Ok(b'\n')));
                break;
            }
            Some(0) => {
                return Err(io::Error::other("expected UTF-8 text, found binary data or UTF-16"));
            }
            Some(_) if line.len() == MAX_LINE_BYTES => {
                return Err(io::Error::other("the line is longer than 64 KiB"));
            }
            Some(byte) => line.push(byte),
        }
    }
    Ok(Some(String::from_utf8_lossy(&line).into()))
}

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
