//! Listing solutions in flat memory, each confirmed before it is handed over.
//!
//! A *piece* is the puzzle with further givens. One with too many solutions to hold is split into
//! N pieces, one for each value of a cell, so every solution lies in exactly one final piece. The
//! oracle confirms for each of those that it has no solution beyond the ones that were listed.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::search::{self, Keep};
use super::{ALONE, Confirmation, Count, Disagreement, Extent, SolveError, Solver, fit_lanes};
use crate::budget::Budget;
use crate::deduce::Board;
use crate::engines::learning::Search;
use crate::grid::Grid;

/// A piece with this many solutions is split. Refuting one takes time quadratic in its solutions.
pub(super) const PIECE: u64 = if cfg!(test) { 32 } else { 1024 };

impl Solver {
    /// Counts as [`count`](Self::count) does, and hands each solution to `receive` until that breaks. The
    /// solutions, and their order, are the same on every machine. Only a few are held in memory at a time.
    /// The time that `receive` takes counts against the timeout.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use satoku::{Grid, Shape, Solver};
    ///
    /// let count = Solver::new().for_each_solution(&Grid::empty(Shape::CLASSIC), u64::MAX, |grid| {
    ///     println!("{grid}");
    ///     ControlFlow::Break(())
    /// })?;
    /// assert_eq!(count.found, 1);
    /// # Ok::<(), satoku::SolveError>(())
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Grid,
        limit: u64,
        mut receive: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Count, SolveError> {
        let solver = self.admitting(puzzle)?;
        Ok(solver.stream(puzzle, limit, solver.budget(), &mut |it| receive(it).is_continue())?)
    }

    /// Counts up to a limit, and keeps the solutions in the result.
    pub(crate) fn list(&self, puzzle: &Grid, limit: u64) -> Result<Count, Disagreement> {
        self.list_within(puzzle, limit, self.budget())
    }

    pub(crate) fn list_within(
        &self,
        puzzle: &Grid,
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<Count, Disagreement> {
        let mut solutions: Vec<Grid> = Vec::new();
        let count = self.stream(puzzle, limit, budget, &mut |solution| {
            solutions.push(solution.clone());
            true
        })?;
        Ok(Count { solutions, ..count })
    }

    pub(super) fn stream(
        &self,
        puzzle: &Grid,
        limit: u64,
        budget: Budget<'_>,
        wants_more: &mut dyn FnMut(&Grid) -> bool,
    ) -> Result<Count, Disagreement> {
        let confirmation =
            if self.has_oracle { Confirmation::Confirmed } else { Confirmation::Off };
        let mut listing =
            Listing { solver: self, limit, budget, wants_more, found: 0, confirmation };
        let extent = match listing.list(puzzle) {
            Ok(()) => Extent::Exact,
            Err(Cutoff::Limit) => Extent::Limit,
            Err(Cutoff::OutOfTime) => Extent::OutOfTime,
            Err(Cutoff::Disagreement(disagreement)) => return Err(disagreement),
        };
        let confirmation = match extent {
            Extent::OutOfTime if self.has_oracle => Confirmation::Unconfirmed,
            Extent::Limit => confirmation,
            _ => listing.confirmation,
        };
        Ok(Count { found: listing.found, extent, confirmation, solutions: Vec::new() })
    }
}

/// Why a listing ends before the last solution.
enum Cutoff {
    Limit,
    OutOfTime,
    Disagreement(Disagreement),
}

struct Piece {
    puzzle: Grid,
    /// Its solutions that have been handed over.
    listed: Vec<Grid>,
}

struct Listing<'a> {
    solver: &'a Solver,
    limit: u64,
    budget: Budget<'a>,
    wants_more: &'a mut dyn FnMut(&Grid) -> bool,
    found: u64,
    /// Whether the finished pieces are known to have no other solutions.
    confirmation: Confirmation,
}

