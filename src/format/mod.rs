//! Puzzles as text: reading them as people have them, and writing them back.

mod read;
mod style;
mod symbols;
mod write;

pub use read::{Answer, AnswerReader, ReadError, ReadOptions, Reader, Record, Stated};
pub use style::{Format, Style};
pub use symbols::Symbols;
pub use write::{Drawing, Sheet, Tile};
