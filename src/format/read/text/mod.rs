//! From bytes to numbered lines, each of a known kind.

mod bytes;
mod kind;
mod line;
mod lines;

pub(crate) use kind::is_heading;
pub(super) use kind::{Border, Kind, could_hold_cells, is_bar, is_pencil_row, looks_like_a_puzzle};
pub(crate) use line::Line;
pub(super) use line::{Columns, plain_text};
pub(crate) use lines::Lines;
