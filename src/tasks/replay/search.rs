//! A depth-first search, rebuilt from its moves. Each error says what was allowed.

use itertools::Itertools;

use super::board::Board;
use crate::engines::course::Strategy;
use crate::grid::{BLANK, Candidate, Grid, ValueSet};

pub(super) struct Search<'a> {
    puzzle: &'a Grid,
    strategy: Strategy,
    board: Board,
    /// The chosen cells, outermost first. The last is empty while it waits for its next value.
    levels: Vec<Level>,
    has_undone: bool,
}

#[derive(Clone, Copy)]
struct Level {
    cell: usize,
    untried: ValueSet,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Grid, strategy: Strategy) -> Self {
        let board = Board::new(puzzle.clone(), strategy);
        Self { puzzle, strategy, board, levels: Vec::new(), has_undone: false }
    }

    pub fn place(
        &mut self,
        candidate @ Candidate { cell, value }: Candidate,
    ) -> Result<(), String> {
        match self.depth_of(cell) {
            _ if self.strategy == Strategy::Propagation => self.make_room_for(candidate)?,
            Some(depth) => {
                self.go_back_to(depth)?;
                let level = &mut self.levels[depth];
                if !level.untried.contains(value) {
                    return Err(self.what_is_left());
                }
                level.untried = level.untried - ValueSet::only(value);
            }
            None if self.is_going_back() => return Err(self.what_is_left()),
            None => self.levels.push(Level { cell, untried: self.board.alternatives(candidate)? }),
        }
        self.board.set(cell, value);
        Ok(())
    }

    pub fn undo(&mut self, Candidate { cell, value }: Candidate) -> Result<(), String> {
        self.has_undone = true;
        match self.board.grid.values()[cell] {
            _ if self.puzzle.values()[cell] != BLANK => return Err("that is a given".into()),
            // A program may unwind after its success, and take forced values back in any order.
            _ if self.board.is_full() => {}
            BLANK if self.is_going_back() => {}
            BLANK => return Err("that cell is empty".into()),
            held if held != value => return Err(format!("that cell holds {held}")),
            _ => match self.depth_of(cell) {
                Some(depth) => self.go_back_to(depth)?,
                None => self.board.set(cell, BLANK),
            },
        }
        Ok(())
    }

    /// The solution, or `None` if the search has failed as a whole.
    pub fn finish(mut self) -> Result<Option<Grid>, String> {
        match self.puzzle.clash() {
            Some(_) => Ok(None),
            None if self.board.is_full() => Ok(Some(self.board.grid)),
            None if self.strategy == Strategy::Propagation => Ok(None),
            None => {
                self.go_back_to(0)?;
                self.open_level().map_or(Ok(None), |_| Err(self.what_is_left()))
            }
        }
    }

    fn depth_of(&self, cell: usize) -> Option<usize> {
        self.levels.iter().position(|level| level.cell == cell)
    }

    fn is_going_back(&self) -> bool {
        self.levels.last().is_some_and(|level| self.board.grid.values()[level.cell] == BLANK)
    }

    /// The innermost depth that has a value left to try.
    fn open_level(&self) -> Option<usize> {
        self.levels.iter().rposition(|level| !level.untried.is_empty())
    }

    /// Empties the cell at a depth and all that followed it, which must have failed.
    fn go_back_to(&mut self, depth: usize) -> Result<(), String> {
        if !self.is_going_back() && !self.board.is_dead_end() {
            return Err(format!("this is no dead end; {}", self.board.allowed()));
        }
        if self.open_level() > Some(depth) {
            return Err(self.what_is_left());
        }
        for level in &self.levels[depth..] {
            self.board.set(level.cell, BLANK);
        }
        self.levels.truncate(depth + 1);
        Ok(())
    }

    fn what_is_left(&self) -> String {
        match self.open_level().map(|depth| self.levels[depth]) {
            Some(Level { cell, untried }) => format!(
                "allowed is the next value of the last guess ({} {})",
                self.board.name(cell),
                untried.iter().join("/")
            ),
            None => "every value has been tried".into(),
        }
    }

    /// Without `undo` lines, whatever is in a placement's way must have been taken back.
    fn make_room_for(&mut self, candidate: Candidate) -> Result<(), String> {
        for cell in self.board.obstacles(candidate) {
            if !self.has_undone && self.puzzle.values()[cell] == BLANK {
                self.board.set(cell, BLANK);
            }
        }
        self.board.check_legal(candidate)
    }
}
