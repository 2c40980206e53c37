//! The results of many rows, column by column.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use satoku::Grid;
use serde_json::Value;

use crate::rows::Row;

/// The columns that hold grids.
const GRIDS: [&str; 3] = ["puzzle", "solution", "canonical"];

#[derive(Default)]
pub struct Columns {
    /// Each row with the number of times that it stands. Without their grids, most rows are alike.
    rows: Vec<(Row, usize)>,
    /// The columns of grids, if those go back as arrays: each with all its cells.
    arrays: Vec<(&'static str, Vec<u8>)>,
    /// The reader's notes, each with its row.
    pub notes: Vec<(usize, String)>,
}

impl Columns {
    pub fn add(&mut self, row: Row, times: usize) {
        match self.rows.last_mut() {
            Some((last, count)) if *last == row => *count += times,
            _ => self.rows.push((row, times)),
        }
    }

    /// Adds a grid of this many cells to an array. A row that has none is all blanks there.
    #[inline]
    pub fn add_cells(&mut self, name: &'static str, grid: Option<&Grid>, count: usize) {
        let cells = self.array(name);
        match grid.filter(|grid| grid.values().len() == count) {
            Some(grid) => cells.extend_from_slice(grid.values()),
            None => cells.resize(cells.len() + count, 0),
        }
    }

    #[inline]
    fn array(&mut self, name: &'static str) -> &mut Vec<u8> {
        let index = self.arrays.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
            self.arrays.push((name, Vec::new()));
            self.arrays.len() - 1
        });
        &mut self.arrays[index].1
    }

    pub fn append(&mut self, later: Self) {
        later.rows.into_iter().for_each(|(row, times)| self.add(row, times));
        later.arrays.into_iter().for_each(|(name, cells)| self.array(name).extend(cells));
        self.notes.extend(later.notes);
    }

    /// A list for each key of `model`, or bytes where grids go back as an array.
    pub fn into_dict<'py>(
        mut self,
        model: &Row,
        has_arrays: bool,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        for key in model.keys() {
            if let Some(name) = GRIDS.into_iter().find(|name| has_arrays && name == key) {
                columns.set_item(key, PyBytes::new(py, self.array(name)))?;
                continue;
            }
            let mut objects: Vec<Bound<'py, PyAny>> = Vec::new();
            let mut latest: (&Value, Bound<'py, PyAny>) = (&Value::Null, py.None().into_bound(py));
            for (row, times) in &self.rows {
                let value = row.get(key).unwrap_or(&Value::Null);
                if value != latest.0 {
                    latest = (value, object_of(value, py)?);
                }
                objects.extend(std::iter::repeat_n(latest.1.clone(), *times));
            }
            columns.set_item(key, PyList::new(py, objects)?)?;
        }
        Ok(columns)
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
