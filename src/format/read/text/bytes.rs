//! A byte stream as UTF-8 lines, whatever its compression, encoding and line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use crate::format::read::cause::Cause;

/// Far above real lines: a 32x32 puzzle as JSON takes 4 kB.
const MAX_LINE_BYTES: usize = 4 << 20;
const READ_BYTES: usize = 128 << 10;
const GZIP: &[u8] = b"\x1f\x8b";
/// How files start that people mistake for puzzles.
const SIGNATURES: [(&[u8], Cause); 11] = [
    (b"PK\x03\x04", Cause::Workbook),
    (b"\xd0\xcf\x11\xe0", Cause::Workbook),
    (b"\x89PNG", Cause::Image),
    (b"\xff\xd8\xff", Cause::Image),
    (b"GIF87a", Cause::Image),
    (b"GIF89a", Cause::Image),
    (b"RIFF", Cause::Image),
    (b"II*\0", Cause::Image),
    (b"MM\0*", Cause::Image),
    (b"%PDF-", Cause::Image),
    (b"\x93NUMPY", Cause::NumPyArray),
];
const LONGEST_SIGNATURE: usize = 6;

pub(super) struct ByteLines<'a> {
    input: Box<dyn Read + Send + 'a>,
    /// Only `start..end` is unread text; the rest is room for the next read.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    utf16: Option<Decoder>,
    has_sniffed: bool,
    has_ended: bool,
    /// Whether the last read gave all that was asked for, as a file does and a waiting pipe does not.
    is_brimming: bool,
    is_compressed: bool,
    /// The last line ended in a carriage return, so a line feed that follows is part of that end.
    is_after_return: bool,
    /// What ended the last line.
    pub ending: &'static str,
    pub has_byte_order_mark: bool,
}

impl<'a> ByteLines<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            utf16: None,
            has_sniffed: false,
            has_ended: false,
            is_brimming: false,
            is_compressed: false,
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
        self.is_brimming || self.is_compressed || !self.buffered().is_empty()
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
            let found =
                buffered[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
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
        let mut fresh = self.end;
        self.read()?;
        if !self.has_sniffed {
            self.sniff()?;
            fresh = self.start;
        }
        if let Some(decoder) = &mut self.utf16 {
            let raw = &self.buffer[fresh..self.end];
            let mut text = String::with_capacity(2 * raw.len() + 16);
            let _always_fits = decoder.decode_to_string(raw, &mut text, self.has_ended);
            self.buffer.truncate(fresh);
            self.buffer.extend(text.bytes());
            self.end = self.buffer.len();
        }
        Ok(())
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
            let start = io::Cursor::new(self.buffer[..std::mem::take(&mut self.end)].to_vec());
            let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
            (self.input, self.has_ended) =
                (Box::new(MultiGzDecoder::new(start.chain(rest))), false);
            self.is_compressed = true;
            self.read_signature()?;
        }
        let start = &self.buffer[..self.end];
        // A row of letters may spell a signature, but has nothing else than text after it.
        let is_text =
            start.iter().take(16).all(|byte| byte.is_ascii_graphic() || b" \t\r\n".contains(byte));
        let is_foreign =
            |signature: &[u8]| start.starts_with(signature) && (!is_text || signature[0] == b'%');
        if let Some((_, cause)) =
            SIGNATURES.into_iter().find(|(signature, _)| is_foreign(signature))
        {
            return Err(cause);
        }
        let (encoding, mark_length) = Encoding::for_bom(start).unwrap_or(match start {
            [1..=127, 0, 1..=127, 0, ..] => (encoding_rs::UTF_16LE, 0),
            [0, 1..=127, 0, 1..=127, ..] => (encoding_rs::UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        (self.start, self.has_byte_order_mark) = (mark_length, mark_length > 0);
        self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        Ok(())
    }
}
