//! Two things that clap cannot express: a default subcommand, and puzzles that start with a dash.

use std::ffi::OsString;

use clap::Subcommand;

use super::commands::Command;

/// The options that may come before the subcommand. Each takes a value.
const GLOBAL_OPTIONS: [&str; 6] = ["-j", "--jobs", "-o", "--output", "--timeout", "--blocks"];

pub fn normalised(mut arguments: Vec<OsString>) -> Vec<OsString> {
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(puzzle) = argument.to_str().filter(|text| is_dashed_puzzle(text)) {
            *argument = format!(" {puzzle}").into();
        }
    }
    if !names_a_command(&arguments) {
        arguments.insert(arguments.len().min(1), "solve".into());
    }
    arguments
}

fn is_dashed_puzzle(text: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    text.starts_with('-')
        && text.len() >= 16
        && text.matches('-').count() > 3
        && text.bytes().all(is_cell)
}

fn names_a_command(arguments: &[OsString]) -> bool {
    let mut rest = arguments.iter().skip(1).map(|argument| argument.to_string_lossy());
    while let Some(word) = rest.next() {
        if GLOBAL_OPTIONS.contains(&&*word) {
            rest.next();
        } else if !GLOBAL_OPTIONS.iter().any(|option| word.starts_with(option)) {
            return Command::has_subcommand(&word)
                || ["help", "-h", "--help", "-V", "--version"].contains(&&*word);
        }
    }
    false
}
