//! Numbered lines, with look-ahead.

use std::collections::VecDeque;
use std::io::Read;

use super::bytes::ByteLines;
use super::line::Line;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};

/// The most text that one puzzle may span, titles and comments inside it included.
const MAX_RECORD_BYTES: usize = 8 << 20;
/// What a line costs against that limit besides its text, so that empty lines count too.
const LINE_OVERHEAD: usize = 64;

pub struct Lines<'a> {
    bytes: ByteLines<'a>,
    /// Lines that were taken since the last record, and then those that were only looked at.
    kept: VecDeque<Line>,
    taken: usize,
    kept_bytes: usize,
    last_number: usize,
    /// Input that is not text ends the lines; this says why.
    failure: Option<ReadError>,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Self {
        let bytes = ByteLines::new(input);
        Self {
            bytes,
            kept: VecDeque::new(),
            taken: 0,
            kept_bytes: 0,
            last_number: 0,
            failure: None,
            has_ended: false,
        }
    }

    /// Numbers the first line so, for a text that is a part of a longer one.
    pub fn starting_at(self, number: usize) -> Self {
        Self { last_number: number - 1, ..self }
    }

    /// Replaces the text of a line that has been peeked at.
    pub fn rewrite(&mut self, ahead: usize, text: String) {
        let line = &mut self.kept[self.taken + ahead];
        self.kept_bytes -= line.text.len();
        *line = Line::new(line.number, text.into_bytes(), line.ending);
        self.kept_bytes += line.text.len();
    }

    /// The line that lies `ahead` lines after the next one.
    pub fn peek(&mut self, ahead: usize) -> Option<Line> {
        while self.kept.len() <= self.taken + ahead {
            if self.has_ended {
                return None;
            }
            match self.read() {
                Ok(line) => self.kept.push_back(line?),
                Err(failure) => (self.failure, self.has_ended) = (Some(failure), true),
            }
        }
        Some(self.kept[self.taken + ahead].clone())
    }

    /// Whether peeking at this line is unlikely to wait. The one before it has been peeked at.
    pub fn is_at_hand(&mut self, ahead: usize) -> bool {
        self.taken + ahead < self.kept.len() || self.bytes.has_more_at_hand()
    }

    /// The first line that is not empty, from `ahead` on, and how far ahead it is.
    pub fn peek_filled(&mut self, ahead: usize) -> Option<(usize, Line)> {
        (ahead..).map_while(|at| Some((at, self.peek(at)?))).find(|(_, line)| !line.is_empty())
    }

    /// The lines from `ahead` on, read only as they are asked for.
    pub fn from(&mut self, ahead: usize) -> impl Iterator<Item = Line> {
        (ahead..).map_while(|at| self.peek(at))
    }

    /// Takes lines that have been peeked at.
    pub fn advance(&mut self, count: usize) {
        self.taken += count;
    }

    /// The lines that were taken, and have not been released.
    pub fn taken(&self) -> impl Iterator<Item = &Line> {
        self.kept.iter().take(self.taken)
    }

    /// Gives back lines that were taken, and have not been released.
    pub fn rewind(&mut self, count: usize) {
        self.taken -= count;
    }

    /// Drops the lines that were taken. Until then, errors can show them.
    pub fn release(&mut self) {
        let released = self.kept.drain(..std::mem::take(&mut self.taken));
        self.kept_bytes -= released.map(|line| line.text.len() + LINE_OVERHEAD).sum::<usize>();
    }

    /// Hands the next line's raw bytes to `parse` if they are buffered and `LENGTH` long, and
    /// takes the line if that succeeds. Also gives the line's number.
    #[inline(always)]
    pub fn take_raw<const LENGTH: usize, T>(
        &mut self,
        parse: impl Fn(&[u8; LENGTH]) -> Option<T>,
    ) -> Option<(usize, T)> {
        if !self.kept.is_empty() || self.has_ended {
            return None;
        }
        let (line, [b'\r', b'\n', below, ..] | [b'\n' | b'\r', below, ..]) =
            self.bytes.buffered().split_first_chunk()?
        else {
            return None;
        };
        // Anything else below the line could be one of its rules.
        if !starts_cells(*below) {
            return None;
        }
        let parsed = parse(line)?;
        self.bytes.skip_line(LENGTH);
        self.last_number += 1;
        Some((self.last_number, parsed))
    }

    /// Whether the next line has not been peeked at, and starts with a cell. Peeking at it would
    /// keep it from `take_raw`.
    pub fn is_before_raw_cells(&mut self) -> bool {
        self.taken == self.kept.len()
            && self.bytes.buffered().first().copied().is_some_and(starts_cells)
    }

    /// Whether a line that is sure to be a record in a one-line file can be had without waiting.
    #[inline]
    pub fn has_record_at_hand(&mut self) -> bool {
        let buffered = self.bytes.buffered();
        // A line that starts with a letter may be a title.
        let starts_record = buffered.first().copied().is_some_and(starts_cells);
        // Searching from the back finds a line end at once, except in the buffer's last line.
        starts_record
            && buffered[..buffered.len().min(82)]
                .iter()
                .rev()
                .chain(buffered)
                .any(|&byte| byte == b'\n')
    }

    /// The end of what has been read.
    pub fn end(&self) -> Place {
        self.kept.back().map_or(Place { line: self.last_number.max(1), column: 1 }, Line::end)
    }

    /// The number of the last line that was taken.
    pub fn last_taken(&self) -> usize {
        self.last_number - (self.kept.len() - self.taken)
    }

    pub fn has_byte_order_mark(&self) -> bool {
        self.bytes.has_byte_order_mark
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Why the lines ended early, if they did. It is given once.
    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.failure.take()
    }

    /// Attaches its line's text to an error.
    pub fn illustrate(&self, error: ReadError) -> ReadError {
        match self.kept.iter().find(|line| line.number == error.line()) {
            Some(line) => error.showing(&line.text),
            None => error,
        }
    }

    fn read(&mut self) -> Result<Option<Line>, ReadError> {
        let place = Place { line: self.last_number + 1, column: 1 };
        let Some(bytes) = self.bytes.next_line().map_err(|cause| place.error(cause))? else {
            return Ok(None);
        };
        let line = Line::new(place.line, bytes, self.bytes.ending);
        let text = &line.text;
        // The lowest byte is quick to find, and nearly always shows that there is no control character.
        if text.bytes().min().is_some_and(|byte| byte < b' ')
            && let Some(index) = text
                .chars()
                .position(|character| matches!(character, '\0'..='\x07' | '\x0e'..='\x19'))
        {
            return Err(Place { column: index + 1, ..place }.error(Cause::Binary));
        }
        self.kept_bytes += text.len() + LINE_OVERHEAD;
        if self.kept_bytes > MAX_RECORD_BYTES {
            return Err(place.error(Cause::TooLong("one puzzle", MAX_RECORD_BYTES >> 20)));
        }
        self.last_number += 1;
        Ok(Some(line))
    }
}

#[inline(always)]
fn starts_cells(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}
