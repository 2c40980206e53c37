//! A place in the lines that are not taken yet.

use std::io::{self, Read};

use crate::format::read::error::Place;
use crate::format::read::text::{Line, Lines};

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// How many lines lie before it.
    pub ahead: usize,
    /// The bytes and the characters before it on its line.
    pub offset: usize,
    characters: usize,
    /// The bytes that it has passed in all.
    pub travelled: usize,
}

impl Cursor {
    pub fn place(self, line: &Line) -> Place {
        Place { line: line.number, column: self.characters + 1 }
    }

    /// Moves past text that comes next.
    pub fn pass(&mut self, text: &str) {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        if last_line.len() < text.len() {
            (self.ahead, self.offset, self.characters) =
                (self.ahead + text.matches('\n').count(), 0, 0);
        }
        self.offset += last_line.len();
        self.characters += last_line.chars().count();
        self.travelled += text.len();
    }
}

/// The text from a cursor on, a byte at a time so that nothing is waited for in vain.
pub(super) struct Onward<'a, 'b> {
    lines: &'a mut Lines<'b>,
    ahead: usize,
    offset: usize,
    line: Option<Line>,
}

impl<'a, 'b> Onward<'a, 'b> {
    pub fn new(lines: &'a mut Lines<'b>, cursor: Cursor) -> Self {
        Self { lines, ahead: cursor.ahead, offset: cursor.offset, line: None }
    }
}

impl Read for Onward<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.line = self.line.take().or_else(|| self.lines.peek(self.ahead));
        let (Some(line), [byte, ..]) = (&self.line, buffer) else { return Ok(0) };
        *byte = line.original().as_bytes().get(self.offset).copied().unwrap_or(b'\n');
        self.offset += 1;
        if *byte == b'\n' {
            (self.ahead, self.offset, self.line) = (self.ahead + 1, 0, None);
        }
        Ok(1)
    }
}
