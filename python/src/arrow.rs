//! A column of PyArrow, Polars or pandas, read where it lies through the Arrow C interface.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, PrimitiveArray, downcast_integer_array};
use arrow_schema::DataType;
use pyo3::prelude::*;
use pyo3_arrow::input::AnyArray;

use crate::cells::{GAP, Numbers};
use crate::source::{Role, Source};

/// The rows of an Arrow column, which may lie in several chunks.
#[pyclass(module = "satoku._native", frozen)]
pub struct ArrowColumn {
    /// Each chunk, after the number of its first row. None is empty.
    chunks: Vec<(usize, ArrayRef)>,
    length: usize,
}

#[pymethods]
impl ArrowColumn {
    /// The column, if it holds strings, bytes, whole numbers or lists of those numbers.
    #[staticmethod]
    fn of(column: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        // Polars has types that Arrow lacks, such as whole numbers of 128 bits.
        let Ok(column) = column.extract::<AnyArray>() else { return Ok(None) };
        if !is_known(column.field()?.data_type()) {
            return Ok(None);
        }
        Ok(Some(Self::new(column.into_chunked_array()?.into_inner().0)))
    }

    /// Up to `length` rows from `start` on. Nothing is copied.
    fn slice(&self, start: usize, length: usize) -> Self {
        Self::new(self.chunks.iter().map(|(first, chunk)| {
            let [from, to] =
                [start, start + length].map(|row| row.saturating_sub(*first).min(chunk.len()));
            chunk.slice(from, to - from)
        }))
    }

    pub fn __len__(&self) -> usize {
        self.length
    }
}

impl ArrowColumn {
    fn new(arrays: impl IntoIterator<Item = ArrayRef>) -> Self {
        let mut column = Self { chunks: Vec::new(), length: 0 };
        for array in arrays.into_iter().filter(|array| !array.is_empty()) {
            let first = column.length;
            column.length += array.len();
            column.chunks.push((first, array));
        }
        column
    }

    #[inline(always)]
    pub fn source(&self, row: usize, role: Role) -> Source<'_> {
        let (first, chunk) = &self.chunks[self.chunks.partition_point(|it| it.0 <= row) - 1];
        let (array, row) = (&**chunk, row - first);
        let bytes = |bytes| Source::Text(String::from_utf8_lossy(bytes));
        match array.data_type() {
            _ if array.is_null(row) => Source::missing(role),
            DataType::Utf8 => Source::Text(array.as_string::<i32>().value(row).into()),
            DataType::LargeUtf8 => Source::Text(array.as_string::<i64>().value(row).into()),
            DataType::Utf8View => Source::Text(array.as_string_view().value(row).into()),
            DataType::Binary => bytes(array.as_binary::<i32>().value(row)),
            DataType::LargeBinary => bytes(array.as_binary::<i64>().value(row)),
            DataType::BinaryView => bytes(array.as_binary_view().value(row)),
            _ => of_numbers(array, row, role),
        }
    }
}

/// Whether [`ArrowColumn::source`] can read a column of this type.
fn is_known(kind: &DataType) -> bool {
    use DataType::{Binary, BinaryView, LargeBinary, LargeUtf8, Utf8, Utf8View};
    let cell = item_of(kind).map(|item| item_of(item).unwrap_or(item));
    matches!(kind, Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView)
        || cell.unwrap_or(kind).is_integer()
}

fn item_of(list: &DataType) -> Option<&DataType> {
    match list {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

/// A row that is one whole number, a list of them, or a list of such lists.
fn of_numbers(array: &dyn Array, row: usize, role: Role) -> Source<'static> {
    let mut numbers = Numbers { all: Vec::new(), widths: Vec::new() };
    let Some((items, range)) = items_in(array, row) else {
        append(array, row..row + 1, &mut numbers.all);
        return Source::of_digits(numbers.all[0].to_string(), role);
    };
    match item_of(items.data_type()) {
        None => append(items, range, &mut numbers.all),
        Some(_) => {
            for (cells, range) in range.filter_map(|line| items_in(items, line)) {
                numbers.widths.push(range.len());
                append(cells, range, &mut numbers.all);
            }
        }
    }
    Source::of_lists(&numbers)
}

/// For an array of lists: the array of all their items, and where those of one list are in it. A list that
/// is null has none.
fn items_in(lists: &dyn Array, row: usize) -> Option<(&dyn Array, Range<usize>)> {
    let (items, start, length) = match lists.data_type() {
        DataType::List(_) => {
            let lists = lists.as_list::<i32>();
            (lists.values(), lists.value_offsets()[row].into(), lists.value_length(row).into())
        }
        DataType::LargeList(_) => {
            let lists = lists.as_list::<i64>();
            (lists.values(), lists.value_offsets()[row], lists.value_length(row))
        }
        DataType::FixedSizeList(_, length) => {
            let length = i64::from(*length);
            (lists.as_fixed_size_list().values(), row as i64 * length, length)
        }
        _ => return None,
    };
    let length = if lists.is_null(row) { 0 } else { length };
    Some((&**items, start as usize..(start + length) as usize))
}

/// Appends some of an array's whole numbers, whatever their width.
fn append(array: &dyn Array, range: Range<usize>, numbers: &mut Vec<i64>) {
    fn append_from<T: ArrowPrimitiveType<Native: TryInto<i64>>>(
        array: &PrimitiveArray<T>,
        range: Range<usize>,
        numbers: &mut Vec<i64>,
    ) {
        numbers.extend(range.map(|at| match array.is_null(at) {
            true => GAP,
            false => array.value(at).try_into().unwrap_or(i64::MAX),
        }));
    }
    downcast_integer_array!(
        array => append_from(array, range, numbers),
        other => unreachable!("a column of {other} is not taken")
    )
}
