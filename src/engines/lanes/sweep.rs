//! Propagation by triads, for all lanes at once.
//!
//! A *triad* is the three cells where a block meets a row or column. A triad *needs* a value if
//! one of its cells is fixed to it, or if the rest of its line or block has no room for it. That
//! value is struck from the rest of the line and block, and a value that both of a cell's triads
//! need is placed there. This covers naked singles, hidden singles and locked candidates.

use fearless_simd::prelude::*;

use super::transpose::PADDED_CELLS;
use super::{ALL_VALUES, CELLS, unrolled};

/// More sweeps waste work on lanes that have stalled; fewer pay for a round's upkeep too often.
const SWEEPS_PER_ROUND: usize = 4;
/// In a solved block the three row triads hold each value once, and so do the three column triads.
/// So `room`, added up over the nine blocks, comes to this.
const ROOM_WHEN_SOLVED: u16 = 18 * ALL_VALUES;

/// A block's three row triads, then its three column triads.
type Triads<S> = [<S as Simd>::u16s; 6];

/// What is known of a block's triads.
#[derive(Clone, Copy)]
struct Summary<S: Simd> {
    /// The values that each triad has a cell for.
    room: Triads<S>,
    /// The values that each triad does not need. Storing those that it needs would take more
    /// instructions in the sweep.
    spare: Triads<S>,
}

/// The candidates of every lane's puzzle.
pub(super) struct Lanes<S: Simd> {
    pub simd: S,
    /// Indexed in reading order.
    pub cells: [S::u16s; PADDED_CELLS],
    /// By band, then by stack.
    blocks: [[Summary<S>; 3]; 3],
}

/// Sets of lanes, as bits. Those in none of them are still propagating.
pub(super) struct LaneSets {
    pub dead: u32,
    pub solved: u32,
    pub stalled: u32,
}

/// The index of the `nth` cell of a block.
#[inline(always)]
const fn cell_of(band: usize, stack: usize, nth: usize) -> usize {
    band * 27 + stack * 3 + nth / 3 * 9 + nth % 3
}

