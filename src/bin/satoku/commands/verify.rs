//! `satoku verify`.

use std::ffi::OsString;
use std::io::Read;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use satoku::{Answer, AnswerReader, Record, Stated};
use serde_json::json;

use super::marking::{Mark, Marking};
use crate::options::{Common, Reading};
use crate::status::Status;
use crate::stream::input::{Item, Puzzles};
use crate::stream::output::Output;
use crate::stream::pipeline::Pipeline;
use crate::stream::source::Source;
use crate::stream::supply::Supply;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// Strict reading holds the answers in memory.
const MAX_STRICT_BYTES: u64 = 1 << 30;

#[derive(Args)]
pub struct Verify {
    /// The puzzles: a file, `-`, or a one-line puzzle
    puzzles: OsString,
    /// Their answers, in the same order: a file, `-`, or one answer
    answers: OsString,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    reading: Reading,
}

/// Each puzzle with its answer, and then any answers that are left over.
struct Pairs<'a> {
    puzzles: Puzzles<'a>,
    answers: AnswerReader<'a>,
    /// Answers without a readable puzzle are read as answers to this one.
    latest: Option<Record>,
    is_broken_off: bool,
}

impl<'a> Iterator for Pairs<'a> {
    type Item = (Option<Item<'a>>, Option<Answer>);

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.puzzles.next();
        match item.as_ref().map(|item| &item.record) {
            Some(Ok(record)) => self.latest = Some(record.clone()),
            Some(Err(unreadable)) if unreadable.is_record => {
                self.answers.skip_line();
                return Some((item, None));
            }
            Some(Err(_)) => self.is_broken_off = true,
            None => {}
        }
        let answer = self
            .latest
            .as_ref()
            .filter(|_| !self.is_broken_off)
            .and_then(|puzzle| self.answers.next_for(puzzle));
        // Text that trails the last answer is no further answer, unless the layout is held to.
        let is_surplus = answer.as_ref().is_some_and(|answer| {
            !matches!(answer.stated, Stated::Unreadable(_)) || answer.departure.is_some()
        });
        (item.is_some() || is_surplus).then_some((item, answer))
    }
}

impl Supply for Pairs<'_> {}

impl Verify {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let (puzzles, answers) = ([Source::new(&self.puzzles)], Source::new(&self.answers));
        ensure!(
            !(puzzles[0].is_standard_input() && answers.is_standard_input()),
            "only one of the two can be standard input"
        );
        let output = Output::new(common.output.as_deref(), &[puzzles[0].clone(), answers.clone()])?;
        let mut text: Vec<u8> = Vec::new();
        let answers = if self.marking.strict {
            answers
                .open()?
                .take(MAX_STRICT_BYTES)
                .read_to_end(&mut text)
                .with_context(|| format!("cannot read {}", answers.name))?;
            ensure!(
                (text.len() as u64) < MAX_STRICT_BYTES,
                "{}: --strict takes at most 1 GiB of answers",
                answers.name
            );
            AnswerReader::strict(&text)
        } else {
            AnswerReader::new(answers.open()?)
        };
        let solver = common.solver_within(DEFAULT_TIMEOUT);
        let pipeline = Pipeline::new(output, common, &solver, 1);
        let puzzles = pipeline.puzzles(&puzzles, self.reading.options(common));

        let pairs = Pairs { puzzles, answers, latest: None, is_broken_off: false };
        let output = pipeline.run(pairs, |pairs, page| {
            for (item, answer) in pairs {
                let puzzle = item
                    .as_ref()
                    .map(|item| page.puzzle_of(item, |page| self.marking.write_invalid(page)));
                let mark = match (puzzle, answer) {
                    (Some(None), _) => continue,
                    (Some(Some((record, _))), Some(answer)) => {
                        self.marking.mark(&solver, &record.grid, answer)
                    }
                    (Some(Some(_)), None) => Mark::wrong("the answer is missing"),
                    (None, _) => Mark::wrong("a surplus answer, with no puzzle left for it"),
                };
                self.marking.write(&mark, None, json!({}), page);
            }
        })?;
        output.finish()
    }
}
