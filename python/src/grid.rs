//! The class `Grid`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use satoku::{Format, Grid, Record};

use crate::errors::{UnsupportedError, option, raise};
use crate::source::{Reading, Source};

/// A puzzle or a solution, with its blocks and rules. It never changes.
#[pyclass(name = "Grid", module = "satoku", frozen)]
pub struct PyGrid(pub Record);

impl PyGrid {
    /// A grid that is written in the same symbols as a puzzle.
    pub fn like(puzzle: &Record, grid: Grid) -> Self {
        let mut record = Record::from(grid);
        record.style = puzzle.style;
        Self(record)
    }
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (puzzle, *, blocks = None, rules = Vec::new()))]
    fn new(
        puzzle: &Bound<'_, PyAny>,
        blocks: Option<String>,
        rules: Vec<String>,
    ) -> PyResult<Self> {
        Reading::new(blocks, &rules)?.one(puzzle.py(), &Source::of(puzzle)?).map(Self)
    }

    /// The block shape, as in "3x3".
    #[getter]
    fn blocks(&self) -> String {
        self.0.grid.shape().to_string()
    }

    /// The rules beyond the classic ones, each as a line of the `rules` format.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.grid.rules().iter().map(ToString::to_string).collect()
    }

    /// The rows of values, with 0 for a blank.
    fn tolist(&self) -> Vec<Vec<u32>> {
        let rows = self.0.grid.values().chunks(self.0.grid.shape().side());
        rows.map(|row| row.iter().copied().map(u32::from).collect()).collect()
    }

    /// The grid in one of the program's formats, such as "line", "pretty" or "svg".
    fn to(&self, format: &str) -> PyResult<String> {
        let (style, mut text) = (self.0.style.with_format(option(format)?), Vec::new());
        style.write_puzzle(&self.0.grid, &mut text).map_err(raise::<UnsupportedError>)?;
        Ok(String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(&text)).into())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to(Format::Svg.name())
    }

    fn __str__(&self) -> String {
        self.0.grid.to_text().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("Grid({:?})", self.__str__())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.grid == other.0.grid
    }

    fn __hash__(&self) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.0.grid)
    }

    /// A pickle holds the puzzle's text, which every later release reads.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (this.get().0.grid.to_text(),))
    }
}
