//! Solving as a person does: one step at a time, by the easiest technique that gives one.
//!
//! The techniques, their order and their ratings are Sudoku Explainer's, but for those that only
//! variants have. All of them may assume that the puzzle has exactly one solution, and that no earlier one applies.
//!
//! These terms are used throughout:
//!
//! - A *mark* is a candidate: one value in one cell. To *strike* a mark is to eliminate it.
//! - A *group* is a set of marks of which exactly one is true: the candidates of a cell, or the
//!   places for a value in a unit. Its *members* are those of its marks that are still possible.
//! - Two marks are *rivals* if they cannot both be true. Two cells *see* each other if their values
//!   must differ.
//! - A *demand* is a constraint from a variant's rule, such as "these three cells add up to 15". A
//!   *way* is one assignment of values to its cells that satisfies it.
//! - *The scale* is Sudoku Explainer's rating scale. Ratings are stored in tenths, so 26 is 2.6.
//! - While a puzzle is being rated, a step is *free* if it is rated no higher than the hardest step
//!   so far. It cannot raise the rating, so the search need not find the easiest such step.

mod aligned;
mod almost_locked;
mod alternating;
mod bug;
mod catalogue;
mod chains;
mod colouring;
mod confinement;
mod deadly;
mod demands;
mod finned_fish;
mod fish;
mod ladder;
mod layout;
mod locked;
mod marks;
mod pattern;
mod rating;
mod rule_steps;
pub(crate) mod shapes;
mod sight;
mod singles;
mod strong_links;
mod subsets;
mod sue_de_coq;
mod teacher;
mod technique;
mod trials;
mod unique_loops;
mod w_wing;
mod wings;
mod words;

pub(crate) use catalogue::every_step;
pub(crate) use chains::hardness;
pub(crate) use ladder::{Allowed, Unfinished, easiest, fill_cells};
pub(crate) use layout::{Home, Layout, Mark};
pub(crate) use marks::{Marks, Snapshot};
pub(crate) use pattern::{Argument, Because, Deduction, Pattern, StrongLink, Trial};
pub use rating::{Rating, RatingError, Scale};
pub(crate) use teacher::{Halt, Teacher};
pub use technique::Technique;
pub(crate) use trials::causes_in;
pub(crate) use words::Voice;

#[cfg(test)]
mod named_tests;
#[cfg(test)]
mod tests;
