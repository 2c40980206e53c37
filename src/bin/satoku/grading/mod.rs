//! Running a student's program on puzzles. It runs with the user's rights: this is no sandbox.

mod advice;
mod archive;
pub mod class;
mod evidence;
mod examiner;
mod exercise;
mod leftovers;
mod process;
mod program;
mod replies;
mod report;
pub mod roster;
pub mod suite;

pub use advice::advice;
pub use examiner::{Examiner, Graded};
pub use exercise::{Exercise, Posing, Protocol};
pub use leftovers::clean_up_on_signals;
pub use process::Limits;
pub use program::Program;
pub use report::Report;
