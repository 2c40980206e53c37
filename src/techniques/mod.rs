//! Solving as a person does: one step at a time, by the easiest technique that gives one.
//!
//! The techniques, their order and their ratings are Sudoku Explainer's. All of them may assume
//! that the puzzle has exactly one solution, and that no earlier one applies.

mod aligned;
mod bug;
mod chains;
mod confinement;
mod deadly;
mod fish;
mod ladder;
mod layout;
mod locked;
mod marks;
mod pattern;
mod rating;
mod singles;
mod strong_links;
mod subsets;
mod technique;
mod unique_loops;
mod wings;
mod words;

pub(crate) use ladder::{Unfinished, easiest};
pub(crate) use layout::Mark;
pub(crate) use marks::Marks;
pub(crate) use pattern::{Because, Deduction, Pattern};
pub use rating::{Rating, RatingError, Scale};
pub use technique::Technique;
pub(crate) use words::Voice;

#[cfg(test)]
mod tests;
