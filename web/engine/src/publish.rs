//! Writing a puzzle as a file or a link.

use std::num::NonZeroUsize;

use satoku::{Booklet, Format, Paper, Style};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Puzzle, solver};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Conversion {
    puzzle: Puzzle,
    format: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Converted {
    text: String,
    /// What the text lacks, such as the solution in a link.
    remark: Option<String>,
}

pub fn convert(Conversion { puzzle, format }: Conversion) -> anyhow::Result<Converted> {
    let grid = puzzle.grid()?;
    let mut text: Vec<u8> = Vec::new();
    let export = solver().export(&grid, Style::of(&grid, format.parse()?), &mut text)?;
    let remark = export.omission.map(|omission| omission.to_string());
    Ok(Converted { text: String::from_utf8(text)?, remark })
}

/// A PDF with the puzzle and its solution.
pub fn booklet(puzzle: Puzzle) -> anyhow::Result<Vec<u8>> {
    let grid = puzzle.grid()?;
    let printable = solver()
        .printable(&grid)?
        .map_err(|improper| anyhow::anyhow!("it is not fit to print: {improper}"))?;
    let title = grid.title().unwrap_or("Sudoku");
    let mut booklet = Booklet::new(title, Paper::A4, NonZeroUsize::MIN)?;
    booklet.add(&grid, &printable.solution, Style::of(&grid, Format::Svg), &printable.label)?;
    Ok(booklet.to_pdf()?)
}
