//! A mark for one answer or formula, as `verify`, `audit` and `grade` give it.

mod rubric;

use std::fmt::{self, Display};

use clap::Args;
use satoku::{Strategy, TableRow};
use serde_json::{Value, json};

use crate::status::Status;
use crate::stream::page::Page;
pub use rubric::Rubric;

#[derive(Args)]
pub struct Marking {
    /// Hold answers to the exact layout of their format
    #[arg(long)]
    pub strict: bool,
    /// Print a JSON object for each answer
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone)]
pub struct Mark {
    /// `right`, `wrong`, `unknown`, `timed out`, `crashed`, `not built` or `not run`.
    word: &'static str,
    status: Status,
    reason: Option<String>,
    remark: Option<String>,
}

impl Mark {
    pub fn right() -> Self {
        Self { word: "right", status: Status::Done, reason: None, remark: None }
    }

    pub fn failed(word: &'static str, reason: impl Display) -> Self {
        Self { word, status: Status::Negative, reason: Some(reason.to_string()), remark: None }
    }

    pub fn wrong(reason: impl Display) -> Self {
        Self::failed("wrong", reason)
    }

    fn unknown(status: Status, reason: impl Display) -> Self {
        Self { status, ..Self::failed("unknown", reason) }
    }

    pub fn remarking(self, remark: String) -> Self {
        Self { remark: Some(remark), ..self }
    }

    pub fn is_right(&self) -> bool {
        self.status == Status::Done
    }

    pub fn account(&self, page: &mut Page) {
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

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reason.as_ref().or(self.remark.as_ref()) {
            Some(words) => write!(f, "{}: {words}", self.word),
            None => f.write_str(self.word),
        }
    }
}

pub fn append(row: &TableRow, verdict: &str, reason: &str, page: &mut Page) {
    row.write_with(&[("verdict", verdict), ("reason", reason)], &mut page.text);
}

impl Marking {
    pub fn rubric<'a>(&self, strategies: &'a [Strategy]) -> Rubric<'a> {
        Rubric { is_strict: self.strict, strategies }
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
        page.line(format_args!(
            "{mark}{}",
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
