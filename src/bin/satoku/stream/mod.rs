//! The stream of work: puzzles come from sources, pass through the workers in batches, and leave
//! as pages of results in input order.

pub mod folder;
pub mod input;
pub mod output;
pub mod page;
pub mod pipeline;
pub mod progress;
pub mod replacement;
pub mod sink;
pub mod source;
pub mod supply;
pub mod target;
