//! `satoku grade`.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use satoku::{AnswerReader, Format, Record, Solver, Stated, Strategy, Style};
use serde_json::json;

use super::marking::{Mark, Marking};
use crate::grading::{self, Ending, MAX_OUTPUT_BYTES, Program, Protocol, Run};
use crate::options::{Common, Reading};
use crate::status::Status;
use crate::stream::input::Puzzles;
use crate::stream::output::Output;
use crate::stream::page::Totals;
use crate::stream::pipeline::Pipeline;
use crate::stream::source::Source;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// For our own work on an answer, which a tight limit on the program must not cut short.
const JUDGING_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(mut_arg("strategy", |strategy| {
    strategy.help("The strategy to ask for [default: 3], and to compare count lines with")
}))]
pub struct Grade {
    /// Files or one-line puzzles [default: a built-in suite aimed at usual mistakes]
    puzzles: Vec<OsString>,
    /// The program and its arguments; it has 10 seconds a puzzle unless --timeout says otherwise
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    /// How the program gets its puzzle
    #[arg(long, value_enum, default_value_t)]
    protocol: ProtocolName,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ProtocolName {
    /// OHJ-2206: the puzzle on standard input
    #[default]
    Stdin,
    /// Assignment 2: a strategy and a file's name on standard input
    Dialogue,
}

impl Grade {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let (protocol, format) = match self.protocol {
            ProtocolName::Stdin => (Protocol::Stdin, Format::Blocks),
            ProtocolName::Dialogue => (
                Protocol::Dialogue(self.marking.strategy.unwrap_or(Strategy::HiddenSingles)),
                Format::Spaced,
            ),
        };
        let (sources, how): (Vec<Source>, _) = match self.puzzles.is_empty() {
            true => (
                grading::suite(protocol).map(|(name, text)| Source::text(name, text)).collect(),
                Default::default(),
            ),
            false => (Source::all(&self.puzzles)?, self.reading.how(common)),
        };
        let program =
            Program::new(&self.program, protocol, common.timeout.unwrap_or(DEFAULT_TIMEOUT))?;
        let solver = common.solver().with_timeout(common.timeout.max(Some(JUDGING_TIMEOUT)));

        let output = Output::new(common.output.as_deref(), &sources)?;
        let mut output = Pipeline::new(output, common, &solver, 1).run(
            Puzzles::new(&sources, how),
            |items, page| {
                for item in items {
                    let Some((record, location)) =
                        page.puzzle_of(item, |page| self.marking.write_invalid(page))
                    else {
                        continue;
                    };
                    let name = if self.puzzles.is_empty() {
                        item.source.name.clone()
                    } else {
                        location.to_string()
                    };
                    let mut posed = record.clone();
                    posed.style = Style::new(format);
                    let run = match program.run(&posed) {
                        Ok(run) => run,
                        Err(error) => return page.failure = Some(error),
                    };
                    let seconds = run.time.as_secs_f64();
                    let fields = json!({ "puzzle": name, "seconds": seconds });
                    self.marking.write(
                        &self.mark(&solver, &posed, &run),
                        Some(format!("{name}, {seconds:.3} s")),
                        fields,
                        page,
                    );
                }
            },
        )?;
        let Totals { good, bad, .. } = output.totals;
        output.print_with(|page| match self.marking.json {
            true => page.line(json!({ "right": good, "total": good + bad })),
            false => page.line(format_args!("total: {good} of {} right", good + bad)),
        })?;
        output.finish()
    }

    fn mark(&self, solver: &Solver, puzzle: &Record, run: &Run) -> Mark {
        let code = match &run.ending {
            Ending::TimedOut => return Mark::failed("timed out", "the program was stopped"),
            Ending::Flooded => {
                return Mark::wrong(format_args!(
                    "more than {} MiB of output",
                    MAX_OUTPUT_BYTES >> 20
                ));
            }
            Ending::Killed(how) => return Mark::failed("crashed", how),
            Ending::Exited(code) => *code,
        };
        let mut answers = if self.marking.strict {
            AnswerReader::strict(&run.answer)
        } else {
            AnswerReader::new(&run.answer[..])
        };
        // An exit code alone is no crash: some programs report an unsolvable puzzle with one.
        match answers.next_for(puzzle) {
            None if code != 0 => {
                Mark::failed("crashed", format_args!("exit code {code}, and no answer"))
            }
            None => Mark::wrong("the answer is missing"),
            Some(answer) if code != 0 && matches!(answer.stated, Stated::Unreadable(_)) => {
                Mark::failed("crashed", format_args!("exit code {code}, and no readable answer"))
            }
            Some(answer) => match self.marking.mark(solver, &puzzle.grid, &answer) {
                mark if mark.is_right() && answers.next_for(puzzle).is_some() => {
                    Mark::wrong("a surplus answer follows the first")
                }
                mark => mark,
            },
        }
    }
}
