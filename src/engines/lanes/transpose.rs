//! Turning the lanes on their side, so that one puzzle can be moved eight cells at a time.
//!
//! Moving a puzzle cell by cell touches 81 cache lines. With most lanes moving in every round,
//! it is cheaper to transpose them all.

use fearless_simd::prelude::*;

use super::{CELLS, unrolled};

const RUN: usize = 8;
const RUNS: usize = CELLS.div_ceil(RUN);
/// The cells, and padding up to a whole number of runs.
pub(super) const PADDED_CELLS: usize = RUNS * RUN;

/// The candidates of one puzzle, outside the vectors.
pub(super) type Branch = [u16; PADDED_CELLS];

pub(super) struct ByLane<S: Simd> {
    simd: S,
    /// For each run of eight cells, vector k holds those cells of lane k, of lane k + 8, and so on.
    runs: [[S::u16s; RUN]; RUNS],
}

impl<S: Simd> ByLane<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, runs: [[S::u16s::splat(simd, 0); RUN]; RUNS] }
    }

    #[inline(always)]
    pub fn read_from(&mut self, cells: &[S::u16s; PADDED_CELLS]) {
        for (run, &vectors) in self.runs.iter_mut().zip(cells.as_chunks().0) {
            *run = transpose(self.simd, vectors);
        }
    }

    #[inline(always)]
    pub fn write_to(&self, cells: &mut [S::u16s; PADDED_CELLS]) {
        for (&run, vectors) in self.runs.iter().zip(cells.as_chunks_mut().0) {
            *vectors = transpose(self.simd, run);
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize, branch: &mut Branch) {
        let (vector, offset) = Self::locate(lane);
        for (run, cells) in self.runs.iter().zip(branch.as_chunks_mut::<RUN>().0) {
            cells.copy_from_slice(&run[vector].as_slice()[offset..offset + RUN]);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, branch: &Branch) {
        let (vector, offset) = Self::locate(lane);
        for (run, cells) in self.runs.iter_mut().zip(branch.as_chunks::<RUN>().0) {
            run[vector].as_mut_slice()[offset..offset + RUN].copy_from_slice(cells);
        }
    }

    #[inline(always)]
    pub fn set_cell(&mut self, lane: usize, cell: usize, candidates: u16) {
        let (vector, offset) = Self::locate(lane);
        self.runs[cell / RUN][vector][offset + cell % RUN] = candidates;
    }

    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        (lane % RUN, lane % S::u16s::LEN / RUN * RUN)
    }
}

/// Transposes each 8 by 8 square of elements, which is its own inverse.
#[inline(always)]
fn transpose<S: Simd>(simd: S, vectors: [S::u16s; RUN]) -> [S::u16s; RUN] {
    let [a, b, c, d, e, f, g, h] = vectors;
    let [[a, b], [c, d]] = [zip::<S, 1>(simd, a, b), zip::<S, 1>(simd, c, d)];
    let [[e, f], [g, h]] = [zip::<S, 1>(simd, e, f), zip::<S, 1>(simd, g, h)];
    let [[a, b], [c, d]] = [zip::<S, 2>(simd, a, c), zip::<S, 2>(simd, b, d)];
    let [[e, f], [g, h]] = [zip::<S, 2>(simd, e, g), zip::<S, 2>(simd, f, h)];
    let [[a, b], [c, d], [e, f], [g, h]] = [
        zip::<S, 4>(simd, a, e),
        zip::<S, 4>(simd, b, f),
        zip::<S, 4>(simd, c, g),
        zip::<S, 4>(simd, d, h),
    ];
    [a, b, c, d, e, f, g, h]
}

/// Interleaves groups of elements within each run: of the runs' low halves, then of their high
/// ones. Each compiles to one instruction, where interleaving whole vectors takes several.
#[inline(always)]
fn zip<S: Simd, const GROUP: usize>(simd: S, a: S::u16s, b: S::u16s) -> [S::u16s; 2] {
    let is_from_a = S::u16s::from_fn(simd, |index| (index / GROUP % 2) as u16).simd_eq(0);
    let mut halves = [a, b];
    unrolled!(half in [0, 1] {
        let each_group_twice = S::u8s::from_fn(simd, |byte| {
            let (group, nth) = (byte % (2 * RUN) / (2 * GROUP), byte % (2 * GROUP));
            (half * RUN + group / 2 * 2 * GROUP + nth) as u8
        });
        halves[half] = is_from_a.select(
            a.swizzle_dyn_within_blocks(each_group_twice),
            b.swizzle_dyn_within_blocks(each_group_twice),
        );
    });
    halves
}
