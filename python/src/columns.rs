//! The results of many rows, column by column.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;
use satoku::Grid;
use serde_json::Value;

use crate::rows::Row;

/// The columns that hold grids.
const GRIDS: [&str; 3] = ["puzzle", "solution", "canonical"];

pub struct Columns {
    /// Each row with the number of times that it stands. Without their grids, most rows are alike.
    rows: Vec<(Row, usize)>,
    /// The columns of grids, in the order of [`GRIDS`].
    grids: [Grids; GRIDS.len()],
    /// The cells of a grid, if grids go back as an array and not as text.
    cell_count: Option<usize>,
}

/// Grids one after the other, as cells or as texts.
#[derive(Default)]
struct Grids {
    bytes: Vec<u8>,
    /// The length of each text. It is 0 for a row that has no grid.
    lengths: Vec<usize>,
}

impl Columns {
    pub fn new(cell_count: Option<usize>) -> Self {
        Self { rows: Vec::new(), grids: Default::default(), cell_count }
    }

    pub fn len(&self) -> usize {
        self.rows.iter().map(|(_, times)| times).sum()
    }

    pub fn add(&mut self, row: Row) {
        self.add_times(row, 1)
    }

    fn add_times(&mut self, row: Row, times: usize) {
        match self.rows.last_mut() {
            Some((last, count)) if *last == row => *count += times,
            _ => self.rows.push((row, times)),
        }
    }

    #[inline]
    pub fn repeat_last(&mut self) {
        self.rows.last_mut().expect("there is a row to repeat").1 += 1;
    }

    /// Adds a grid, which comes with a function that appends its text. In an array, a row that has no grid
    /// is all blanks.
    #[inline]
    pub fn add_grid(&mut self, name: &str, grid: Option<(&Grid, impl FnOnce(&mut Vec<u8>))>) {
        let column = GRIDS.iter().position(|&own| own == name).expect("it is a column of grids");
        let Grids { bytes, lengths } = &mut self.grids[column];
        let start = bytes.len();
        match (self.cell_count, grid) {
            (Some(count), Some((grid, _))) if grid.values().len() == count => {
                bytes.extend_from_slice(grid.values())
            }
            (Some(count), _) => bytes.resize(start + count, 0),
            (None, Some((_, write))) => {
                write(bytes);
                lengths.push(bytes.len() - start)
            }
            (None, None) => lengths.push(0),
        }
    }

    pub fn append(&mut self, later: Self) {
        if self.rows.is_empty() {
            *self = later;
            return;
        }
        later.rows.into_iter().for_each(|(row, times)| self.add_times(row, times));
        for (own, later) in self.grids.iter_mut().zip(later.grids) {
            own.bytes.extend(later.bytes);
            own.lengths.extend(later.lengths);
        }
    }

    /// Calls `store` with each key of `model` and the column's next values. Those are an iterable, or a flat
    /// array of cells where grids go back as an array.
    pub fn hand_over(mut self, model: &Row, store: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = store.py();
        let repeat = py.import("itertools")?.getattr("repeat")?;
        for key in model.keys() {
            let grids = GRIDS.iter().position(|name| name == key);
            match grids.map(|column| std::mem::take(&mut self.grids[column])) {
                Some(grids) if self.cell_count.is_some() => {
                    store.call1((key, numpy::PyArray1::from_vec(py, grids.bytes)))?;
                }
                Some(grids) => drop(store.call1((key, grids.texts(py)?))?),
                None if self.rows.is_empty() => drop(store.call1((key, ()))?),
                None => {
                    // Rows that have the same value share one object.
                    for run in self.rows.chunk_by(|one, other| one.0.get(key) == other.0.get(key)) {
                        let value = object_of(run[0].0.get(key).unwrap_or(&Value::Null), py)?;
                        let times: usize = run.iter().map(|(_, times)| times).sum();
                        store.call1((key, repeat.call1((value, times))?))?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Grids {
    fn texts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut rest = str::from_utf8(&self.bytes).expect("the library writes UTF-8");
        let next = |&length: &usize| {
            let text;
            (text, rest) = rest.split_at(length);
            Some(text).filter(|text| !text.is_empty())
        };
        PyList::new(py, self.lengths.iter().map(next))
    }
}

/// No result of many rows has a list or an object in a column.
fn object_of<'py>(value: &Value, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) if number.is_f64() => number.as_f64().into_bound_py_any(py),
        Value::Number(number) => number.as_u64().into_bound_py_any(py),
        other => other.as_str().into_bound_py_any(py),
    }
}
