//! Numbers as the cells of a grid. Lists, arrays and Arrow's columns of lists all come through here.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

/// Data sets write this for a blank, as they do 0. A null, a NaN or a masked cell is turned into it too.
pub const GAP: i64 = -1;

const LARGEST_SIDE: usize = 32;

/// The numbers of one grid, as one list or as a list for each row.
pub struct Numbers {
    pub all: Vec<i64>,
    /// How many numbers each row has. It is empty for a flat list.
    pub widths: Vec<usize>,
}

impl Numbers {
    /// The numbers in a Python list, if it holds only `int` and `None`, or only lists of those.
    pub fn of_list(list: &Bound<'_, PyList>) -> Option<Self> {
        let mut numbers =
            Self { all: Vec::with_capacity(list.len().pow(2).min(1024)), widths: Vec::new() };
        for item in list {
            match item.cast::<PyList>() {
                Ok(row) => {
                    numbers.widths.push(row.len());
                    row.iter().try_for_each(|cell| numbers.push(&cell))?
                }
                Err(_) => numbers.push(&item)?,
            }
        }
        (numbers.widths.is_empty() || numbers.widths.len() == list.len()).then_some(numbers)
    }

    fn push(&mut self, cell: &Bound<'_, PyAny>) -> Option<()> {
        let number =
            if cell.is_none() { GAP } else { cell.cast_exact::<PyInt>().ok()?.extract().ok()? };
        self.all.push(number);
        Some(())
    }

    /// Whether there are N*N numbers, and any rows are N long.
    pub fn is_square(&self) -> bool {
        let side = self.all.len().isqrt();
        side > 0 && side * side == self.all.len() && self.widths.iter().all(|&width| width == side)
    }

    /// The lists as JSON, for the reader to say what is wrong with them.
    pub fn to_json(&self) -> String {
        let mut all = self.all.iter().map(|&number| if number == GAP { 0 } else { number });
        let row = |&width: &usize| all.by_ref().take(width).collect::<Vec<i64>>();
        match self.widths.is_empty() {
            true => format!("{:?}", all.collect::<Vec<i64>>()),
            false => format!("{:?}", self.widths.iter().map(row).collect::<Vec<Vec<i64>>>()),
        }
    }
}

/// N*N numbers as a grid's values, with 0 for a blank, or else the reason that they are none.
pub fn values_of(numbers: &[i64]) -> Result<Vec<u8>, String> {
    // This finds a number outside -1 to 126 without a branch, so that the compiler vectorises it.
    let all_bits = numbers.iter().fold(0, |bits, &number| bits | number.wrapping_sub(GAP) as u64);
    if all_bits > i8::MAX as u64 {
        return Err(misfit(numbers.iter().copied()));
    }
    let mut values: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
    if values.contains(&(GAP as u8)) {
        // A grid that has its highest value, N, counts from 1 whatever else it has.
        if values.contains(&0) && !values.contains(&(numbers.len().isqrt() as u8)) {
            return Err("0 stands beside other blanks, so it may be a value: \
                        count the values from 1, or use one blank"
                .into());
        }
        values.iter_mut().for_each(|value| *value = (*value as i8).max(0) as u8);
    }
    Ok(values)
}

/// Names the first of N*N numbers that is neither a value nor a blank. There must be one.
#[cold]
pub fn misfit(numbers: impl ExactSizeIterator<Item = i64>) -> String {
    let side = numbers.len().isqrt();
    let (at, number) = numbers
        .enumerate()
        .find(|(_, number)| !(GAP..=side.min(LARGEST_SIDE) as i64).contains(number))
        .expect("the caller has seen such a number");
    format!("{}: the grid has no value {number}", satoku::Cell::new(at / side, at % side))
}
