//! Reading a puzzle as the keywords say.

use pyo3::prelude::*;
use satoku::{Format, Grid, ReadNote, ReadOptions, Record, Rule, Shape, Style, Symbols};

use crate::cells;
use crate::errors::{ReadError, option, optional, raise, warn};
use crate::patience::without_panic;
use crate::source::Source;

/// The keywords `blocks`, `rules` and `as_read`.
pub struct Reading {
    pub options: ReadOptions,
    pub rules: Vec<Rule>,
    /// Whether a puzzle's unread text is dropped.
    pub as_read: bool,
}

impl FromPyObject<'_, '_> for Reading {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (blocks, rules, as_read): (Option<String>, Vec<String>, bool) = keywords.extract()?;
        Ok(Self { as_read, ..Self::new(blocks, &rules)? })
    }
}

impl Reading {
    pub fn new(blocks: Option<String>, rules: &[String]) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.shape = optional(blocks)?;
        let rules = rules.iter().map(|rule| option(rule)).collect::<PyResult<_>>()?;
        Ok(Self { options, rules, as_read: false })
    }

    /// A puzzle by itself. What is wrong with it is raised, and notes are warnings.
    pub fn one(&self, py: Python<'_>, source: &Source<'_>) -> PyResult<Record> {
        let mut notes: Vec<ReadNote> = Vec::new();
        let read = || self.read(source, |note| notes.push(note)).map_err(raise::<ReadError>);
        let record = without_panic(read)?;
        warn(py, notes).map(|()| record)
    }

    /// A puzzle, or the reason that there is none. `on_note` gets each of the reader's notes.
    #[inline]
    pub fn read(
        &self,
        source: &Source<'_>,
        on_note: impl FnMut(ReadNote),
    ) -> Result<Record, String> {
        let mut record = match source {
            Source::Text(text) => self.of_text(text, None, on_note)?,
            Source::Cells(values) => self.of_cells(values)?,
            Source::Lists(text) => self.of_text(text, Some(Format::Array), on_note)?,
            Source::Grid(grid) if self.options.shape.is_none_or(|it| it == grid.shape()) => {
                (**grid).clone().into()
            }
            Source::Grid(grid) => self.of_text(&grid.to_text(), None, on_note)?,
            Source::Refused(reason) => return Err(reason.clone()),
        };
        if self.as_read {
            record.grid.clear_unread();
        }
        for rule in &self.rules {
            record.grid.add_rule(rule.clone()).map_err(|error| error.to_string())?;
        }
        Ok(record)
    }

    #[inline(always)]
    fn of_text(
        &self,
        text: &str,
        format: Option<Format>,
        on_note: impl FnMut(ReadNote),
    ) -> Result<Record, String> {
        let mut options = self.options;
        options.format = format;
        let (record, notes) = Record::read(text, options).map_err(|error| format!("{error:#}"))?;
        notes.into_iter().for_each(on_note);
        Ok(record)
    }

    /// The blocks of a grid that has this many cells.
    #[inline]
    pub fn shape_for(&self, cell_count: usize) -> Result<Shape, String> {
        let shape = match self.options.shape {
            Some(shape) => shape,
            None if cell_count == Shape::CLASSIC.cell_count() => Shape::CLASSIC,
            None => Shape::squarest(cell_count.isqrt()).map_err(|error| error.to_string())?,
        };
        match shape.cell_count() == cell_count {
            true => Ok(shape),
            false => Err(format!("a row of {cell_count} cells is no grid of {shape} blocks")),
        }
    }

    /// A puzzle that came as numbers is answered in numbers.
    #[inline]
    fn of_cells(&self, values: &[u8]) -> Result<Record, String> {
        let shape = self.shape_for(values.len())?;
        let mut grid = Grid::from_values(shape, values)
            .ok_or_else(|| cells::misfit(values.iter().map(|&value| value.into())))?;
        if shape.side() > 9 {
            grid.set_symbols(Symbols::Decimal);
        }
        let mut record = Record::from(grid);
        record.style = Style::new(Format::Array);
        Ok(record)
    }
}
