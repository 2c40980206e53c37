//! What clap does not do by itself: a default subcommand, puzzles that start with a dash, and
//! errors that are safe to show.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};
use itertools::Itertools;

use crate::status::printable;
use crate::stream::source::Source;

/// The options that may come before the subcommand. Each takes a value.
const GLOBAL_OPTIONS: [&str; 6] = ["-j", "--jobs", "-o", "--output", "--timeout", "--blocks"];

const MAX_TYPOS: usize = 2;

pub fn parse(
    mut program: Command,
    mut arguments: Vec<OsString>,
) -> Result<ArgMatches, clap::Error> {
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(puzzle) = argument.to_str().filter(|text| is_dashed_puzzle(text, &program)) {
            *argument = format!(" {puzzle}").into();
        }
    }
    if !names_a_command(&program, &arguments) {
        if let Some(advice) = advice_on_command(&program, &arguments) {
            return Err(program.error(ErrorKind::InvalidSubcommand, advice));
        }
        arguments.insert(arguments.len().min(1), "solve".into());
    }
    program.try_get_matches_from_mut(&arguments).map_err(|error| {
        // clap quotes arguments as they are, so it is asked again with harmless ones.
        let harmless = arguments.iter().map(|argument| printable(&argument.to_string_lossy()));
        program.try_get_matches_from_mut(harmless).err().unwrap_or(error)
    })
}

/// Objects to a word that is meant as a command, but mistyped or put after a flag of `solve`.
fn advice_on_command(program: &Command, arguments: &[OsString]) -> Option<String> {
    let solve = program.find_subcommand("solve")?;
    let takes_value = |word: &str| {
        let is_flag = |flag: &&clap::Arg| {
            flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
        };
        GLOBAL_OPTIONS.contains(&word)
            || solve
                .get_arguments()
                .find(is_flag)
                .is_some_and(|flag| flag.get_action().takes_values())
    };
    let words = arguments.iter().map(|argument| argument.to_string_lossy());
    let (_, word) = words
        .tuple_windows()
        .find(|(before, word)| !word.starts_with('-') && !takes_value(before))?;
    if !word.chars().all(char::is_alphabetic) || !Source::new(word.as_ref().as_ref()).is_missing() {
        return None;
    }
    let distance = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), name);
    let names = program.get_subcommands().map(Command::get_name).chain(["help"]);
    let is_near =
        |name: &&str| distance(name) <= MAX_TYPOS || (word.len() > 2 && name.starts_with(&*word));
    Some(match names.filter(is_near).min_by_key(|name| distance(name))? {
        name if name == word => format!("the command `{name}` must come before its flags"),
        name => format!("`{word}` is neither a command nor a file: did you mean `{name}`?"),
    })
}

/// A long flag such as `--answers-per-page` has the looks of one too, and so has a typo in it.
fn is_dashed_puzzle(text: &str, program: &Command) -> bool {
    let flags = program.get_subcommands().flat_map(Command::get_arguments);
    let is_near = |name: &str| strsim::damerau_levenshtein(text, &format!("--{name}")) <= MAX_TYPOS;
    let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    text.starts_with('-')
        && text.len() >= 16
        && text.matches('-').count() > 3
        && text.bytes().all(is_cell)
        && !flags.filter_map(clap::Arg::get_long).any(is_near)
}

fn names_a_command(program: &Command, arguments: &[OsString]) -> bool {
    let mut rest = arguments.iter().skip(1).map(|argument| argument.to_string_lossy());
    while let Some(word) = rest.next() {
        if GLOBAL_OPTIONS.contains(&&*word) {
            rest.next();
        } else if !GLOBAL_OPTIONS.iter().any(|option| word.starts_with(option)) {
            return program.find_subcommand(&*word).is_some()
                || ["help", "-h", "--help", "-V", "--version"].contains(&&*word);
        }
    }
    false
}
