//! Text as lines of words that know their place, for this crate's readers.

use std::io::{BufRead, Read};

use crate::ParseError;

/// Far above the longest real line: a 32x32 model with helpers, on one line, is about 1 MB.
const MAX_LINE_BYTES: u64 = 16 << 20;

pub(crate) struct Lines<R> {
    input: R,
    text: String,
    /// Further lines that were read with this one, as they end in a bare carriage return; last first.
    waiting: Vec<String>,
    number: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    line: usize,
    column: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, text: String::new(), waiting: Vec::new(), number: 0 }
    }

    /// Moves to the next line; false at the end of the input.
    pub fn advance(&mut self) -> Result<bool, ParseError> {
        if let Some(next) = self.waiting.pop() {
            (self.text, self.number) = (next, self.number + 1);
            return Ok(true);
        }
        let mut bytes: Vec<u8> = Vec::new();
        let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        self.number += usize::from(read.as_ref().ok() != Some(&0));
        match read {
            Err(error) => Err(self.error(error.to_string())),
            Ok(_) if bytes.contains(&0) => {
                Err(self.error("expected UTF-8 text, found binary data or UTF-16"))
            }
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                Err(self.error("the line is longer than 16 MiB"))
            }
            Ok(length) => {
                self.text = String::from_utf8_lossy(&bytes).replace(['\u{feff}', '\u{a0}'], " ");
                if self.text.trim_end().contains('\r') {
                    self.waiting =
                        self.text.split_inclusive('\r').rev().map(String::from).collect();
                    self.text = self.waiting.pop().unwrap_or_default();
                }
                Ok(length > 0)
            }
        }
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        self.text.split_ascii_whitespace().map(|text| Word {
            text,
            line: self.number,
            column: text.as_ptr().addr() - self.text.as_ptr().addr() + 1,
        })
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether the current line has its newline.
    pub fn is_whole(&self) -> bool {
        self.text.ends_with(['\n', '\r'])
    }

    /// An error about the current line as a whole.
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError { line: self.number.max(1), column: 1, cause: cause.into() }
    }
}

impl Word<'_> {
    pub fn error(self, cause: impl Into<String>) -> ParseError {
        ParseError { line: self.line, column: self.column, cause: cause.into() }
    }

    pub fn parse<T: std::str::FromStr>(self, expected: &str) -> Result<T, ParseError> {
        self.text.parse().map_err(|_| self.unexpected(expected))
    }

    pub fn unexpected(self, expected: &str) -> ParseError {
        let start: String = self.text.chars().take(20).collect();
        self.error(format!("expected {expected}, found {start:?}"))
    }
}
