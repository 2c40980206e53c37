//! Where to guess, for all lanes at once: in the two-candidate cell with the most open peers.

use fearless_simd::prelude::*;

use super::sweep::Lanes;
use super::transpose::Branch;
use super::{CELLS, unrolled};

/// A cell's entry has its score in the high bits and its index in these low ones, so that the
/// greatest entry tells the best cell.
const INDEX_BITS: u32 = 7;

impl<S: Simd> Lanes<S> {
    /// An entry for each lane, for [`chosen_cell`]; 0 where no cell has two candidates.
    #[inline(always)]
    pub fn best_cells(&self) -> S::u16s {
        let zero = self.zero();
        let rows: &[[S::u16s; 9]] = self.cells[..CELLS].as_chunks().0;
        // Open cells are counted down from nine, as a true comparison is -1.
        let nine = zero + 9;
        let (mut in_row, mut in_column, mut in_block) = ([nine; 9], [nine; 9], [[nine; 3]; 3]);
        for row in 0..9 {
            unrolled!(stack in [0, 1, 2] {
                let mut in_triad = zero;
                unrolled!(nth in [0, 1, 2] {
                    let is_fixed = without_lowest::<S>(rows[row][3 * stack + nth]).simd_eq(0);
                    let increment = is_fixed.select(!zero, zero);
                    in_column[3 * stack + nth] += increment;
                    in_triad += increment;
                });
                in_row[row] += in_triad;
                in_block[row / 3][stack] += in_triad;
            });
        }
        // Rows and columns bring their part of the index along, so an entry is one addition.
        unrolled!(column in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            in_column[column] = (in_column[column] << INDEX_BITS) + column as u16;
        });
        let mut best = zero;
        for row in 0..9 {
            unrolled!(stack in [0, 1, 2] {
                let open = in_row[row] + in_block[row / 3][stack];
                let base = (open << INDEX_BITS) + 9 * row as u16;
                unrolled!(nth in [0, 1, 2] {
                    let entry = base + in_column[3 * stack + nth];
                    best = best.max(has_two::<S>(rows[row][3 * stack + nth]).select(entry, zero));
                });
            });
        }
        best
    }
}

/// The cell that a lane's entry names, or else a cell with the fewest candidates above one.
#[inline(always)]
pub(super) fn chosen_cell(entry: u16, cells: &Branch) -> usize {
    if entry != 0 {
        return usize::from(entry & ((1 << INDEX_BITS) - 1));
    }
    let open = (0..CELLS).filter(|&cell| !cells[cell].is_power_of_two());
    open.min_by_key(|&cell| cells[cell].count_ones()).expect("a stalled lane has an open cell")
}

#[inline(always)]
fn without_lowest<S: Simd>(values: S::u16s) -> S::u16s {
    values & (values - 1)
}

#[inline(always)]
fn has_two<S: Simd>(values: S::u16s) -> S::mask16s {
    let others = without_lowest::<S>(values).cast_signed();
    // x ^ (x-1) exceeds x-1 exactly when x is a power of two.
    (others ^ (others - 1)).simd_gt(others - 1)
}
