//! The smallest arrangement, found row by row.
//!
//! Every arrangement that gives the smallest rows so far is kept. Columns that are blank in all
//! those rows are *tied*: their order is left open until a row tells them apart, and so is that of
//! blank stacks. Blanks sort first, so the tied columns lead their stack and the tied stacks lead
//! the grid, alike in every arrangement that is kept.

use fearless_simd::{prelude::*, u8x16, u32x4};

use super::frame::{Frame, LARGEST_SIDE, Rows, STACK_SLOTS, Slots};
use super::ties::{Key, Ties};
use crate::grid::bits;

/// Stands for a value that has no name yet. It will get one above all the others.
const UNNAMED: u8 = 15;

#[derive(Clone, Copy)]
struct Arrangement<S: Simd> {
    /// By slot: the column that stands there.
    columns: u8x16<S>,
    /// By value.
    names: u8x16<S>,
    /// The rows that are not yet placed, as bits.
    rows_left: u32,
    /// The row that was placed last, and those that may come next.
    row: u32,
    next_rows: u32,
}

struct Search<'a, S: Simd> {
    simd: S,
    frame: Frame,
    rows: &'a Rows,
    ties: Ties<S>,
    kept: Vec<Arrangement<S>>,
    spare: Vec<Arrangement<S>>,
    names_given: u8,
}

