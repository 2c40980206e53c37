//! A byte stream as UTF-8 lines, whatever its compression, encoding and line ends.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use infer::MatcherType;

use crate::format::read::cause::Cause;

/// Far above real lines: a 32x32 puzzle as JSON takes 4 kB.
const MAX_LINE_BYTES: usize = 4 << 20;
const READ_BYTES: usize = 128 << 10;
const GZIP: &[u8] = b"\x1f\x8b";
const NUMPY: &[u8] = b"\x93NUMPY";
const LONGEST_SIGNATURE: usize = 6;

type Input<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct ByteLines<'a> {
    input: Input<'a>,
    /// Only `start..end` is unread text; the rest is room for the next read.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_sniffed: bool,
    has_ended: bool,
    /// Whether the last read gave all that was asked for, as a file does and a waiting pipe does not.
    is_brimming: bool,
    /// Whether a decoder stands before the input. It hides how much has arrived, so it is taken to be all.
    is_decoded: bool,
    /// The last line ended in a carriage return, so a line feed that follows is part of that end.
    is_after_return: bool,
    /// What ended the last line.
    pub ending: &'static str,
    pub has_byte_order_mark: bool,
}

impl<'a> ByteLines<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            has_sniffed: false,
            has_ended: false,
            is_brimming: false,
            is_decoded: false,
            is_after_return: false,
            ending: "\n",
            has_byte_order_mark: false,
        }
    }

    /// What has been read but not used.
    #[inline]
    pub fn buffered(&mut self) -> &[u8] {
        if self.is_after_return && self.start < self.end {
            self.is_after_return = false;
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        &self.buffer[self.start..self.end]
    }

    /// Whether more of the input, or its end, is likely to come without waiting.
    pub fn has_more_at_hand(&mut self) -> bool {
        self.is_brimming || self.is_decoded || !self.buffered().is_empty()
    }

    /// Moves past a buffered line of this length, and its end.
    #[inline]
    pub fn skip_line(&mut self, length: usize) {
        self.is_after_return = self.buffer[self.start + length] == b'\r';
        self.start += length + 1;
    }

    /// The next line, without its end. Reads no further than it must, so as not to wait on a pipe.
    pub fn next_line(&mut self) -> Result<Option<Vec<u8>>, Cause> {
        let mut searched: usize = 0;
        loop {
            let has_ended = self.has_ended;
            let buffered = self.buffered();
            let found = memchr::memchr3(b'\n', b'\r', 0, &buffered[searched..]);
            if let Some(length) = found.map(|offset| searched + offset) {
                // A NUL stays in the line, so that binary data is refused at once.
                let line = buffered[..length + usize::from(buffered[length] == 0)].to_vec();
                self.ending = match buffered[length..] {
                    // Whether a line feed follows may not be known yet; it usually does.
                    [b'\r'] | [b'\r', b'\n', ..] => "\r\n",
                    [b'\r', ..] => "\r",
                    _ => "\n",
                };
                self.skip_line(length);
                return Ok(Some(line));
            }
            searched = buffered.len();
            if searched > MAX_LINE_BYTES {
                return Err(Cause::TooLong("the line", MAX_LINE_BYTES >> 20));
            }
            if has_ended {
                let line = (searched > 0).then(|| buffered.to_vec());
                self.start = self.end;
                return Ok(line);
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<(), Cause> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.read()?;
        if self.has_sniffed { Ok(()) } else { self.sniff() }
    }

    fn read(&mut self) -> Result<(), Cause> {
        // The buffer starts small, as a lone puzzle should not pay for the pages of a large one.
        let room = (2 * self.buffer.len()).clamp(4096, READ_BYTES);
        self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        loop {
            match self.input.read(&mut self.buffer[self.end..self.end + room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Cause::Io(error.to_string())),
                Ok(length) => {
                    self.end += length;
                    self.has_ended = length == 0;
                    self.is_brimming = length == room;
                    return Ok(());
                }
            }
        }
    }

    fn read_signature(&mut self) -> Result<(), Cause> {
        while self.end < LONGEST_SIGNATURE
            && !self.has_ended
            && !self.buffer[..self.end].contains(&b'\n')
        {
            self.read()?;
        }
        Ok(())
    }

    fn sniff(&mut self) -> Result<(), Cause> {
        self.has_sniffed = true;
        self.read_signature()?;
        if self.buffer[..self.end].starts_with(GZIP) {
            self.decode_with(|input| Box::new(MultiGzDecoder::new(input)))?;
        }
        let start = &self.buffer[..self.end];
        // Some Windows programs write UTF-16 without a mark, and such files have always opened.
        let (encoding, mark_length) = Encoding::for_bom(start).unwrap_or(match start {
            [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
            [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        (self.start, self.has_byte_order_mark) = (mark_length, mark_length > 0);
        if encoding == UTF_8 {
            // The bytes stay as they are, so that a table in Windows-1252 is written back whole.
            return foreign_kind(start).map_or(Ok(()), Err);
        }
        self.decode_with(|input| {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input))
        })
    }

    /// Starts again, with a decoder before the input.
    fn decode_with(&mut self, decoder: impl FnOnce(Input<'a>) -> Input<'a>) -> Result<(), Cause> {
        let unread = io::Cursor::new(self.buffer[self.start..self.end].to_vec());
        let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        self.input = decoder(Box::new(unread.chain(rest)));
        (self.start, self.end, self.has_ended, self.is_decoded) = (0, 0, false, true);
        self.read_signature()
    }
}

/// What a file is that people mistake for a puzzle.
fn foreign_kind(start: &[u8]) -> Option<Cause> {
    // A title or a row of letters may spell a signature such as `BM`, but has no control bytes.
    let is_binary = start.iter().copied().min().is_some_and(|byte| byte < 8);
    match is_binary.then(|| infer::get(start)).flatten().map(|kind| kind.matcher_type()) {
        _ if start.starts_with(NUMPY) => Some(Cause::NumPyArray),
        _ if start.starts_with(b"%PDF-") => Some(Cause::Image),
        Some(MatcherType::Image) => Some(Cause::Image),
        Some(MatcherType::Archive | MatcherType::Doc) => Some(Cause::Workbook),
        _ => None,
    }
}
