//! What an assessment means for a run of `verify`, `audit` or `grade`.

use satoku::{Assessment, Grade, SolveError, TableRow, View};

use crate::status::Status;
use crate::stream::page::{Form, Page};

/// An assessment, with the exit status that it earns.
#[derive(Clone)]
pub struct Decision {
    pub assessment: Assessment,
    pub status: Status,
    /// Whether a program's answer was that there is no solution.
    pub is_on_denial: bool,
}

impl Decision {
    pub fn new(grade: Grade, reason: impl std::fmt::Display) -> Self {
        Ok(Assessment::new(grade, reason)).into()
    }

    pub fn wrong(reason: impl std::fmt::Display) -> Self {
        Self::new(Grade::Wrong, reason)
    }

    pub fn is_right(&self) -> bool {
        self.assessment.is_right()
    }

    pub fn account(&self, page: &mut Page) {
        page.raise(self.status);
        page.totals.good += u64::from(self.is_right());
        page.totals.bad += u64::from(!self.is_right());
    }

    pub fn write(&self, view: View<'_>, form: Form, row: Option<&TableRow>, page: &mut Page) {
        self.account(page);
        page.show(view.show(&self.assessment), form, row);
    }
}

impl From<Result<Assessment, SolveError>> for Decision {
    /// An error says nothing about the answer, so it leaves the grade unknown.
    fn from(result: Result<Assessment, SolveError>) -> Self {
        let status = match result.as_ref().map(|assessment| assessment.grade) {
            Ok(Grade::Right) => Status::Done,
            Ok(Grade::Unknown) => Status::OutOfTime,
            Ok(_) => Status::Negative,
            Err(error) => error.into(),
        };
        let assessment = result.unwrap_or_else(|error| Assessment::new(Grade::Unknown, error));
        Self { assessment, status, is_on_denial: false }
    }
}
