//! The propagator for `either`: a value stays if some part can still hold with it.
//!
//! The primitives of a part are known only in here. None of them is a fact about the puzzle, so no sum is
//! derived from them, and no two of their cells are taken to differ.

use itertools::Itertools;
use smallvec::SmallVec;

use super::propagator::Propagator;
use crate::grid::ValueSet;

type PerCell = SmallVec<[ValueSet; 16]>;

pub(super) struct Either {
    cells: Vec<usize>,
    parts: Vec<Vec<Member>>,
}

struct Member {
    propagator: Box<dyn Propagator>,
    /// Where each of its cells stands among those of the `either`.
    positions: Vec<usize>,
}

impl Member {
    fn own(&self, all: &[ValueSet]) -> PerCell {
        self.positions.iter().map(|&nth| all[nth]).collect()
    }

    /// Narrows the values of all the cells, and says whether it can still hold.
    fn narrow(&self, all: &mut [ValueSet]) -> bool {
        let values = self.own(all);
        let mut kept = values.clone();
        self.propagator.narrow(&values, &mut kept);
        self.positions.iter().zip(kept).all(|(&nth, kept)| {
            all[nth] = all[nth] & kept;
            !all[nth].is_empty()
        })
    }

    /// Marks, among the `struck` values, those that it needs gone to rule out the `values`. Those may be
    /// narrowed to one in the cell at some position.
    fn blame(
        &self,
        values: &[ValueSet],
        struck: &[ValueSet],
        only: Option<(usize, u8)>,
        blamed: &mut [ValueSet],
    ) {
        let (mut values, mut own) = (self.own(values), self.own(struck));
        if let Some((position, value)) = only {
            for nth in self.positions.iter().positions(|&it| it == position) {
                (values[nth], own[nth]) = (ValueSet::only(value), ValueSet::EMPTY);
            }
        }
        self.propagator.blame(&values, &mut own);
        self.positions.iter().zip(own).for_each(|(&nth, own)| blamed[nth] |= own);
    }
}

/// Marks the `struck` values that must stay so for a part to fail, as it does with these `values`.
///
/// Each member works on what those before it left. So this starts from the one that fails, and goes back
/// through the others to explain the strikes that it relied on.
fn blame_part(
    part: &[Member],
    values: &[ValueSet],
    struck: &[ValueSet],
    blamed: &mut [ValueSet],
) -> Option<()> {
    let (mut left, mut before): (PerCell, Vec<PerCell>) = (values.into(), Vec::new());
    let failing = part.iter().position(|member| {
        before.push(left.clone());
        !member.narrow(&mut left)
    })?;
    let gone = |left: &[ValueSet]| -> PerCell {
        (0..left.len()).map(|nth| (values[nth] | struck[nth]) - left[nth]).collect()
    };
    let mut needed = PerCell::from_elem(ValueSet::EMPTY, values.len());
    let (member, last) = (&part[failing], &before[failing]);
    // One that names a cell twice may fail only by leaving the two no value in common.
    match member.positions.iter().all_unique() {
        true => member.blame(last, &gone(last), None, &mut needed),
        false => member.positions.iter().for_each(|&nth| needed[nth] = gone(last)[nth]),
    }
    for (member, states) in part.iter().zip(before.windows(2)).rev() {
        let (earlier, later) = (&states[0], &states[1]);
        for &position in &member.positions {
            for value in (needed[position] & (earlier[position] - later[position])).iter() {
                member.blame(earlier, &gone(earlier), Some((position, value)), &mut needed);
            }
        }
    }
    (0..values.len()).for_each(|nth| blamed[nth] |= needed[nth] & struck[nth]);
    Some(())
}

impl Either {
    pub fn new(parts: Vec<Vec<Box<dyn Propagator>>>) -> Self {
        let cells = parts
            .iter()
            .flatten()
            .flat_map(|it| it.cells())
            .copied()
            .unique()
            .pad_using(1, |_| 0)
            .collect_vec();
        let member = |propagator: Box<dyn Propagator>| {
            let position = |cell: &usize| {
                cells.iter().position(|it| it == cell).expect("it has all their cells")
            };
            Member { positions: propagator.cells().iter().map(position).collect(), propagator }
        };
        Self {
            parts: parts.into_iter().map(|part| part.into_iter().map(member).collect()).collect(),
            cells,
        }
    }

    /// Whether it holds if its cells have these values.
    pub fn allows(&self, values: &[i32]) -> bool {
        let mut values: PerCell = values.iter().map(|&value| ValueSet::only(value as u8)).collect();
        self.narrow(&values.clone(), &mut values);
        !values[0].is_empty()
    }
}

impl Propagator for Either {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        self.parts.iter().flatten().map(|member| self.cells.len() + member.propagator.work()).sum()
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        kept.fill(ValueSet::EMPTY);
        for part in &self.parts {
            let mut left = PerCell::from_slice(values);
            if part.iter().all(|member| member.narrow(&mut left)) {
                kept.iter_mut().zip(left).for_each(|(kept, left)| *kept |= left);
                if kept == values {
                    return;
                }
            }
        }
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        let mut blamed = PerCell::from_elem(ValueSet::EMPTY, values.len());
        for part in &self.parts {
            if blame_part(part, values, struck, &mut blamed).is_none() {
                // A member that is not exact need not repeat its strikes, so any struck value may be the cause.
                part.iter().flat_map(|it| &it.positions).for_each(|&nth| blamed[nth] = struck[nth]);
            }
        }
        struck.copy_from_slice(&blamed);
    }
}
