//! The methods of the class `Grid`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::prelude::*;
use pyo3::types::PyType;
use satoku::{Drawing, Format, Sheet, Style, Tile};

use crate::errors::{option, refusal};
use crate::grid::PyGrid;
use crate::patience::Limits;
use crate::reading::Reading;
use crate::source::Source;

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (puzzle, *, blocks = None, rules = Vec::new()))]
    fn new(
        puzzle: &Bound<'_, PyAny>,
        blocks: Option<String>,
        rules: Vec<String>,
    ) -> PyResult<Self> {
        let record = Reading::new(blocks, &rules)?.one(puzzle.py(), &Source::of(puzzle)?)?;
        Ok(Self(record.grid))
    }

    /// The block shape, as in "3x3".
    #[getter]
    fn blocks(&self) -> String {
        self.0.shape().to_string()
    }

    /// The rules beyond the classic ones, each as a line of the `rules` format.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.rules().iter().map(ToString::to_string).collect()
    }

    /// The symbols that it is written in, as in "1-9A-W" or "0-F".
    #[getter]
    fn symbols(&self) -> &'static str {
        self.0.symbols().name()
    }

    /// What the puzzle is called, or None.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    /// Who set the puzzle, or None.
    #[getter]
    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    /// The texts that came with the puzzle and may state a rule, but were not read as one.
    #[getter]
    fn unread(&self) -> Vec<&str> {
        self.0.unread().collect()
    }

    /// The rows of values, which count from 1 whatever the symbols, with 0 for a blank.
    fn tolist(&self) -> Vec<Vec<u32>> {
        let rows = self.0.values().chunks(self.0.shape().side());
        rows.map(|row| row.iter().copied().map(u32::from).collect()).collect()
    }

    /// The grid in one of the program's formats, such as "line", "pretty", "svg" or "link".
    #[pyo3(signature = (format, *, as_read = false))]
    fn to(&self, py: Python<'_>, format: &str, as_read: bool) -> PyResult<String> {
        let style = Style::of(&self.0, option(format)?);
        Limits::NONE.ask(py, |job| {
            let mut text: Vec<u8> = Vec::new();
            job.solver
                .clone()
                .with_as_read(as_read)
                .export(&self.0, style, &mut text)
                .map_err(refusal)?;
            Ok(String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text)).into())
        })
    }

    fn _repr_svg_(&self) -> String {
        Sheet::of(&[Tile::grid(Style::of(&self.0, Format::Svg), Drawing::new(&self.0))])
    }

    fn __str__(&self) -> String {
        self.0.to_text().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("Grid({:?})", self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.0)
    }

    /// A pickle holds the puzzle's text, which every later release reads.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (this.get().0.to_text(),))
    }
}
