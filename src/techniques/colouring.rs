//! Simple colouring and multi-colouring.
//!
//! Where a value has just two places in a unit, exactly one of them holds it. Give the two opposite colours,
//! and go on through all such units that are connected. That makes a *cluster*, in which one colour holds the
//! value in all its cells and the other in none.
//!
//! *Simple colouring* looks at one cluster. A cell that sees both colours cannot hold the value (a *trap*), and
//! nor can a colour with two cells that see each other (a *wrap*).
//!
//! *Multi-colouring* looks at two. If a colour of each sees the other, one of their two opposites holds the
//! value, and that is a trap too. A colour that sees both colours of another cluster is wrapped.

use itertools::Itertools;

use super::Technique::{MultiColouring, SimpleColouring};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::{Coloured, Colouring};

/// With fewer cells than these, the step is a locked candidate or a Turbot Fish.
const FEWEST_IN_ONE: usize = 3;
const FEWEST_IN_TWO: usize = 5;

#[derive(Clone)]
struct Cluster {
    colours: [Vec<usize>; 2],
    units: Vec<usize>,
}

impl Cluster {
    fn size(&self) -> usize {
        self.colours[0].len() + self.colours[1].len()
    }

    /// The cluster with each of its colours first.
    fn either_way(&self) -> [Self; 2] {
        let mut swapped = self.clone();
        swapped.colours.reverse();
        [self.clone(), swapped]
    }
}

pub(super) fn all(marks: &Marks) -> Vec<Deduction> {
    let mut found: Vec<Deduction> = Vec::new();
    for value in marks.layout.values() {
        let clusters = clusters(value, marks);
        let mut try_out = |clusters: &[&Cluster], clashes: Option<Vec<[usize; 2]>>, outcome| {
            found.extend(clashes.and_then(|it| deduce(value, clusters, it, outcome, marks)))
        };
        let clash = |one: &[usize], other: &[usize]| {
            let mut pairs = one.iter().cartesian_product(other).map(|(&one, &other)| [one, other]);
            pairs.find(|&[one, other]| marks.layout.sees(one, other))
        };
        for cluster in clusters.iter().filter(|cluster| cluster.size() >= FEWEST_IN_ONE) {
            try_out(&[cluster], Some(Vec::new()), Coloured::Trap([0, 1]));
            for cluster in &cluster.either_way() {
                let own = clash(&cluster.colours[0], &cluster.colours[0]);
                try_out(&[cluster], own.map(|it| vec![it]), Coloured::Wrap);
            }
        }
        let pairs = clusters.iter().tuple_combinations();
        for (one, other) in pairs.filter(|(one, other)| one.size() + other.size() >= FEWEST_IN_TWO)
        {
            for (one, other) in
                &one.either_way().into_iter().cartesian_product(other.either_way()).collect_vec()
            {
                let between = clash(&one.colours[0], &other.colours[0]);
                try_out(&[one, other], between.map(|it| vec![it]), Coloured::Trap([1, 3]));
            }
            for (wrapped, other) in [(one, other), (other, one)] {
                for wrapped in &wrapped.either_way() {
                    let with_each = other.colours.iter().map(|it| clash(&wrapped.colours[0], it));
                    try_out(&[wrapped, other], with_each.collect(), Coloured::Wrap);
                }
            }
        }
    }
    found
}

fn clusters(value: u8, marks: &Marks) -> Vec<Cluster> {
    let pair_in = |unit: usize| Some((unit, marks.cells_for(unit, value).collect_array::<2>()?));
    let mut pairs = marks.layout.scan().filter_map(pair_in).collect_vec();
    let mut clusters: Vec<Cluster> = Vec::new();
    while let Some(&(_, [first, _])) = pairs.first() {
        let mut cluster = Cluster { colours: [vec![first], Vec::new()], units: Vec::new() };
        let mut to_follow = vec![(first, 0)];
        while let Some((cell, colour)) = to_follow.pop() {
            for (unit, cells) in pairs.extract_if(.., |(_, cells)| cells.contains(&cell)) {
                let partner = if cells[0] == cell { cells[1] } else { cells[0] };
                if !cluster.colours.iter().flatten().contains(&partner) {
                    cluster.colours[1 - colour].push(partner);
                    cluster.units.push(unit);
                    to_follow.push((partner, 1 - colour));
                }
            }
        }
        cluster.colours.iter_mut().for_each(|cells| cells.sort_unstable());
        clusters.push(cluster);
    }
    clusters
}

fn deduce(
    value: u8,
    clusters: &[&Cluster],
    clashes: Vec<[usize; 2]>,
    outcome: Coloured,
    marks: &Marks,
) -> Option<Deduction> {
    let layout = marks.layout;
    let colours = clusters.iter().flat_map(|cluster| cluster.colours.clone()).collect_vec();
    let sees = |cell: usize, colour: usize| colours[colour].iter().any(|&it| layout.sees(cell, it));
    let struck = match outcome {
        Coloured::Wrap => colours[0].clone(),
        Coloured::Trap(trap) => layout
            .cells()
            .filter(|&cell| marks.values(cell).contains(value))
            .filter(|&cell| trap.iter().all(|&it| sees(cell, it) && !colours[it].contains(&cell)))
            .collect(),
    };
    let technique = if clusters.len() == 1 { SimpleColouring } else { MultiColouring };
    Deduction::striking(technique, marks.places_in(&struck, value), || {
        let units = clusters.iter().flat_map(|cluster| cluster.units.clone()).collect();
        Pattern::Colouring(Colouring { value, colours, units, clashes, outcome })
    })
}
