//! Which cells must differ: the units of a puzzle, and the pairs of cells that no unit accounts for.

use itertools::Itertools;

use crate::grid::{Grid, Kind, Rule, bits};

/// Units as bits.
pub(super) type UnitSet = u128;

/// The cells that one word of a bit set holds.
const WORD: usize = u32::BITS as usize;

/// The rows, the columns and the blocks come first, and then the *further* units that rules add.
pub(crate) struct Sight {
    cells: Vec<Vec<usize>>,
    names: Vec<String>,
    /// By cell: its row, its column and its block.
    around: Vec<[usize; 3]>,
    unit_sets: Vec<UnitSet>,
    /// By cell: the others that must differ from it and share no unit with it.
    rivals: Vec<Vec<usize>>,
    /// By cell: a bit set of all the others that must differ from it, in `words` words.
    seen: Vec<u32>,
    words: usize,
}

impl Sight {
    /// `distinct` has each set of cells that one of the rules makes differ.
    pub fn of(puzzle: &Grid, distinct: Vec<(&Rule, Vec<usize>)>) -> Self {
        let (shape, side, usual) = (puzzle.shape(), puzzle.shape().side(), puzzle.shape().units());
        let unit = |unit: usize| (usual.cells(unit).to_vec(), usual.name(unit).to_string());
        let mut units = (0..usual.count()).map(unit).collect_vec();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let has_regions = puzzle.rule_of(Kind::Regions).is_some();
        let are_blocks = has_regions && puzzle.regions().len() == side;
        if has_regions {
            // Every cell needs a block. Where regions leave cells out, the rows stand in, as they add nothing.
            units.splice(2 * side.., (0..side).map(unit));
        }
        let mut blocks = 2 * side..3 * side;
        for (rule, set) in distinct {
            let named = |set: Vec<usize>| (set.clone(), name_of(rule, &set, puzzle));
            if are_blocks
                && rule.kind == Kind::Regions
                && let Some(block) = blocks.next()
            {
                units[block] = named(set);
            } else if set.len() == side && units.len() < UnitSet::BITS as usize {
                units.push(named(set));
            } else {
                groups.push(set);
            }
        }

        let (cells, names): (Vec<Vec<usize>>, Vec<String>) = units.into_iter().unzip();
        let mut around: Vec<[usize; 3]> = vec![[0; 3]; shape.cell_count()];
        let mut unit_sets: Vec<UnitSet> = vec![0; shape.cell_count()];
        for (unit, &cell) in
            cells.iter().enumerate().flat_map(|(unit, it)| it.iter().map(move |it| (unit, it)))
        {
            around[cell].get_mut(unit / side).into_iter().for_each(|own| *own = unit);
            unit_sets[cell] |= 1 << unit;
        }
        let mut rivals: Vec<Vec<usize>> = vec![Vec::new(); shape.cell_count()];
        for (&one, &other) in groups.iter().flat_map(|group| group.iter().tuple_combinations()) {
            if unit_sets[one] & unit_sets[other] == 0 && !rivals[one].contains(&other) {
                rivals[one].push(other);
                rivals[other].push(one);
            }
        }
        let words = shape.cell_count().div_ceil(WORD);
        let mut seen: Vec<u32> = vec![0; words * shape.cell_count()];
        for (&one, &other) in
            cells.iter().chain(&groups).flat_map(|set| set.iter().cartesian_product(set))
        {
            seen[one * words + other / WORD] |= u32::from(one != other) << (other % WORD);
        }
        Self { cells, names, around, unit_sets, rivals, seen, words }
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn cells(&self, unit: usize) -> &[usize] {
        &self.cells[unit]
    }

    pub fn name(&self, unit: usize) -> &str {
        &self.names[unit]
    }

    /// A cell's row, column and block.
    #[inline]
    pub fn around(&self, cell: usize) -> [usize; 3] {
        self.around[cell]
    }

    #[inline]
    pub(super) fn unit_set(&self, cell: usize) -> UnitSet {
        self.unit_sets[cell]
    }

    #[inline]
    pub fn rivals(&self, cell: usize) -> &[usize] {
        &self.rivals[cell]
    }

    pub fn has_rivals(&self) -> bool {
        self.rivals.iter().any(|others| !others.is_empty())
    }

    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.seen[cell * self.words + other / WORD] >> (other % WORD) & 1 == 1
    }

    /// The cells that see every one of `cells`, in reading order. `cells` must not be empty.
    #[inline]
    pub fn seen_by_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        (0..self.words).flat_map(move |word| {
            let each = cells.iter().map(|&cell| self.seen[cell * self.words + word]);
            bits(each.fold(u32::MAX, |all, seen| all & seen)).map(move |bit| word * WORD + bit)
        })
    }
}

/// What a player would call a set of cells that a rule makes differ.
fn name_of(rule: &Rule, cells: &[usize], puzzle: &Grid) -> String {
    let first = puzzle.shape().cell_at(cells.iter().copied().min().unwrap_or(0));
    match rule.kind {
        Kind::Regions => format!("the region at {first}"),
        Kind::Diagonal | Kind::RisingDiagonal | Kind::FallingDiagonal => {
            format!("the diagonal from {first}")
        }
        Kind::Windoku => format!("the window at {first}"),
        Kind::Disjoint => format!("the disjoint group of {first}"),
        Kind::ExtraRegion => format!("the extra region at {first}"),
        kind if kind.is_own() => format!("the distinct cells at {first}"),
        kind => format!("the {kind} at {first}"),
    }
}
