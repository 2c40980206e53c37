//! Running a student's program on a puzzle. It runs with the user's rights: this is no sandbox.

mod process;
mod suite;
mod transcript;

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, ensure};
use satoku::{Drawing, Record, Strategy};

use crate::status::name_of;
use process::Supervisor;
pub use process::{Ending, MAX_OUTPUT_BYTES};
pub use suite::suite;

/// How a program gets its puzzle.
#[derive(Clone, Copy)]
pub enum Protocol {
    /// OHJ-2206: the puzzle on standard input.
    Stdin,
    /// Assignment 2: this strategy's number and a file's name, a line each.
    Dialogue(Strategy),
}

pub struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    protocol: Protocol,
    supervisor: Supervisor,
}

pub struct Run {
    pub ending: Ending,
    /// The program's output, without a dialogue's prompts.
    pub answer: Vec<u8>,
    pub time: Duration,
}

impl<'a> Program<'a> {
    pub fn new(
        words: &'a [OsString],
        protocol: Protocol,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let (name, arguments) = words.split_first().context("expected a program after `--`")?;
        Ok(Self { name, arguments, protocol, supervisor: Supervisor::new(timeout)? })
    }

    /// Fails only if the program cannot be started, or cannot be told the puzzle.
    pub fn run(&self, puzzle: &Record) -> anyhow::Result<Run> {
        let shape = puzzle.grid.shape();
        ensure!(
            puzzle.style.format().keeps(shape),
            "a dialogue's puzzle file cannot state blocks of {shape}"
        );
        let mut text: Vec<u8> = Vec::new();
        puzzle.style.write(Drawing::new(&puzzle.grid), &mut text);
        let mut file = tempfile::Builder::new().prefix("puzzle").suffix(".txt").tempfile()?;
        file.write_all(&text)?;

        // A file rather than a pipe, so that a program that reads nothing blocks nobody.
        let mut input = tempfile::tempfile()?;
        match self.protocol {
            Protocol::Stdin => input.write_all(&text)?,
            Protocol::Dialogue(strategy) => {
                writeln!(input, "{}\n{}", strategy.number(), file.path().display())?
            }
        }
        input.rewind()?;

        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(input);
        let finished = self
            .supervisor
            .run(command)
            .with_context(|| format!("cannot run {}", name_of(self.name.as_ref())))?;
        let answer = match self.protocol {
            Protocol::Stdin => finished.output,
            Protocol::Dialogue(_) => {
                transcript::answer_in(&String::from_utf8_lossy(&finished.output), &puzzle.grid)
                    .into_bytes()
            }
        };
        Ok(Run { ending: finished.ending, answer, time: finished.time })
    }
}
