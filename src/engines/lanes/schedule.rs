//! Each lane's own depth-first search, and the handing out of work.

use fearless_simd::prelude::*;

use super::branch::chosen_cell;
use super::sweep::Lanes;
use super::transpose::{Branch, ByLane, PADDED_CELLS};
use super::{ALL_VALUES, CELLS, Haul, Job};
use crate::grid::{Grid, bits};

const ROUNDS_BETWEEN_CLOCK_READS: u64 = 1024;

/// What one lane is working on.
#[derive(Clone, Default)]
struct Task {
    puzzle: usize,
    /// The branches not taken, the oldest first.
    postponed: Vec<Branch>,
    fruitless_guesses: u32,
}

struct Scheduler<'a, S: Simd> {
    lanes: Lanes<S>,
    /// Between rounds, the lanes' cells live here.
    by_lane: ByLane<S>,
    job: Job<'a>,
    tasks: Vec<Task>,
    /// The lanes that have a task, as bits.
    busy: u32,
    /// One for each puzzle that has been started.
    hauls: Vec<Haul>,
}

#[inline(always)]
pub(super) fn run<S: Simd>(simd: S, job: Job<'_>) -> Vec<Haul> {
    let hauls: Vec<Haul> = Vec::with_capacity(job.puzzles.len());
    let tasks = vec![Task::default(); S::u16s::LEN];
    let mut scheduler = Scheduler {
        lanes: Lanes::new(simd),
        by_lane: ByLane::new(simd),
        job,
        tasks,
        busy: 0,
        hauls,
    };
    for round in 1_u64.. {
        scheduler.employ_idle_lanes();
        if scheduler.busy == 0 {
            break;
        }
        if round.is_multiple_of(ROUNDS_BETWEEN_CLOCK_READS) && scheduler.job.budget.check().is_err()
        {
            scheduler.abandon_all();
            break;
        }
        scheduler.play_round();
    }
    scheduler.hauls
}

impl<S: Simd> Scheduler<'_, S> {
    #[inline(always)]
    fn play_round(&mut self) {
        self.by_lane.write_to(&mut self.lanes.cells);
        let status = self.lanes.propagate();
        self.by_lane.read_from(&self.lanes.cells);
        let stalled = status.stalled & self.busy;
        if stalled != 0 {
            let best = self.lanes.best_cells();
            for lane in bits(stalled) {
                self.guess(lane, best[lane]);
            }
        }
        for lane in bits(status.solved & self.busy) {
            self.record_solution(lane);
        }
        for lane in bits((status.solved | status.dead) & self.busy) {
            self.backtrack(lane);
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, best: u16) {
        let task = &mut self.tasks[lane];
        task.fruitless_guesses += 1;
        if task.fruitless_guesses > self.job.patience {
            self.hauls[task.puzzle].is_abandoned = true;
            self.busy &= !(1 << lane);
            return;
        }
        task.postponed.push([0; PADDED_CELLS]);
        let other = task.postponed.last_mut().expect("it was just pushed");
        self.by_lane.get(lane, other);
        let cell = chosen_cell(best, other);
        let lowest = other[cell] & other[cell].wrapping_neg();
        other[cell] ^= lowest;
        self.by_lane.set_cell(lane, cell, lowest);
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let puzzle = self.tasks[lane].puzzle;
        if self.is_finished(puzzle) {
            return;
        }
        self.tasks[lane].fruitless_guesses = 0;
        self.hauls[puzzle].solutions += 1;
        if let Some(receive) = &mut self.job.on_solution {
            let mut branch: Branch = [0; PADDED_CELLS];
            self.by_lane.get(lane, &mut branch);
            let mut values: [u8; CELLS] = [0; CELLS];
            for (value, candidates) in values.iter_mut().zip(&branch) {
                *value = candidates.trailing_zeros() as u8 + 1;
            }
            receive(puzzle, Grid::classic(values));
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let is_finished = self.is_finished(self.tasks[lane].puzzle);
        let postponed = &mut self.tasks[lane].postponed;
        match postponed.last() {
            Some(branch) if !is_finished => {
                self.by_lane.set(lane, branch);
                postponed.pop();
            }
            _ => self.busy &= !(1 << lane),
        }
    }

    #[inline(always)]
    fn employ_idle_lanes(&mut self) {
        let all_lanes = u32::MAX >> (32 - S::u16s::LEN);
        for lane in bits(all_lanes & !self.busy) {
            let Some((puzzle, branch)) = self.next_puzzle().or_else(|| self.share_branch()) else {
                return;
            };
            self.by_lane.set(lane, &branch);
            let task = &mut self.tasks[lane];
            (task.puzzle, task.fruitless_guesses) = (puzzle, 0);
            task.postponed.clear();
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn next_puzzle(&mut self) -> Option<(usize, Branch)> {
        let index = self.hauls.len();
        let puzzle = self.job.puzzles.get(index)?;
        self.hauls.push(Haul::default());
        let mut branch: Branch = [0; PADDED_CELLS];
        for (candidates, &given) in branch.iter_mut().zip(&puzzle.values()[..CELLS]) {
            *candidates = if given == 0 { ALL_VALUES } else { 1 << ((given - 1) & 15) };
        }
        for (candidates, marks) in branch.iter_mut().zip(puzzle.marks()) {
            *candidates &= marks.0 as u16;
        }
        Some((index, branch))
    }

    /// Takes over the oldest, and so largest, branch of the lane that has postponed the most.
    fn share_branch(&mut self) -> Option<(usize, Branch)> {
        if !self.job.shares_branches {
            return None;
        }
        let donors = bits(self.busy).filter(|&lane| !self.is_finished(self.tasks[lane].puzzle));
        let donor = donors.max_by_key(|&lane| self.tasks[lane].postponed.len())?;
        let task = &mut self.tasks[donor];
        (!task.postponed.is_empty()).then(|| (task.puzzle, task.postponed.remove(0)))
    }

    #[inline(always)]
    fn is_finished(&self, puzzle: usize) -> bool {
        self.hauls[puzzle].solutions >= self.job.limit || self.hauls[puzzle].is_abandoned
    }

    fn abandon_all(&mut self) {
        for lane in bits(self.busy) {
            self.hauls[self.tasks[lane].puzzle].is_abandoned = true;
        }
        self.hauls.resize(self.job.puzzles.len(), Haul { solutions: 0, is_abandoned: true });
    }
}