#[inline(always)]
pub(super) fn smallest<S: Simd>(
    simd: S,
    values: &[u8],
    frame: Frame,
) -> [u8; LARGEST_SIDE * LARGEST_SIDE] {
    let (rows, side) = (&Rows::new(simd, values, frame.side), frame.side);
    let [kept, spare] = [(); 2].map(|()| Vec::with_capacity(20));
    let mut search =
        Search { simd, frame, rows, ties: Ties::new(simd, frame), kept, spare, names_given: 0 };
    search.start();
    let mut result = [0; LARGEST_SIDE * LARGEST_SIDE];
    for row in result.chunks_exact_mut(side).take(side) {
        let least = search.take_least_rows();
        search.untie(least);
        let named = search.name(least);
        (0..side).for_each(|position| row[position] = named[frame.slot(position)]);
    }
    result
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    fn start(&mut self) {
        let Self { simd, frame, .. } = *self;
        let mut columns: Slots = [Rows::BLANK_COLUMN; 16];
        (0..frame.side).for_each(|column| columns[frame.slot(column)] = column as u8);
        let names = u8x16::from_fn(simd, |value| if value == 0 { 0 } else { UNNAMED });
        for first_row in
            [0, frame.side].into_iter().take(if frame.band == frame.stack { 2 } else { 1 })
        {
            let (columns, rows_left) =
                (columns.simd_into(simd), ((1 << frame.side) - 1) << first_row);
            self.kept.push(Arrangement {
                columns,
                names,
                rows_left,
                row: Rows::FULL_ROW,
                next_rows: rows_left,
            });
        }
        if self.rows.has_repeats {
            // Unnamed values then differ in how they sort, so every order of the columns is tried.
            self.untie(Key::from_be_bytes(self.cells(&self.kept[0], Rows::FULL_ROW).into()));
        }
    }

    /// Goes on with each row that is the least, and returns that.
    #[inline(always)]
    fn take_least_rows(&mut self) -> Key {
        let (band, mut least) = (self.frame.band as u32, Key::MAX);
        let band_of = |row: u32| ((1 << band) - 1) << (row / band * band);
        self.spare.clear();
        for arrangement in &self.kept {
            for row in bits(arrangement.next_rows).map(|row| row as u32) {
                let rows_left = arrangement.rows_left & !(1 << row);
                let in_band = rows_left & band_of(row);
                let key = match self.rows.has_repeats {
                    true => self.named_key(arrangement, row),
                    false => self.ties.least_key(self.cells(arrangement, row), self.frame),
                };
                // Of a band's blank rows, only the first needs trying.
                let is_needless = || key == 0 && self.rows.blank & in_band & ((1 << row) - 1) != 0;
                if key <= least && !is_needless() {
                    self.spare.truncate(if key < least { 0 } else { usize::MAX });
                    let next_rows = if in_band == 0 { rows_left } else { in_band };
                    self.spare.push(Arrangement { rows_left, row, next_rows, ..*arrangement });
                    least = key;
                }
            }
        }
        std::mem::swap(&mut self.kept, &mut self.spare);
        least
    }

    /// Settles what stands in the tied slots that a row fills, in every way that gives that row.
    #[inline(always)]
    fn untie(&mut self, least: Key) {
        let wanted = least.to_be_bytes();
        while let Some(last) = self.ties.untie_stack(least) {
            self.spare.clear();
            for arrangement in &self.kept {
                let sorted =
                    self.ties.sorted_columns(self.cells(arrangement, arrangement.row), self.frame);
                let wanted = u32::from_ne_bytes(wanted.as_chunks::<STACK_SLOTS>().0[last]);
                let fitting = sorted.bitcast::<u32x4<S>>().simd_eq(wanted).to_bitmask();
                for from in bits(fitting as u32 & ((2 << last) - 1)) {
                    self.spare.push(arrangement.reordered(Ties::<S>::swapping_stacks(from, last)));
                }
            }
            std::mem::swap(&mut self.kept, &mut self.spare);
        }
        for (first, last) in self.ties.untie_columns(least, self.frame) {
            self.spare.clear();
            for arrangement in &self.kept {
                let fitting =
                    self.cells(arrangement, arrangement.row).simd_eq(wanted[last]).to_bitmask();
                for from in bits(fitting as u32 & ((2 << last) - (1 << first))) {
                    self.spare.push(arrangement.reordered(Ties::<S>::swapping_columns(from, last)));
                }
            }
            std::mem::swap(&mut self.kept, &mut self.spare);
        }
    }

    /// Names the values that are new in the least row, and returns the row with those names.
    #[inline(always)]
    fn name(&mut self, least: Key) -> Slots {
        let mut named = least.to_be_bytes();
        let row: u8x16<S> = named.simd_into(self.simd);
        for slot in bits(row.simd_gt(self.names_given).to_bitmask() as u32) {
            self.names_given = if named[slot] == UNNAMED {
                self.names_given + 1
            } else {
                self.names_given.max(named[slot])
            };
            named[slot] = named[slot].min(self.names_given);
            for Arrangement { columns, names, row, .. } in &mut self.kept {
                let value = self.rows.lines[*row as usize][usize::from(columns[slot])];
                let is_value = u8x16::from_fn(self.simd, |value| value as u8).simd_eq(value);
                *names = is_value.select(u8x16::splat(self.simd, named[slot]), *names);
            }
        }
        named
    }

    /// A row as it stands in an arrangement.
    #[inline(always)]
    fn cells(&self, arrangement: &Arrangement<S>, row: u32) -> u8x16<S> {
        let values: u8x16<S> = self.rows.lines[row as usize].simd_into(self.simd);
        arrangement
            .names
            .swizzle_dyn_within_blocks(values.swizzle_dyn_within_blocks(arrangement.columns))
    }

    /// A row as it stands, with its new values named.
    #[inline(always)]
    fn named_key(&self, arrangement: &Arrangement<S>, row: u32) -> Key {
        let (mut names, mut names_given) = (arrangement.names, self.names_given);
        Key::from_be_bytes(Slots::from(arrangement.columns).map(|column| {
            let name = &mut names[usize::from(self.rows.lines[row as usize][usize::from(column)])];
            if *name == UNNAMED {
                names_given += 1;
                *name = names_given;
            }
            *name
        }))
    }
}

impl<S: Simd> Arrangement<S> {
    #[inline(always)]
    fn reordered(&self, order: Slots) -> Self {
        let order: u8x16<S> = order.simd_into(self.columns.simd);
        Self { columns: self.columns.swizzle_dyn_within_blocks(order), ..*self }
    }
}
