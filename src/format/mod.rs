//! Puzzles as text: reading them as people have them, and writing them back.

mod credits;
mod fpuzzles;
mod looks;
mod read;
mod style;
mod symbols;
mod write;

pub use credits::Credits;
pub(crate) use read::{AnswerInput, Line, Lines, is_heading, solution_in_fpuzzles};
pub use read::{ReadError, ReadNote, ReadOptions, Reader, Record, TableRow};
pub use style::{Format, Style};
pub use symbols::Symbols;
pub(crate) use write::{Arrow, Diagram, Pencil, Role};
pub use write::{Booklet, Drawing, Geometry, MissingCharacter, Paper, Sheet, Tile};
