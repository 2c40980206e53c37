//! Handing a program its puzzle, and collecting its answer.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::exercise::{Exercise, Protocol};
use super::leftovers::{Guard, Leftover, guarded};
use super::process::{Finished, Limits, supervise};
use super::replies::Replies;
use crate::status::name_of;

/// Course programs keep a file's name in as little as `char[20]`.
const LONGEST_NAME: usize = 19;
/// Not 4, which Assignment 2 offers for extra credit.
const NO_STRATEGY: u8 = 7;

/// In an argument, these stand for the puzzle's file, its text, and a file for the answer.
const FILE: &str = "{}";
const PUZZLE: &str = "{puzzle}";
const OUT: &str = "{out}";

pub struct Program<'a> {
    pub name: &'a OsStr,
    pub arguments: &'a [OsString],
    pub protocol: Protocol,
    pub input_file: Option<&'a Path>,
    pub answer_file: Option<&'a Path>,
    pub limits: Limits,
}

pub struct Run {
    pub finished: Finished,
    /// The file in which it was to leave its answer, if not on its standard output.
    pub answer_file: Option<PathBuf>,
    /// What it left there.
    pub left: Option<Vec<u8>>,
    /// Whether it read the reply that follows the file's name.
    pub took_farewell: bool,
}

/// The program itself cannot start, through no trouble of the machine.
#[derive(Debug, thiserror::Error)]
#[error("cannot run {0}: {1}")]
pub struct CannotStart(String, io::Error);

impl Program<'_> {
    /// Runs the program in `folder`, or else in ours. A dialogue ends with the `farewell`.
    pub fn run(
        &self,
        exercise: &Exercise,
        folder: Option<&Path>,
        farewell: Option<&str>,
    ) -> anyhow::Result<Run> {
        let within = |path: &Path| folder.map_or(path.into(), |folder| folder.join(path));
        let is_a_path = self.name.to_string_lossy().contains(std::path::is_separator);
        let mut command =
            Command::new(if is_a_path { within(self.name.as_ref()) } else { self.name.into() });
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        // Each guard removes its file after the run, or puts back the one that was there.
        let mut guards: Vec<Guard> = Vec::new();
        let mut scratch = |text: &str| {
            let (path, guard) = scratch_file(text).context("cannot write a scratch file")?;
            guards.push(guard);
            anyhow::Ok(path)
        };
        let file =
            self.input_file.map_or_else(|| scratch(&exercise.text), |name| Ok(name.into()))?;
        let answer_file = match self.answer_file {
            None if self.mentions(OUT) => Some(scratch("")?),
            named => named.map(PathBuf::from),
        };
        for name in [self.input_file, self.answer_file].into_iter().flatten().dedup() {
            let in_the_way = |error: anyhow::Error| {
                CannotStart(name_of(self.name.as_ref()), io::Error::other(format!("{error:#}")))
            };
            guards.push(make_way(&within(name)).map_err(in_the_way)?);
        }
        if let Some(name) = self.input_file {
            fs::write(within(name), &exercise.text)
                .map_err(|error| CannotStart(name_of(self.name.as_ref()), error))?;
        }
        let (file, out) =
            (file.to_string_lossy(), answer_file.as_deref().unwrap_or(Path::new(OUT)));
        let fillings = [
            (FILE, &*file),
            (PUZZLE, exercise.text.trim_end_matches('\n')),
            (OUT, &out.to_string_lossy()),
        ];
        command.args(self.arguments.iter().map(|argument| filled(argument, &fillings)));
        let mut replies = self.hand_over(exercise, &file, farewell, &mut command)?;

        let finished = supervise(command, replies.as_mut(), self.limits)
            .map_err(|error| CannotStart(name_of(self.name.as_ref()), error))?;
        Ok(Run {
            finished,
            left: answer_file.as_deref().and_then(|name| self.read_answer_file(&within(name))),
            answer_file,
            took_farewell: replies.is_some_and(|replies| replies.are_all_taken()),
        })
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument.to_string_lossy().contains(placeholder))
    }

    /// Gives the command its puzzle in the way of the protocol.
    fn hand_over(
        &self,
        exercise: &Exercise,
        file: &str,
        farewell: Option<&str>,
        command: &mut Command,
    ) -> io::Result<Option<Replies>> {
        match self.protocol {
            Protocol::Stdin | Protocol::Cnf => {
                // A file rather than a pipe, so that a program that reads nothing blocks nobody.
                let mut input = tempfile::tempfile()?;
                input.write_all(exercise.text.as_bytes())?;
                input.rewind()?;
                command.stdin(input);
            }
            Protocol::File => {
                let has_it =
                    self.mentions(FILE) || self.mentions(PUZZLE) || self.input_file.is_some();
                command.args((!has_it).then_some(file)).stdin(Stdio::null());
            }
            Protocol::Dialogue => {
                let number = exercise.strategy.map_or(NO_STRATEGY, satoku::Strategy::number);
                let lines = [Some(number.to_string()), Some(file.into()), farewell.map(Into::into)];
                let (replies, input) = Replies::new(lines.into_iter().flatten())?;
                command.stdin(input);
                return Ok(Some(replies));
            }
        }
        Ok(None)
    }

    fn read_answer_file(&self, path: &Path) -> Option<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        // Opening a named pipe would wait for ever.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        file.take((self.limits.output_mib as u64) << 20).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

/// An argument with its placeholders filled in, in one pass, so that no filling is searched again.
fn filled(argument: &OsStr, fillings: &[(&str, &str)]) -> OsString {
    let Some(mut rest) = argument.to_str() else { return argument.into() };
    let mut text = String::new();
    let first_in = |rest: &str| {
        fillings.iter().filter_map(|filling| Some((rest.find(filling.0)?, filling))).min()
    };
    while let Some((at, (placeholder, filling))) = first_in(rest) {
        text.extend([&rest[..at], filling]);
        rest = &rest[at + placeholder.len()..];
    }
    (text + rest).into()
}

/// A file with a short name, if the system has a place for one.
fn scratch_file(text: &str) -> io::Result<(PathBuf, Guard)> {
    let usual = std::env::temp_dir();
    let is_short =
        usual.is_absolute() && usual.join("123456.txt").as_os_str().len() <= LONGEST_NAME;
    let make_in = |folder: &Path| {
        let mut file =
            tempfile::Builder::new().prefix("").suffix(".txt").rand_bytes(6).tempfile_in(folder)?;
        file.write_all(text.as_bytes())?;
        let (_, path) = file.keep()?;
        Ok((path.clone(), Leftover::Scratch(path)))
    };
    guarded(|| match is_short {
        true => make_in(&usual),
        false => make_in(Path::new("/tmp")).or_else(|_: io::Error| make_in(&usual)),
    })
}

/// Keeps an earlier file from being taken for the puzzle or the answer, and from being lost.
fn make_way(path: &Path) -> anyhow::Result<Guard> {
    let name = name_of(path);
    ensure!(!path.is_dir(), "{name} is a folder");
    let mut aside = path.to_path_buf();
    aside.as_mut_os_string().push(".before-grading");
    ensure!(!aside.exists(), "{} is in the way: it holds the earlier {name}", name_of(&aside));
    let made = guarded(|| match fs::rename(path, &aside) {
        Ok(()) => Ok(((), Leftover::SetAside(aside, path.into()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Ok(((), Leftover::Scratch(path.into())))
        }
        Err(error) => Err(error),
    });
    Ok(made.with_context(|| format!("cannot move {name} out of the way"))?.1)
}
