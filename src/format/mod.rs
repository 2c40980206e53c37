//! Puzzles as text: reading them as people have them, and writing them back.

mod fpuzzles;
mod read;
mod style;
mod symbols;
mod write;

pub(crate) use read::{AnswerInput, Line, Lines, is_heading, solution_in_fpuzzles};
pub use read::{ReadError, ReadNote, ReadOptions, Reader, Record, TableRow};
pub use style::{Format, Style};
pub use symbols::Symbols;
pub(crate) use write::{Arrow, Diagram, Role};
pub use write::{Booklet, Drawing, Geometry, MissingCharacter, Paper, Sheet, Tile};
