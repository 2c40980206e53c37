//! The `satoku` program: arguments in, results and an exit code out.

mod arguments;
mod commands;
mod decision;
mod grading;
mod idle;
mod options;
mod presenter;
mod status;
mod stream;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use options::Common;
use status::{ClosedPipe, Status};

const EXAMPLES: &str = "\
Examples:
  satoku puzzle.txt                 solve a file; `solve` is the default command
  satoku < puzzle.txt               the same, from standard input
  satoku 1..4..1..3..4..3 --to pretty

Exit codes: 0 done, 1 no solution or a wrong answer, 2 bad usage or input,
3 out of time, 4 the oracle contradicts an engine.";

/// Solves Sudoku of any block shape up to 32x32, and has a SAT solver confirm every verdict.
#[derive(Parser)]
#[command(name = "satoku", bin_name = "satoku", version)]
#[command(after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

fn main() -> ExitCode {
    if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        return conclude(Cli::command().print_help().map(|()| Status::Done).map_err(Into::into))
            .into();
    }
    let matches = arguments::parse(Cli::command(), std::env::args_os().collect())
        .unwrap_or_else(|error| error.exit());
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let idle = cli.command.idle_flags();
    matches.subcommand().inspect(|(_, arguments)| idle.tell(arguments));
    // A file that gets no results must not be replaced by an empty one.
    cli.common.output.take_if(|_| idle.includes("output"));
    conclude(cli.command.run(&cli.common)).into()
}

fn conclude(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        if let Some(&ClosedPipe(earned)) = ClosedPipe::behind(&error) {
            return earned;
        }
        status::tell(&status::error_note(format_args!("{error:#}")));
        Status::BadInput
    })
}
