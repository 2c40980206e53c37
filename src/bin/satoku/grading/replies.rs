//! Typing to a program as a person does: one line, and the next once that has been taken.
//!
//! A program that makes a new buffered reader for each question loses whatever was typed ahead.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Stdio;
use std::time::Instant;

pub struct Replies {
    unsent: VecDeque<String>,
    /// Our own view of the program's end, to see what is still in the pipe.
    reader: PipeReader,
    /// Dropped after the last reply, which ends the program's input.
    writer: Option<PipeWriter>,
    last_sent: Option<Instant>,
}

impl Replies {
    /// The replies, and the standard input at which they will arrive.
    pub fn new(lines: impl IntoIterator<Item = String>) -> io::Result<(Self, Stdio)> {
        let (reader, writer) = io::pipe()?;
        let input = Stdio::from(reader.try_clone()?);
        let unsent = lines.into_iter().collect();
        Ok((Self { unsent, reader, writer: Some(writer), last_sent: None }, input))
    }

    pub fn send_when_due(&mut self) -> io::Result<()> {
        if self.last_sent.is_none_or(|sent| is_taken(&self.reader, sent))
            && let (Some(line), Some(writer)) = (self.unsent.pop_front(), &mut self.writer)
        {
            writer.write_all(format!("{line}\n").as_bytes())?;
            self.last_sent = Some(Instant::now());
        }
        self.writer.take_if(|_| self.unsent.is_empty());
        Ok(())
    }

    pub fn are_all_taken(&self) -> bool {
        self.unsent.is_empty() && self.last_sent.is_none_or(|sent| is_taken(&self.reader, sent))
    }
}

#[cfg(unix)]
fn is_taken(pipe: &PipeReader, _sent: Instant) -> bool {
    !matches!(rustix::io::ioctl_fionread(pipe), Ok(1..))
}

/// Here a pipe cannot be asked, so the program gets a moment for each reply.
#[cfg(not(unix))]
fn is_taken(_pipe: &PipeReader, sent: Instant) -> bool {
    sent.elapsed() > std::time::Duration::from_millis(500)
}