/// The other two of the group of three that an index lies in.
#[inline(always)]
const fn others_of_three(index: usize) -> [usize; 2] {
    [index / 3 * 3 + (index + 1) % 3, index / 3 * 3 + (index + 2) % 3]
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let summary = Summary { room: [zero; 6], spare: [zero; 6] };
        Self { simd, cells: [zero; PADDED_CELLS], blocks: [[summary; 3]; 3] }
    }

    #[inline(always)]
    pub fn zero(&self) -> S::u16s {
        S::u16s::splat(self.simd, 0)
    }

    /// Runs one round on cells that may have been changed from outside.
    #[inline(always)]
    pub fn propagate(&mut self) -> LaneSets {
        let zero = self.zero();
        for band in 0..3 {
            for stack in 0..3 {
                let mut cells = [zero; 9];
                unrolled!(nth in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
                    cells[nth] = self.cells[cell_of(band, stack, nth)];
                });
                self.blocks[band][stack] = Summary::of(&cells, &[!zero; 6]);
            }
        }
        // Room only ever shrinks, so a sweep that leaves its sum the same has taken none.
        let (mut room_before, mut room) = (zero, zero);
        for _ in 0..SWEEPS_PER_ROUND {
            (room_before, room) = (room, zero);
            // Each block sees what those before it found. Blocks on a diagonal share no line, so
            // the processor overlaps their work; unrolling further overflows its micro-op cache.
            for diagonal in 0..3 {
                unrolled!(band in [0, 1, 2] {
                    room += self.update(band, (band + diagonal) % 3);
                });
            }
        }
        let dead = self.dead_lanes();
        let solved = lanes_of::<S>(room.simd_eq(ROOM_WHEN_SOLVED)) & !dead;
        LaneSets {
            dead,
            solved,
            stalled: lanes_of::<S>(room.simd_eq(room_before)) & !dead & !solved,
        }
    }

    /// Narrows a block's cells by its triads and their neighbours. Returns the sum of its room.
    #[inline(always)]
    fn update(&mut self, band: usize, stack: usize) -> S::u16s {
        let zero = self.zero();
        let (mut spare, mut allowed) = (self.blocks[band][stack].spare, [zero; 6]);
        unrolled!(triad in [0, 1, 2, 3, 4, 5] {
            let [a, b] = self.blocks_in_line(band, stack, triad);
            spare[triad] &= a.room[triad] | b.room[triad];
            allowed[triad] = a.spare[triad] & b.spare[triad];
        });
        unrolled!(triad in [0, 1, 2, 3, 4, 5] {
            let [a, b] = others_of_three(triad);
            allowed[triad] &= spare[a] & spare[b];
        });

        let mut cells = [zero; 9];
        unrolled!(nth in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let (row, column) = (nth / 3, 3 + nth % 3);
            let cell = &mut self.cells[cell_of(band, stack, nth)];
            let left = *cell & allowed[row] & allowed[column];
            let needed = left & !(spare[row] | spare[column]);
            *cell = needed.simd_eq(zero).select(left, needed);
            cells[nth] = *cell;
        });
        self.blocks[band][stack] = Summary::of(&cells, &spare);
        let [a, b, c, d, e, f] = self.blocks[band][stack].room;
        a + b + c + d + e + f
    }

    /// The other two blocks that a triad's line passes through.
    #[inline(always)]
    fn blocks_in_line(&self, band: usize, stack: usize, triad: usize) -> [&Summary<S>; 2] {
        if triad < 3 {
            [&self.blocks[band][(stack + 1) % 3], &self.blocks[band][(stack + 2) % 3]]
        } else {
            [&self.blocks[(band + 1) % 3][stack], &self.blocks[(band + 2) % 3][stack]]
        }
    }

    /// The lanes where a cell has no value, or a value has no room in a triad that needs it.
    #[inline(always)]
    fn dead_lanes(&self) -> u32 {
        let (mut housed, mut least) = (!self.zero(), !self.zero());
        for band in 0..3 {
            for Summary { room, spare } in &self.blocks[band] {
                unrolled!(triad in [0, 1, 2, 3, 4, 5] { housed &= room[triad] | spare[triad]; });
            }
            // Every line must have room for every value. The test above misses a value that lost its
            // last place in a line after the line's other blocks were updated in this sweep.
            unrolled!(triad in [0, 1, 2, 3, 4, 5] {
                let [a, b] = self.blocks_in_line(band, band, triad);
                housed &= self.blocks[band][band].room[triad] | a.room[triad] | b.room[triad];
            });
        }
        for &[a, b, c] in self.cells[..CELLS].as_chunks().0 {
            least = least.min(a.min(b).min(c));
        }
        lanes_of::<S>(least.simd_eq(0)) | !lanes_of::<S>(housed.simd_eq(ALL_VALUES))
    }
}

impl<S: Simd> Summary<S> {
    /// Works out a block's triads from its cells, and from what they could `spare` before.
    #[inline(always)]
    fn of(cells: &[S::u16s; 9], spare: &Triads<S>) -> Self {
        let mut fixed = *cells;
        unrolled!(nth in [0, 1, 2, 3, 4, 5, 6, 7, 8] { fixed[nth] = if_single::<S>(cells[nth]); });
        let (room, fixed) = (unions_by_triad::<S>(cells), unions_by_triad::<S>(&fixed));
        let mut spare = *spare;
        unrolled!(triad in [0, 1, 2, 3, 4, 5] {
            let [a, b] = others_of_three(triad);
            spare[triad] &= (room[a] | room[b]) & !fixed[triad];
        });
        Self { room, spare }
    }
}

#[inline(always)]
fn unions_by_triad<S: Simd>(cells: &[S::u16s; 9]) -> Triads<S> {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    [a | b | c, d | e | f, g | h | i, a | d | g, b | e | h, c | f | i]
}

/// The set if it has one value, else the empty set: x ^ (x-1) exceeds x-1 only then, and by x.
#[inline(always)]
fn if_single<S: Simd>(values: S::u16s) -> S::u16s {
    (values ^ (values - 1)).saturating_sub(values - 1)
}

#[inline(always)]
fn lanes_of<S: Simd>(mask: S::mask16s) -> u32 {
    mask.to_bitmask() as u32
}
