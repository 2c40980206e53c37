//! Sue de Coq.
//!
//! Two or three cells where a line crosses a block have at least two values more than their number. Add some
//! further cells of the line and some of the block, the two *arms*, which have no value in common with each other.
//! No value can then be in these cells twice, since all its places lie in the line or all lie in the block.
//!
//! If that makes as many cells as values, every value is used. Each is struck from the cells that see all its
//! places in the pattern.

use itertools::Itertools;

use super::Technique;
use super::layout::Kind;
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::SueDeCoq;
use crate::grid::ValueSet;

/// The most cells in the crossing, and in an arm.
const LARGEST_PART: usize = 3;
/// The most values in the whole pattern, which bounds the search in a large grid.
const MOST_VALUES: usize = 9;

pub(super) fn all(marks: &Marks) -> Vec<Deduction> {
    let (layout, mut found) = (marks.layout, Vec::new());
    for line in layout.units_of(Kind::Row).chain(layout.units_of(Kind::Column)) {
        for &(block, _) in layout.crossings(line, Kind::Block) {
            let shared = layout.units.cells(line).iter().copied();
            let shared = shared.filter(|cell| layout.units.cells(block).contains(cell));
            let in_each =
                [line, block].map(|unit| parts(layout.units.cells(unit).iter().copied(), marks));
            for (crossing, values) in parts(shared, marks) {
                if crossing.len() >= 2 && values.len() >= crossing.len() + 2 {
                    let arms = in_each.each_ref().map(|parts| arms(parts, &crossing, values));
                    found.extend(completed(&crossing, values, [line, block], arms, marks));
                }
            }
        }
    }
    found
}

/// Some cells, and the values that they have between them.
type Part = (Vec<usize>, ValueSet);

/// The small sets of these cells, other than those that are locked by themselves.
fn parts(cells: impl Iterator<Item = usize>, marks: &Marks) -> Vec<Part> {
    let mut parts: Vec<Part> = vec![(Vec::new(), ValueSet::EMPTY)];
    for cell in cells.filter(|&cell| marks.values(cell).len() >= 2) {
        let with_it = parts.iter().filter_map(|(cells, values)| {
            let values = *values | marks.values(cell);
            let fits = cells.len() < LARGEST_PART && values.len() <= MOST_VALUES - 2;
            fits.then(|| ([cells, &[cell][..]].concat(), values))
        });
        parts.extend(with_it.collect_vec());
    }
    parts.retain(|(cells, values)| values.len() > cells.len());
    parts
}

/// The parts that bring more cells to the crossing than they bring new values.
fn arms<'a>(parts: &'a [Part], crossing: &[usize], values: ValueSet) -> Vec<&'a Part> {
    let is_arm = |(cells, own): &&Part| {
        cells.len() > (*own - values).len() && !cells.iter().any(|cell| crossing.contains(cell))
    };
    parts.iter().filter(is_arm).collect()
}

/// The deductions from each pair of arms that completes the pattern.
fn completed(
    crossing: &[usize],
    values: ValueSet,
    [line, block]: [usize; 2],
    [in_line, in_block]: [Vec<&Part>; 2],
    marks: &Marks,
) -> Vec<Deduction> {
    let complete = |((one, of_one), (other, of_other)): (&Part, &Part)| {
        let cells = crossing.len() + one.len() + other.len();
        if !(*of_one & *of_other).is_empty() || (values | *of_one | *of_other).len() != cells {
            return None;
        }
        let arms = [(line, one.clone()), (block, other.clone())];
        let pattern = SueDeCoq { crossing: crossing.to_vec(), arms };
        let strikes = marks.ruled_out_by(&pattern.certainties(marks));
        Deduction::striking(Technique::SueDeCoq, strikes, || Pattern::SueDeCoq(pattern))
    };
    in_line.into_iter().cartesian_product(in_block).filter_map(complete).collect()
}
