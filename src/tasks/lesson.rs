//! Following a teacher's steps through a puzzle, and checking each against its solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::path::check;
use crate::budget::Budget;
use crate::grid::{Grid, ValueSet};
use crate::solve::{Disagreement, defects};
use crate::techniques::{Allowed, Deduction, Halt, Layout, Marks, Teacher, Technique, every_step};

/// The path that hints take from `start`: the way to one cell, and then the way to the next.
pub(super) struct Lesson<'a> {
    pub start: &'a Grid,
    pub layout: Arc<Layout>,
    /// For each cell, the values that it has in some solution.
    pub possible: Vec<ValueSet>,
    pub allowed: Allowed,
    /// Whether the player has brought pencil marks of their own.
    pub has_marks: bool,
    pub budget: Budget<'a>,
}

impl<'a> Lesson<'a> {
    /// The lesson for a puzzle with this one solution.
    pub fn new(start: &'a Grid, solution: &Grid, budget: Budget<'a>) -> Self {
        let possible = solution.values().iter().map(|&value| ValueSet::only(value)).collect();
        Self {
            start,
            layout: Layout::of(start),
            possible,
            allowed: Allowed::ALL,
            has_marks: false,
            budget,
        }
    }

    pub fn first_marks(&self) -> Marks<'_> {
        Marks::new(&self.layout, self.start)
    }

    /// Calls `watch` with each step and the candidates before it, until `watch` breaks or the grid is full.
    /// If the steps end before that, the result says why.
    pub fn follow<'s>(
        &'s self,
        mut watch: impl FnMut(Deduction, Marks<'s>) -> ControlFlow<()>,
    ) -> Result<Option<Halt>, Disagreement> {
        let Self { allowed, ref possible, has_marks, budget, .. } = *self;
        let mut teacher = Teacher { allowed, possible, has_marks, budget };
        let mut marks = self.first_marks();
        while !marks.is_full() {
            let (way, halt) = teacher.way_to_a_cell(&marks);
            for (mut step, before) in way {
                defects::step(&mut step.place, &mut step.strikes);
                self.check(&step, &before)?;
                step.apply(&mut marks);
                teacher.has_marks |=
                    !step.strikes.is_empty() && step.rating > Technique::NakedSingle.rating();
                if watch(step, before).is_break() {
                    return Ok(None);
                }
            }
            if halt.is_some() {
                return Ok(halt);
            }
        }
        Ok(None)
    }

    /// Calls `watch` with each step that can be taken at the start, short of the forcing chains.
    pub fn list<'s>(
        &'s self,
        mut watch: impl FnMut(Deduction, Marks<'s>),
    ) -> Result<Option<Halt>, Disagreement> {
        let marks = self.first_marks();
        let Ok(steps) = every_step(&marks, self.allowed, self.budget) else {
            return Ok(Some(Halt::OutOfTime));
        };
        for mut step in steps {
            defects::step(&mut step.place, &mut step.strikes);
            self.check(&step, &marks)?;
            watch(step, marks.clone());
        }
        Ok(None)
    }

    fn check(&self, step: &Deduction, marks: &Marks) -> Result<(), Disagreement> {
        check(step, marks, |cell| self.possible[cell], self.start)
    }
}
