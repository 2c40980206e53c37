//! Where to decide: the cell with the most recent conflicts for each value that it has left.
//!
//! This joins VSIDS (Moskewicz and others, 2001) to dom/wdeg (Boussemart and others, 2004). With
//! at most 1024 cells, a vectorised scan beats updating a heap at every strike.
//!
//! Conflicts often turn on one value, or on a variant's helper, and not on a cell. So the search also
//! decides on the most active variable, weighed by its tightest group. The schedule says which to do.

use rand::{Rng, RngExt};

use super::literal::Var;
use super::problem::{Group, Problem};
use super::trail::{Trail, Truth, Unstruck};

const RESCALE_ABOVE: f32 = 1e20;
/// Keeps scores out of the subnormal range, where arithmetic is slow.
const FLOOR: f32 = 1e-20;
/// The low bits of a score are overwritten with its cell's index, so that the highest score also
/// tells its cell.
const INDEX_MASK: i32 = 1023;
/// In a variant, a conflict counts in full after this many assigned variables, and for more after
/// fewer, down to the second number.
const USUAL_TRAIL: f32 = 500.0;
const SHORTEST_TRAIL: usize = 50;
/// What is left of a variable's activity after each conflict.
const VAR_DECAY: f32 = 0.99;
const CHUNK: usize = 32;

#[derive(Clone)]
pub(super) struct Activity {
    of_cell: Vec<f32>,
    of_var: Vec<f32>,
    cell_increment: f32,
    var_increment: f32,
    /// What the conflict in hand adds to a variable.
    weighed_increment: f32,
}

impl Activity {
    pub fn new(problem: &Problem, random: &mut impl Rng) -> Self {
        let mut faint = |count: usize, spread: f32| {
            (0..count).map(|_| 1e-3 * (1.0 + spread * random.random::<f32>())).collect()
        };
        // Cells start almost level, so that the first descent takes those with the fewest values.
        Self {
            of_cell: faint(problem.cell_count, 0.02),
            of_var: faint(problem.var_count(), 1.0),
            cell_increment: 1.0,
            var_increment: 1.0,
            weighed_increment: 1.0,
        }
    }

    /// Begins a conflict above level 0. One that comes early rules out more of a variant's grids.
    pub fn weigh_conflict(&mut self, problem: &Problem, trail: &Trail) {
        self.weighed_increment = self.var_increment;
        if problem.is_variant() {
            let (assigned, _) = trail.up_to(trail.level() - 1);
            self.weighed_increment *= USUAL_TRAIL / assigned.max(SHORTEST_TRAIL) as f32;
        }
    }

    /// For an event that takes part in a conflict.
    #[inline]
    pub fn bump(&mut self, problem: &Problem, var: Var) {
        self.of_var[var.index()] += self.weighed_increment;
        self.of_cell[problem.cell_of(var)] += self.cell_increment;
    }

    /// For a variable that stands in a reason, and may be replaced by its cause.
    #[inline]
    pub fn nudge(&mut self, problem: &Problem, var: Var) {
        self.of_cell[problem.cell_of(var)] += 0.5 * self.cell_increment;
        self.of_var[var.index()] += self.weighed_increment
            * if problem.is_variant() && problem.is_set(var) { 2.0 } else { 1.0 };
    }

    pub fn decay(&mut self, cell_decay: f32) {
        fade(&mut self.of_cell, &mut self.cell_increment, cell_decay);
        fade(&mut self.of_var, &mut self.var_increment, VAR_DECAY);
    }

    /// The best open cell. There must be one.
    pub fn best_cell(&self, trail: &Trail) -> Group {
        // Positive floats order as their bits do, and an integer maximum vectorises.
        let entry = |((&activity, members), index): ((&f32, &Unstruck), i32)| {
            let score = members.choices().map_or(0.0, |choices| activity / choices as i32 as f32);
            score.to_bits() as i32 & !INDEX_MASK | index
        };
        (self
            .of_cell
            .iter()
            .zip(&trail.unstruck)
            .zip(0..INDEX_MASK + 1)
            .map(entry)
            .fold(0, i32::max)
            & INDEX_MASK) as Group
    }

    /// The best open variable. There must be one.
    pub fn best_var(&self, problem: &Problem, trail: &Trail) -> Var {
        let (mut best, mut to_beat): (Var, f32) = (Var::default(), 0.0);
        // Few variables can beat the best so far, and a whole chunk is ruled out in a few instructions.
        let chunks = self.of_var.chunks(CHUNK).zip(trail.truths().chunks(CHUNK));
        for ((activities, truths), first) in chunks.zip((0..).step_by(CHUNK)) {
            let open = activities.iter().zip(truths).map(|(&activity, [truth, _])| {
                if *truth == Truth::Open { activity.to_bits() as i32 } else { 0 }
            });
            if open.clone().fold(0, i32::max) <= to_beat.to_bits() as i32 {
                continue;
            }
            for (activity, var) in
                open.map(|bits| f32::from_bits(bits as u32)).zip((first..).map(Var))
            {
                if activity > to_beat {
                    let score = activity * tightness(var, problem, trail);
                    if score > to_beat {
                        (best, to_beat) = (var, score);
                    }
                }
            }
        }
        best
    }

    /// The best of these variables that is open, if one is.
    pub fn best_among(&self, vars: &[Var], problem: &Problem, trail: &Trail) -> Option<Var> {
        let open = vars.iter().copied().filter(|var| trail.truth(var.placed()) == Truth::Open);
        open.max_by_key(|&var| {
            (self.of_var[var.index()] * tightness(var, problem, trail)).to_bits()
        })
    }

    /// An open cell's most active candidate.
    pub fn best_value(&self, cell: Group, problem: &Problem, trail: &Trail) -> Var {
        let open =
            problem.members(cell).iter().filter(|&&member| trail.truth(member) == Truth::Open);
        open.map(|member| member.var())
            .max_by_key(|var| self.of_var[var.index()].to_bits())
            .expect("the cell is open")
    }
}

/// How few choices an open variable's tightest group has left. That is two at least, so this is at most
/// 1, and no variable's score is above its activity.
#[inline]
fn tightness(var: Var, problem: &Problem, trail: &Trail) -> f32 {
    let choices = |group: Group| trail.unstruck[usize::from(group)].choices().unwrap_or(2);
    let [a, b, c, d] = problem.groups_of[var.index()].map(choices);
    (2.0 / a.min(b).min(c.min(d)) as f32).sqrt()
}

/// Makes the scores so far count for less, by raising what later conflicts add.
fn fade(scores: &mut [f32], increment: &mut f32, decay: f32) {
    *increment /= decay;
    if *increment > RESCALE_ABOVE {
        *increment /= RESCALE_ABOVE;
        scores.iter_mut().for_each(|score| *score = (*score / RESCALE_ABOVE).max(FLOOR));
    }
}
