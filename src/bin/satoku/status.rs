//! Exit codes, and words for people on standard error.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use anstyle::AnsiColor;
use satoku::Confirmation;

/// How a run went. The highest of a run wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    /// A puzzle has no solution, or an answer is wrong.
    Negative = 1,
    BadInput = 2,
    OutOfTime = 3,
    /// The oracle contradicts an engine.
    Bug = 4,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

pub fn confirmation_name(confirmation: Confirmation) -> &'static str {
    match confirmation {
        Confirmation::Confirmed => "confirmed",
        Confirmation::Unconfirmed => "unconfirmed",
        Confirmation::Off => "off",
    }
}

pub fn error_note(text: impl Display) -> String {
    let style = AnsiColor::Red.on_default().bold();
    format!("{style}error:{style:#} {}", printable(&text.to_string()))
}

/// Text from outside, such as a file's name, made safe for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// Prints a line on standard error, in colour only on a terminal.
pub fn tell(note: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{note}");
}
