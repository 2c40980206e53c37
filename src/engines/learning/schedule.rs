//! When to restart, rephase and reduce, in conflicts.

/// The depth of a search is the mean level of about this many of its latest conflicts.
const DEPTH_MEMORY: f32 = 256.0;
/// Refutations that take seconds run at a depth of 8 to 16, and searches of large grids that have
/// solutions at 15 to 100.
const REFUTABLE_DEPTH: f32 = 16.0;

/// What sets one search apart from another, besides its random start.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub restart_unit: u64,
    pub rephase_interval: u64,
    pub reduce_unit: u64,
    /// What is left of a cell's activity after each conflict.
    pub cell_decay: f32,
    pub focus: Focus,
}

/// What a decision picks first.
#[derive(Clone, Copy)]
pub(crate) enum Focus {
    /// A cell, which gets its preferred value and so steers towards a solution. Taking turns would refute a
    /// classic grid sooner, but needs over half as long again to solve a hard one.
    Cell,
    /// The most active variable. That needs a third fewer conflicts to refute a grid.
    Variable,
    /// Each in turn, from one rephasing to the next.
    Both,
}

impl Pace {
    /// For a puzzle that is known to have no further solution. A long memory shortens a refutation,
    /// and does not help to find solutions.
    pub const REFUTING: Self = Self {
        restart_unit: 100,
        rephase_interval: 1000,
        reduce_unit: 1500,
        cell_decay: 0.99,
        focus: Focus::Variable,
    };

    pub fn of_seed(seed: u64) -> Self {
        let usual = Self {
            restart_unit: 100,
            rephase_interval: 1000,
            reduce_unit: 600,
            cell_decay: 0.94,
            focus: Focus::Cell,
        };
        match seed % 2 {
            0 => usual,
            _ => Self { restart_unit: 512, cell_decay: 0.98, ..usual },
        }
    }

    /// For the `nth` search, from 1, that joins one of this pace.
    pub fn of_helper(self, nth: u64) -> Self {
        match self.focus {
            Focus::Cell => Self::of_seed(nth),
            _ => Self { restart_unit: self.restart_unit << (nth % 2), ..self },
        }
    }

    /// For a grid of this side with further rules, where most of the work is refuting.
    pub fn under_rules(side: usize) -> Self {
        let focus = if side <= 9 { Focus::Variable } else { Focus::Both };
        Self { restart_unit: 50, reduce_unit: 600, focus, ..Self::REFUTING }
    }
}

/// Work that is due at level 0.
#[derive(Clone, Copy)]
pub(super) enum Chore {
    Restart,
    Rephase,
    Reduce,
}

#[derive(Clone)]
pub(super) struct Schedule {
    /// Its own pace. In a team it may keep another: see [`Self::pace`].
    pub pace: Pace,
    pub is_in_a_team: bool,
    depth: f32,
    restarts: u64,
    reductions: u64,
    rephasings: u64,
    next_restart: u64,
    next_rephase: u64,
    next_reduce: u64,
}

impl Schedule {
    pub fn new(pace: Pace) -> Self {
        let (next_restart, next_rephase, next_reduce) =
            (pace.restart_unit, pace.rephase_interval, pace.reduce_unit);
        Self {
            pace,
            is_in_a_team: false,
            depth: 0.0,
            restarts: 1,
            reductions: 1,
            rephasings: 0,
            next_restart,
            next_rephase,
            next_reduce,
        }
    }

    pub fn note_conflict(&mut self, level: u16) {
        self.depth += (f32::from(level) - self.depth) / DEPTH_MEMORY;
    }

    /// The pace for now. A refutation is in reach only if a few decisions are enough for a conflict.
    /// Where it takes many, there are probably solutions, and deciding by cell finds them far sooner.
    /// A search that is alone keeps its own pace, so that a seed always gives the same solution.
    pub fn pace(&self) -> Pace {
        let is_in_reach = self.is_in_a_team && self.depth < REFUTABLE_DEPTH;
        if is_in_reach && matches!(self.pace.focus, Focus::Cell) {
            Pace::REFUTING
        } else {
            self.pace
        }
    }

    pub fn decides_by_cell(&self) -> bool {
        match self.pace().focus {
            Focus::Cell => true,
            Focus::Variable => false,
            Focus::Both => self.rephasings.is_multiple_of(2),
        }
    }

    pub fn due(&mut self, conflicts: u64) -> Option<Chore> {
        if conflicts >= self.next_reduce {
            self.reductions += 1;
            self.next_reduce = conflicts + self.pace().reduce_unit * self.reductions.isqrt();
            Some(Chore::Reduce)
        } else if conflicts >= self.next_rephase {
            self.rephasings += 1;
            self.next_rephase = conflicts + self.pace().rephase_interval;
            Some(Chore::Rephase)
        } else if conflicts >= self.next_restart {
            self.restarts += 1;
            self.next_restart = conflicts + self.pace().restart_unit * luby(self.restarts);
            Some(Chore::Restart)
        } else {
            None
        }
    }
}

/// The `nth` term, from 1, of 1 1 2 1 1 2 4 ... (Luby, Sinclair and Zuckerman, 1993).
fn luby(nth: u64) -> u64 {
    let power = 1 << nth.ilog2();
    if nth + 1 == 2 * power { power } else { luby(nth + 1 - power) }
}
