//! Why a task that asks the solver many questions ends early.

use crate::budget::Stopped;
use crate::solve::Disagreement;

/// Running out of time leaves a result that says so, while a disagreement withholds the result.
pub(super) enum Halt {
    OutOfTime,
    Disagreement(Disagreement),
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::OutOfTime
    }
}

impl From<Disagreement> for Halt {
    fn from(disagreement: Disagreement) -> Self {
        Self::Disagreement(disagreement)
    }
}
