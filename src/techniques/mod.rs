//! Solving as a person does: one step at a time, by the easiest technique that gives one.
//!
//! The techniques, their order and their ratings are Sudoku Explainer's, but for those that only
//! variants have. All of them may assume that the puzzle has exactly one solution, and that no earlier one applies.

mod aligned;
mod bug;
mod chains;
mod confinement;
mod deadly;
mod demands;
mod fish;
mod ladder;
mod layout;
mod locked;
mod marks;
mod pattern;
mod rating;
mod rule_steps;
mod sight;
mod singles;
mod strong_links;
mod subsets;
mod technique;
mod trials;
mod unique_loops;
mod wings;
mod words;

pub(crate) use chains::hardness;
pub(crate) use ladder::{Unfinished, easiest};
pub(crate) use layout::{Home, Layout, Mark};
pub(crate) use marks::{Marks, Snapshot};
pub(crate) use pattern::{Because, Deduction, Pattern};
pub use rating::{Rating, RatingError, Scale};
pub(crate) use rule_steps::{really_leans_on, whole_limit};
pub use technique::Technique;
pub(crate) use words::Voice;

#[cfg(test)]
mod tests;
