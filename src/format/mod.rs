//! Puzzles as text: reading them as people have them, and writing them back.

mod caption;
mod fpuzzles;
mod looks;
mod own_words;
mod read;
mod style;
mod symbols;
mod titles;
mod wrap;
mod write;

pub use crate::grid::Symbols;
pub(crate) use read::{AnswerInput, Line, Lines, is_heading, solution_in_fpuzzles};
pub use read::{ReadError, ReadNote, ReadOptions, Reader, Record, TableRow};
pub use style::{Format, Style};
pub use titles::RuleShape;
pub(crate) use write::{Arrow, Badge, Diagram, Pencil, Role, link_to};
pub use write::{
    Booklet, BookletError, Drawing, Geometry, Layers, Length, LengthError, MissingCharacter,
    Overlay, PageLayout, Paper, PerPage, Sheet, Tile,
};
