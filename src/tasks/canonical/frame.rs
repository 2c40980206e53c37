//! A grid laid out for the search: each row in the sixteen byte *slots* of a vector.

use fearless_simd::{prelude::*, u8x16};

pub(super) const LARGEST_SIDE: usize = 9;
/// Where there are several stacks, each gets this many slots, so that it can be read as one word.
pub(super) const STACK_SLOTS: usize = 4;

pub(super) type Slots = [u8; 16];

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub side: usize,
    /// The rows of a band.
    pub band: usize,
    /// The columns of a stack.
    pub stack: usize,
}

impl Frame {
    #[inline(always)]
    pub fn slot(self, position: usize) -> usize {
        position / self.stack * STACK_SLOTS + position % self.stack
    }

    /// A slot's place within its stack.
    #[inline(always)]
    pub fn place_of(self, slot: usize) -> usize {
        if self.stack == self.side { slot } else { slot % STACK_SLOTS }
    }
}

pub(super) struct Rows {
    /// The rows, the columns, and last a full row.
    pub lines: [Slots; 2 * LARGEST_SIDE + 1],
    /// The lines that are blank, as bits.
    pub blank: u32,
    /// Whether a line has some value twice.
    pub has_repeats: bool,
}

impl Rows {
    pub const FULL_ROW: u32 = 2 * LARGEST_SIDE as u32;
    /// It fills the slots that no column takes.
    pub const BLANK_COLUMN: u8 = 15;

    #[inline(always)]
    pub fn new<S: Simd>(simd: S, values: &[u8], side: usize) -> Self {
        let mut lines = [[0; 16]; 2 * LARGEST_SIDE + 1];
        lines[Self::FULL_ROW as usize][..side].fill(1);
        for (row, cells) in values[..side * side].chunks_exact(side).enumerate() {
            lines[row][..side].copy_from_slice(cells);
            cells.iter().enumerate().for_each(|(column, &value)| lines[side + column][row] = value);
        }
        let (across, down) = (summary(simd, &lines[side..2 * side]), summary(simd, &lines[..side]));
        Self { lines, blank: across.0 | down.0 << side, has_repeats: across.1 | down.1 }
    }
}

/// Of the lines that cross these: those that are blank, as bits, and whether any has a value twice.
#[inline(always)]
fn summary<S: Simd>(simd: S, lines: &[Slots]) -> (u32, bool) {
    let none = u8x16::splat(simd, 0);
    // Each value has a bit in one of two bytes.
    let (low, high): (Slots, Slots) = (
        [0, 1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0],
    );
    let (mut filled, mut repeated) = (none, none);
    for bit_of in [low, high] {
        let (bit_of, mut seen): (u8x16<S>, _) = (bit_of.simd_into(simd), none);
        for &line in lines {
            let bits = bit_of.swizzle_dyn_within_blocks(u8x16::simd_from(simd, line));
            repeated |= seen & bits;
            seen |= bits;
        }
        filled |= seen;
    }
    (
        filled.simd_eq(0).to_bitmask() as u32 & ((1 << lines.len()) - 1),
        !repeated.simd_eq(0).all_true(),
    )
}