impl Listing<'_> {
    fn list(&mut self, puzzle: &Grid) -> Result<(), Cutoff> {
        if self.limit == 0 {
            return Err(Cutoff::Limit);
        }
        let mut pieces: Vec<Piece> = vec![Piece { puzzle: puzzle.clone(), listed: Vec::new() }];
        while let Some(mut piece) = pieces.pop() {
            match self.search(&mut piece)? {
                Extent::Exact => self.close(&piece)?,
                Extent::Limit => pieces.extend(piece.split()?.rev()),
                Extent::OutOfTime => return Err(Cutoff::OutOfTime),
            }
            if !pieces.is_empty() {
                self.budget.check().or(Err(Cutoff::OutOfTime))?;
            }
        }
        Ok(())
    }

    /// Lists solutions of a piece, and says whether those were all.
    fn search(&mut self, piece: &mut Piece) -> Result<Extent, Cutoff> {
        let (puzzle, earlier) = (piece.puzzle.clone(), piece.listed.len());
        let wanted = (self.limit - self.found).saturating_add(earlier as u64);
        if !fit_lanes(&[&puzzle]) {
            let mut outcome: Result<(), Cutoff> = Ok(());
            let searching = (&mut Search::new(&puzzle, 0), &ALONE);
            let count = search::stream_by(searching, wanted.min(PIECE), self.budget, |solution| {
                if !piece.listed[..earlier].contains(&solution) {
                    outcome = match piece.listed[earlier..].contains(&solution) {
                        true => Err(repeated(&puzzle)),
                        false => self.hand_over(piece, solution),
                    };
                }
                outcome.is_ok()
            });
            return outcome.map(|()| count.extent);
        }

        // Lanes that share a search find solutions in an order that depends on the vector width.
        // So a piece is listed whole and sorted, unless it is the last and one lane does it.
        let keep = if wanted <= PIECE { Keep::First } else { Keep::Any };
        let mut count = search::count(&puzzle, wanted.min(PIECE), keep, self.budget);
        if keep == Keep::Any && count.extent != Extent::Exact {
            return Ok(count.extent);
        }
        count.solutions.sort_unstable_by(|first, second| first.values().cmp(second.values()));
        if count.solutions.iter().tuple_windows().any(|(first, second)| first == second) {
            return Err(repeated(&puzzle));
        }
        count.solutions.into_iter().try_for_each(|solution| self.hand_over(piece, solution))?;
        Ok(count.extent)
    }

    fn hand_over(&mut self, piece: &mut Piece, solution: Grid) -> Result<(), Cutoff> {
        if self.found > 0 {
            self.budget.check().or(Err(Cutoff::OutOfTime))?;
        }
        let confirmation = self.solver.confirm_solution(&piece.puzzle, &solution, self.budget);
        if confirmation.map_err(Cutoff::Disagreement)? == Confirmation::Unconfirmed {
            return Err(Cutoff::OutOfTime);
        }
        self.found += 1;
        let shown = solution.clone().into_solution_of(&piece.puzzle);
        let goes_on = (self.wants_more)(&shown) && self.found < self.limit;
        piece.listed.push(solution);
        if goes_on { Ok(()) } else { Err(Cutoff::Limit) }
    }

    fn close(&mut self, piece: &Piece) -> Result<(), Cutoff> {
        if self.confirmation == Confirmation::Confirmed {
            let ruling = self.solver.confirm_no_other(&piece.puzzle, &piece.listed, self.budget);
            self.confirmation = ruling.map_err(Cutoff::Disagreement)?;
        }
        Ok(())
    }
}

impl Piece {
    /// A piece for every value of one cell. Values that clash are not left out, as the oracle
    /// should be the one to say that they do.
    fn split(self) -> Result<impl DoubleEndedIterator<Item = Self>, Cutoff> {
        let cell = self.cell_to_split().ok_or_else(|| repeated(&self.puzzle))?;
        Ok((1..=self.puzzle.shape().side() as u8).map(move |value| {
            let listed = self.listed.iter().filter(|solution| solution.values()[cell] == value);
            Self { puzzle: self.puzzle.with(cell, value), listed: listed.cloned().collect() }
        }))
    }

    /// A cell with few values left, and if any solutions are listed, one in which they differ.
    fn cell_to_split(&self) -> Option<usize> {
        let mut board = Board::new(&self.puzzle);
        board.place_singles(&mut None).ok()?;
        let choices = |cell: &usize| board.candidates()[*cell].len();
        let divides = |cell: &usize| {
            let mut values = self.listed.iter().map(|solution| solution.values()[*cell]);
            self.listed.len() < 2 || !values.all_equal()
        };
        let open = (0..self.puzzle.values().len()).filter(|cell| choices(cell) > 1);
        open.filter(divides).min_by_key(choices)
    }
}

fn repeated(puzzle: &Grid) -> Cutoff {
    Cutoff::Disagreement(Disagreement::new(puzzle, "a solution was found twice"))
}
