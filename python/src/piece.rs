//! Some rows of a column or of an array, as `satoku/_pieces.py` cuts them.

use std::borrow::Cow;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrow::ArrowColumn;
use crate::source::{Role, Source};

/// Keeps the rows alive while they are worked on. Only those of a list are copied.
pub enum Piece<'py> {
    Objects(Vec<Source<'static>>),
    Arrow(Bound<'py, ArrowColumn>, Role),
    Bytes(PyReadonlyArray2<'py, u8>),
    Numbers(PyReadonlyArray2<'py, i64>),
}

/// A piece's rows, for any thread to read.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    Objects(&'a [Source<'static>]),
    Arrow(&'a ArrowColumn, Role),
    /// All the cells, and the number in a row.
    Bytes(&'a [u8], usize),
    Numbers(&'a [i64], usize),
}

impl<'py> Piece<'py> {
    pub fn new(rows: &Bound<'py, PyAny>, role: Role) -> PyResult<Self> {
        if let Ok(list) = rows.cast::<PyList>() {
            let sources = list.iter().map(|row| Source::in_role(&row, role));
            sources.collect::<PyResult<_>>().map(Self::Objects)
        } else if let Ok(column) = rows.cast::<ArrowColumn>() {
            Ok(Self::Arrow(column.clone(), role))
        } else if let Ok(bytes) = rows.extract() {
            Ok(Self::Bytes(bytes))
        } else {
            Ok(Self::Numbers(rows.extract()?))
        }
    }

    pub fn rows(&self) -> PyResult<Rows<'_>> {
        Ok(match self {
            Self::Objects(sources) => Rows::Objects(sources),
            Self::Arrow(column, role) => Rows::Arrow(column.get(), *role),
            Self::Bytes(array) => Rows::Bytes(array.as_slice()?, array.shape()[1]),
            Self::Numbers(array) => Rows::Numbers(array.as_slice()?, array.shape()[1]),
        })
    }
}

impl<'a> Rows<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Objects(sources) => sources.len(),
            Self::Arrow(column, _) => column.__len__(),
            Self::Bytes(cells, count) => cells.len() / count,
            Self::Numbers(cells, count) => cells.len() / count,
        }
    }

    /// The cells in each row, if these are the rows of an array.
    pub fn cell_count(self) -> Option<usize> {
        match self {
            Self::Bytes(_, count) | Self::Numbers(_, count) => Some(count),
            Self::Objects(_) | Self::Arrow(..) => None,
        }
    }

    #[inline(always)]
    pub fn source(self, row: usize) -> Cow<'a, Source<'a>> {
        Cow::Owned(match self {
            Self::Objects(sources) => return Cow::Borrowed(&sources[row]),
            Self::Arrow(column, role) => column.source(row, role),
            Self::Bytes(cells, count) => Source::Cells(cells[row * count..][..count].into()),
            Self::Numbers(cells, count) => Source::of_square(&cells[row * count..][..count]),
        })
    }
}
