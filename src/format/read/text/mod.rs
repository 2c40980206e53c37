//! From bytes to numbered lines, each of a known kind.

mod bytes;
mod kind;
mod line;
mod lines;

pub(super) use kind::{
    Border, Kind, could_hold_cells, is_bar, is_heading, is_pencil_row, looks_like_a_puzzle,
};
pub(super) use line::{Columns, Line, plain_text};
pub(super) use lines::Lines;
