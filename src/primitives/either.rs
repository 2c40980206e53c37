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

    /// The struck values that it needs gone, unless it can hold with the values that are left.
    fn objection(&self, values: &[ValueSet], struck: &[ValueSet]) -> Option<PerCell> {
        let (values, mut blamed) = (self.own(values), self.own(struck));
        let mut kept = values.clone();
        self.propagator.narrow(&values, &mut kept);
        kept[0].is_empty().then(|| self.propagator.blame(&values, &mut blamed))?;
        Some(blamed)
    }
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
            match part.iter().find_map(|member| Some((member, member.objection(values, struck)?))) {
                Some((member, own)) => {
                    member.positions.iter().zip(own).for_each(|(&nth, own)| blamed[nth] |= own)
                }
                // Its members fail only together, so any struck value of theirs may be the cause.
                None => part
                    .iter()
                    .flat_map(|it| &it.positions)
                    .for_each(|&nth| blamed[nth] = struck[nth]),
            }
        }
        struck.copy_from_slice(&blamed);
    }
}
