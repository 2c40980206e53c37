//! A mark for one answer, as `verify` and `grade` both give it.

use std::fmt::Display;

use clap::Args;
use satoku::{Answer, Engine, Grid, Judgement, Solver, Strategy, TableRow, Verdict};
use serde_json::{Value, json};

use crate::options::one_of;
use crate::status::Status;
use crate::stream::page::Page;

#[derive(Args)]
pub struct Marking {
    /// Hold answers to the exact layout of their format
    #[arg(long)]
    pub strict: bool,
    /// Say whether a count line matches this course strategy
    #[arg(long, value_parser = one_of(Strategy::ALL))]
    pub strategy: Option<Strategy>,
    /// Print a JSON object for each answer
    #[arg(long)]
    pub json: bool,
}

pub struct Mark {
    /// `right`, `wrong`, `unknown`, `timed out` or `crashed`.
    word: &'static str,
    status: Status,
    reason: Option<String>,
    remark: Option<String>,
}

impl Mark {
    pub fn failed(word: &'static str, reason: impl Display) -> Self {
        Self { word, status: Status::Negative, reason: Some(reason.to_string()), remark: None }
    }

    pub fn wrong(reason: impl Display) -> Self {
        Self::failed("wrong", reason)
    }

    fn unknown(status: Status, reason: impl Display) -> Self {
        Self { status, ..Self::failed("unknown", reason) }
    }

    pub fn is_right(&self) -> bool {
        self.status == Status::Done
    }

    fn account(&self, page: &mut Page) {
        page.raise(self.status);
        page.totals.good += u64::from(self.is_right());
        page.totals.bad += u64::from(!self.is_right());
    }

    /// Writes a table's row back, with this mark beside it.
    pub fn append_to(&self, row: &TableRow, page: &mut Page) {
        self.account(page);
        let words = self.reason.as_deref().or(self.remark.as_deref());
        append(row, self.word, words.unwrap_or_default(), page);
    }
}

pub fn append(row: &TableRow, verdict: &str, reason: &str, page: &mut Page) {
    row.write_with(&[("verdict", verdict), ("reason", reason)], &mut page.text);
}

impl Marking {
    pub fn mark(&self, solver: &Solver, puzzle: &Grid, answer: &Answer) -> Mark {
        let mark = match solver.judge(puzzle, answer) {
            Ok(Judgement::Right) => {
                Mark { word: "right", status: Status::Done, reason: None, remark: None }
            }
            Ok(Judgement::Wrong(fault)) => return Mark::wrong(fault),
            Ok(Judgement::Unknown) => {
                Mark::unknown(Status::OutOfTime, "time ran out before the 0 was confirmed")
            }
            Err(disagreement) => Mark::unknown(Status::Bug, disagreement),
        };
        Mark {
            remark: self.strategy.map(|strategy| remark_on_count(solver, strategy, puzzle, answer)),
            ..mark
        }
    }

    /// Writes a mark. `detail` is added in brackets, and `fields` to the JSON object.
    pub fn write(&self, mark: &Mark, detail: Option<String>, fields: Value, page: &mut Page) {
        mark.account(page);
        if self.json {
            let mut object =
                json!({ "verdict": mark.word, "reason": mark.reason, "remark": mark.remark });
            for (key, value) in fields.as_object().into_iter().flatten() {
                object[key] = value.clone();
            }
            return page.line(object);
        }
        let words = mark
            .reason
            .as_ref()
            .or(mark.remark.as_ref())
            .map_or(String::new(), |words| format!(": {words}"));
        page.line(format_args!(
            "{}{words}{}",
            mark.word,
            detail.map_or(String::new(), |detail| format!(" ({detail})"))
        ));
    }

    pub fn write_invalid(&self, page: &mut Page) {
        if self.json {
            page.line(json!({ "verdict": "invalid", "reason": null, "remark": null }))
        } else {
            page.line("invalid")
        }
    }
}

/// A count that differs is no fault, as the assignment leaves ties open.
fn remark_on_count(solver: &Solver, strategy: Strategy, puzzle: &Grid, answer: &Answer) -> String {
    let Some(stated) = answer.assignments else { return "there is no count line".into() };
    let number = strategy.number();
    let course = solver.clone().with_engine(Engine::Course(strategy)).with_oracle(false);
    match course
        .solve(puzzle)
        .ok()
        .filter(|outcome| outcome.verdict != Verdict::Unknown)
        .and_then(|outcome| outcome.effort)
    {
        None => {
            format!("strategy {number} ran out of time, so the count {stated} was not compared")
        }
        Some(effort) if stated == effort.placed => {
            format!("the count {stated} matches strategy {number}, counting values placed")
        }
        Some(effort) if stated == effort.tried => {
            format!("the count {stated} matches strategy {number}, counting values tried")
        }
        Some(effort) => format!(
            "the count {stated} matches neither convention for strategy {number}: {} placed, {} tried",
            effort.placed, effort.tried
        ),
    }
}
