//! The columns and stacks whose order is still open, and the least that they can make a row.

use fearless_simd::{prelude::*, u8x16};

use super::frame::{Frame, STACK_SLOTS, Slots};
use crate::grid::bits;

/// A row's slots, the first highest, so that keys order as rows do.
pub(super) type Key = u128;

const SLOTS: Slots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// For each two units of `width` slots, the order of the slots in which those have changed places.
const fn swaps<const UNITS: usize>(width: usize) -> [[Slots; UNITS]; UNITS] {
    let mut swaps = [[[0; 16]; UNITS]; UNITS];
    let mut index: usize = 0;
    while index < UNITS * UNITS * 16 {
        let (first, second, slot) = (index / 16 / UNITS, index / 16 % UNITS, index % 16);
        let unit = slot / width;
        let source = if unit == first {
            second
        } else if unit == second {
            first
        } else {
            unit
        };
        swaps[first][second][slot] = (source * width + slot % width) as u8;
        index += 1;
    }
    swaps
}

pub(super) struct Ties<S: Simd> {
    stacks: usize,
    /// All ones in the slots that have been blank so far.
    columns: u8x16<S>,
    /// For even rounds of sorting and for odd ones, the tied neighbour that each slot is compared
    /// with, or else the slot itself.
    partners: [u8x16<S>; 2],
}

impl<S: Simd> Ties<S> {
    #[inline(always)]
    pub fn new(simd: S, frame: Frame) -> Self {
        let mut columns: Slots = [0; 16];
        (0..frame.side).for_each(|position| columns[frame.slot(position)] = u8::MAX);
        let mut partners: [Slots; 2] = [SLOTS; 2];
        for slot in (0..frame.side)
            .filter(|position| position % frame.stack > 0)
            .map(|position| frame.slot(position))
        {
            partners[(frame.place_of(slot) - 1) % 2].swap(slot - 1, slot);
        }
        let partners = [partners[0].simd_into(simd), partners[1].simd_into(simd)];
        Self { stacks: frame.side / frame.stack, columns: columns.simd_into(simd), partners }
    }

    #[inline(always)]
    pub fn swapping_stacks(first: usize, second: usize) -> Slots {
        static SWAPS: [[Slots; 4]; 4] = swaps(STACK_SLOTS);
        SWAPS[first][second]
    }

    #[inline(always)]
    pub fn swapping_columns(first: usize, second: usize) -> Slots {
        static SWAPS: [[Slots; 16]; 16] = swaps(1);
        SWAPS[first][second]
    }

    /// The row with each stack's tied cells in order, by odd-even transposition.
    #[inline(always)]
    pub fn sorted_columns(&self, mut cells: u8x16<S>, frame: Frame) -> u8x16<S> {
        let slots: u8x16<S> = SLOTS.simd_into(cells.simd);
        for round in 0..frame.stack {
            let partners = self.partners[round % 2];
            let other = cells.swizzle_dyn_within_blocks(partners);
            cells = slots.simd_gt(partners).select(cells.max(other), cells.min(other));
        }
        cells
    }

    #[inline(always)]
    pub fn least_key(&self, cells: u8x16<S>, frame: Frame) -> Key {
        let key = Key::from_be_bytes(self.sorted_columns(cells, frame).into());
        if self.stacks < 2 {
            return key;
        }
        let mut stacks: [u32; 4] = [96, 64, 32, 0].map(|shift| (key >> shift) as u32);
        for last in (1..frame.side / frame.stack).filter(|&last| last < self.stacks) {
            for at in (0..last).rev() {
                (stacks[at], stacks[at + 1]) =
                    (stacks[at].min(stacks[at + 1]), stacks[at].max(stacks[at + 1]));
            }
        }
        stacks.into_iter().fold(0, |key, stack| key << 32 | Key::from(stack))
    }

    /// Unties the last tied stack and returns it, if the row has a value there.
    #[inline(always)]
    pub fn untie_stack(&mut self, row: Key) -> Option<usize> {
        let last = self.stacks - 1;
        (last > 0 && (row >> (96 - 32 * last)) as u32 != 0).then(|| {
            self.stacks = last;
            last
        })
    }

    /// Unties the columns in which the row has a value. Gives, from the right, each one's slot
    /// after that of the first in its stack, unless they are the same.
    #[inline(always)]
    pub fn untie_columns(
        &mut self,
        row: Key,
        frame: Frame,
    ) -> impl Iterator<Item = (usize, usize)> + use<S> {
        let simd = self.columns.simd;
        let (row, tied): (u8x16<S>, _) = (row.to_be_bytes().simd_into(simd), self.columns);
        self.columns = row.simd_eq(0).select(tied, u8x16::splat(simd, 0));
        for partners in &mut self.partners {
            let are_tied = self.columns & self.columns.swizzle_dyn_within_blocks(*partners);
            *partners = are_tied.simd_eq(0).select(SLOTS.simd_into(simd), *partners);
        }
        let follows = u8x16::from_fn(simd, |slot| frame.place_of(slot) as u8);
        let untied = ((tied ^ self.columns) & follows).simd_gt(0).to_bitmask() as u16;
        bits(untied.reverse_bits().into())
            .map(move |bit| (15 - bit - frame.place_of(15 - bit), 15 - bit))
    }
}
