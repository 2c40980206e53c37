//! Writing a puzzle in any format, so that it reads back as the same puzzle.

use itertools::Itertools;

use super::publish::{Omission, check_pills};
use super::show::line;
use crate::format::{Format, ReadOptions, Record, Style};
use crate::grid::{Grid, Kind, Shape, Symbols};
use crate::solve::{Confirmation, SolveError, Solver, Unwritable};

/// What there is to know about a puzzle that [`Solver::export`] has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// What the text lacks, though a reader might expect it there.
    pub omission: Option<Omission>,
    /// The oracle's word on the solution in a link. It is off for a text that has no solution in it.
    pub confirmation: Confirmation,
}

impl Solver {
    /// Appends a puzzle to `output` in any format, with its title and author where the format has a
    /// place for them. A link also gets the solution, if there is exactly one. A format that would
    /// lose the puzzle's rules refuses it, and then nothing is appended. So does one that would lose its
    /// [unread text](Grid::unread), unless the puzzle is [admitted](Self::admit) without that, and
    /// one that would lose its fog, or be read back or drawn as another puzzle. Only the blocks may be
    /// left out, since a reader can be told those.
    ///
    /// ```
    /// use satoku::{Format, Grid, Solver, Style};
    ///
    /// let (puzzle, mut text) = (Grid::empty("3x2".parse()?), Vec::new());
    /// let export = Solver::new().export(&puzzle, Style::of(&puzzle, Format::Line), &mut text)?;
    /// assert_eq!(text.len(), 37);
    /// assert_eq!(export.omission.unwrap().to_string(), "`line` cannot state blocks of 3x2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn export(
        &self,
        puzzle: &Grid,
        style: Style,
        output: &mut Vec<u8>,
    ) -> Result<Export, SolveError> {
        // Nearly all of the puzzles in a long file need none of the checks.
        let is_plain = !puzzle.is_variant() && puzzle.caption().is_none();
        if is_plain && puzzle.shape() == Shape::CLASSIC && style.is_unmistakable() {
            style.write_puzzle(puzzle, output)?;
            return Ok(Export { omission: None, confirmation: Confirmation::Off });
        }
        let start = output.len();
        self.export_with_checks(puzzle, style, output).inspect_err(|_| output.truncate(start))
    }

    fn export_with_checks(
        &self,
        puzzle: &Grid,
        style: Style,
        output: &mut Vec<u8>,
    ) -> Result<Export, SolveError> {
        let (format, shape, start) = (style.format(), puzzle.shape(), output.len());
        if !format.is_written() {
            return Err(Unwritable(format!(
                "`{format}` is only read: write the puzzle --to rules"
            ))
            .into());
        } else if format == Format::Link {
            let link = self.link(puzzle)?;
            line(output, &link.address);
            let confirmation =
                if link.has_solution() { link.count.confirmation } else { Confirmation::Off };
            check_reading(&output[start..], puzzle, style)?;
            return Ok(Export { omission: link.omission(), confirmation });
        }
        style.write_puzzle(puzzle, output)?;
        if !matches!(format, Format::Rules | Format::Fpuzzles) {
            // Unread text may be dropped only where it can make no difference to the answer.
            self.admit(puzzle)?;
            if puzzle.has_fog() && !self.goes_on_as_read() {
                let advice =
                    "write it --to fpuzzles, link or rules, or give --as-read to lift the fog";
                return Err(Unwritable(format!(
                    "`{format}` cannot hold this puzzle's fog: {advice}"
                ))
                .into());
            }
        }
        match format {
            Format::Svg => check_pills(puzzle)?,
            Format::Words => {}
            // A solution is written as `solve` writes it, for someone who knows its puzzle's symbols.
            _ if !puzzle.is_variant() && puzzle.check_solves(puzzle).is_ok() => {}
            _ if shows_its_size_and_symbols(puzzle, style) => {}
            _ => check_reading(&output[start..], puzzle, style)?,
        }
        let omission = (!format.keeps(shape)).then_some(Omission::Blocks(format, shape));
        Ok(Export { omission, confirmation: Confirmation::Off })
    }
}

/// Whether a classic puzzle's text leaves a reader no choice. Its highest value shows which alphabet it is in,
/// and that it is no set of smaller grids.
fn shows_its_size_and_symbols(puzzle: &Grid, style: Style) -> bool {
    let (side, values) = (puzzle.shape().side(), puzzle.values());
    let has_a_digit = || values.iter().any(|value| (1..=9).contains(value));
    style.is_unmistakable()
        && !puzzle.is_variant()
        && (side == 9 || (side > 5 && values.contains(&(side as u8)) && has_a_digit()))
}

/// Reads a text back, and refuses it unless it gives the puzzle that it was written from.
fn check_reading(text: &[u8], puzzle: &Grid, style: Style) -> Result<(), Unwritable> {
    let (format, shape) = (style.format(), puzzle.shape());
    let options =
        ReadOptions { shape: (!format.keeps(shape)).then_some(shape), ..Default::default() };
    let fault = match Record::read(&String::from_utf8_lossy(text), options) {
        Ok((back, _)) if is_same_puzzle(&back.grid, puzzle) => return Ok(()),
        Ok(_) => "would be read back as another".into(),
        Err(error) => format!("would not be read back ({error})"),
    };
    let symbols = match style.symbols() {
        Symbols::Standard | Symbols::Decimal => String::new(),
        symbols => format!(" and the symbols {symbols}"),
    };
    let advice = if format == Format::Rules { "" } else { ": write it --to rules" };
    Err(Unwritable(format!("in `{format}`{symbols}, this puzzle {fault}{advice}")))
}

/// A format may state a rule in its own way, as f-puzzles states a windoku as four regions. So rules are compared
/// only where a clue could be lost: by the numbers that stand outside the grid.
fn is_same_puzzle(back: &Grid, puzzle: &Grid) -> bool {
    let units = |grid: &Grid| {
        let units = grid.units().into_iter().map(|(_, cells)| cells);
        units.sorted().dedup().collect_vec()
    };
    let outside_clues = |grid: &Grid| {
        let is_outside = |kind| matches!(kind, Kind::LittleKiller | Kind::XSum | Kind::Skyscraper);
        grid.further_rules().iter().filter(|rule| is_outside(rule.kind)).count()
    };
    let has_same_blocks = back.shape() == puzzle.shape() && !puzzle.is_variant();
    back.values().len() == puzzle.values().len()
        && (has_same_blocks || units(back) == units(puzzle))
        && (0..puzzle.values().len()).all(|cell| back.allowed(cell) == puzzle.allowed(cell))
        && outside_clues(back) == outside_clues(puzzle)
        && (puzzle.has_unread() || !back.has_unread())
}
