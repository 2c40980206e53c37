//! Flags that are given where they can have no effect.
//!
//! Command lines that once worked must keep working, so such a flag gets a note and is no error.

use clap::ArgMatches;
use clap::parser::ValueSource;

use crate::status::tell;

/// The flags that say how puzzles are read, by clap's names for them.
pub const READING: &[&str] = &["from", "symbols", "column", "rule", "blocks"];

/// The flags that have no effect on a command as it is given, each with the end of its note.
#[derive(Default)]
pub struct Idle(Vec<(&'static str, &'static str)>);

impl Idle {
    /// These flags have no effect in a `situation`, such as "without --list", if that `applies`.
    pub fn when(mut self, applies: bool, flags: &[&'static str], situation: &'static str) -> Self {
        self.0.extend(flags.iter().filter(|_| applies).map(|&flag| (flag, situation)));
        self
    }

    /// These flags never have an effect on the command.
    pub fn always(flags: &[&'static str]) -> Self {
        Self::default().when(true, flags, "on this command")
    }

    pub fn includes(&self, flag: &str) -> bool {
        self.0.iter().any(|&(idle, _)| idle == flag)
    }

    /// Notes each of the flags that is among the command's arguments.
    pub fn tell(&self, arguments: &ArgMatches) {
        for &(flag, situation) in &self.0 {
            if arguments.value_source(flag) == Some(ValueSource::CommandLine) {
                let name = match flag {
                    "program" => "the program".into(),
                    _ => format!("--{}", flag.replace('_', "-")),
                };
                tell(&format!("note: {name} has no effect {situation}"));
            }
        }
    }
}
