//! Handing a program its puzzle, and collecting its answer.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

use super::exercise::{Exercise, Protocol};
use super::leftovers::{Guard, Leftover, guarded};
use super::process::{Finished, Limits, supervise};
use super::replies::Replies;
use crate::status::name_of;

/// Course programs keep a file's name in as little as `char[20]`.
const LONGEST_NAME: usize = 19;
/// Not 4, which Assignment 2 offers for extra credit.
const NO_STRATEGY: u8 = 7;

pub struct Program<'a> {
    pub name: &'a OsStr,
    pub arguments: &'a [OsString],
    pub protocol: Protocol,
    pub answer_file: Option<&'a Path>,
    pub limits: Limits,
}

pub struct Run {
    pub finished: Finished,
    /// What the program left in its answer file.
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
        let (file, _file) = puzzle_file(&exercise.text).context("cannot write a puzzle's file")?;
        let mut replies = self.hand_over(exercise, &file, farewell, &mut command)?;

        let answer_file = self.answer_file.map(within);
        let _answer_file = answer_file.as_deref().map(make_way).transpose()?;
        let finished = supervise(command, replies.as_mut(), self.limits)
            .map_err(|error| CannotStart(name_of(self.name.as_ref()), error))?;
        Ok(Run {
            finished,
            left: answer_file.and_then(|path| self.read_answer_file(&path)),
            took_farewell: replies.is_some_and(|replies| replies.are_all_taken()),
        })
    }

    /// Sets the command's arguments and its input.
    fn hand_over(
        &self,
        exercise: &Exercise,
        file: &Path,
        farewell: Option<&str>,
        command: &mut Command,
    ) -> io::Result<Option<Replies>> {
        let file = file.to_string_lossy();
        match self.protocol {
            Protocol::Stdin | Protocol::Cnf => {
                // A file rather than a pipe, so that a program that reads nothing blocks nobody.
                let mut input = tempfile::tempfile()?;
                input.write_all(exercise.text.as_bytes())?;
                input.rewind()?;
                command.args(self.arguments).stdin(input);
            }
            Protocol::File => {
                let filled = |argument: &OsString| {
                    let text = argument.to_str().filter(|text| text.contains("{}"))?;
                    Some(OsString::from(text.replace("{}", &file)))
                };
                let has_place = self.arguments.iter().any(|argument| filled(argument).is_some());
                command
                    .args(self.arguments.iter().map(|word| filled(word).unwrap_or(word.clone())))
                    .args((!has_place).then_some(&*file))
                    .stdin(Stdio::null());
            }
            Protocol::Dialogue => {
                let number = exercise.strategy.map_or(NO_STRATEGY, satoku::Strategy::number);
                let lines = [Some(number.to_string()), Some(file.into()), farewell.map(Into::into)];
                let (replies, input) = Replies::new(lines.into_iter().flatten())?;
                command.args(self.arguments).stdin(input);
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

/// A file with a short name, if the system has a place for one.
fn puzzle_file(text: &str) -> io::Result<(PathBuf, Guard)> {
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

/// Keeps an earlier file from being taken for the answer, and from being lost.
fn make_way(answer_file: &Path) -> anyhow::Result<Guard> {
    let name = name_of(answer_file);
    ensure!(!answer_file.is_dir(), "the answer file {name} is a folder");
    let mut aside = answer_file.to_path_buf();
    aside.as_mut_os_string().push(".before-grading");
    ensure!(!aside.exists(), "{} is in the way: it holds the earlier {name}", name_of(&aside));
    let made = guarded(|| match fs::rename(answer_file, &aside) {
        Ok(()) => Ok(((), Leftover::SetAside(aside, answer_file.into()))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Ok(((), Leftover::Scratch(answer_file.into())))
        }
        Err(error) => Err(error),
    });
    Ok(made.with_context(|| format!("cannot move {name} out of the way"))?.1)
}
