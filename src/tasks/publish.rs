//! A link with which players can solve a puzzle in SudokuPad.

use serde::Serialize;

use super::show::{Absence, Forms, View, line, result};
use crate::format::{Credits, Drawing, Format, Style};
use crate::grid::Grid;
use crate::solve::{Count, Disagreement, Extent, Solver};

/// A SudokuPad link. It prints as its address.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// It holds the whole puzzle, its credits and its rules in words.
    pub address: String,
    /// The puzzle's solutions, counted up to two.
    pub count: Count,
}

impl Link {
    /// Whether the puzzle has exactly one solution. Only then does the link carry it.
    pub fn has_solution(&self) -> bool {
        is_proper(&self.count)
    }

    /// Why the link carries no solution, in words, if it carries none.
    pub fn remark(&self) -> Option<&'static str> {
        match (self.count.found, self.count.extent) {
            (1, Extent::Exact) => None,
            (0, Extent::Exact) => Some("the link carries no solution, as the puzzle has none"),
            (0 | 1, _) => Some("the link carries no solution, as time ran out"),
            _ => Some("the link carries no solution, as the puzzle has several"),
        }
    }
}

fn is_proper(count: &Count) -> bool {
    (count.found, count.extent) == (1, Extent::Exact)
}

impl Solver {
    /// Makes the link to a puzzle. Nothing is sent anywhere.
    ///
    /// ```
    /// use satoku::{Grid, Solver};
    ///
    /// let puzzle: Grid = "1..4..1..3..4..3".parse()?;
    /// let link = Solver::new().link(&puzzle, None)?;
    /// assert!(link.has_solution());
    /// assert_eq!(link.address.parse(), Ok(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn link(&self, puzzle: &Grid, credits: Option<&Credits>) -> Result<Link, Disagreement> {
        let count = self.list(puzzle, 2)?;
        let grid = if is_proper(&count) { &count.solutions[0] } else { puzzle };
        let mut text: Vec<u8> = Vec::new();
        Style::new(Format::Link).draw(Drawing { puzzle, credits, ..Drawing::new(grid) }, &mut text);
        Ok(Link { address: String::from_utf8_lossy(text.trim_ascii_end()).into(), count })
    }
}

result!(Link);

#[derive(Serialize)]
struct Json {
    link: Option<String>,
    solution: bool,
}

impl Forms for Link {
    fn write(&self, _view: View<'_>, output: &mut Vec<u8>) {
        line(output, &self.address)
    }

    fn json(result: Result<&Self, Absence>, _view: View<'_>) -> impl Serialize {
        let link = result.ok().map(|link| link.address.clone());
        Json { link, solution: result.is_ok_and(Self::has_solution) }
    }
}
