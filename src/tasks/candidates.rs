//! The values that each cell can have.

use itertools::Itertools;
use serde::Serialize;

use super::assurance::{Aspect, Assurance};
use super::show::{Absence, Forms, View, line, result};
use crate::engines::learning::plain_marks;
use crate::format::{Badge, Diagram, Drawing, Format, Overlay, Pencil, Role, Style, Tile};
use crate::grid::{BLANK, Candidate, Cell, Grid, Kind, ValueSet};
use crate::solve::{Confirmation, SOLVED, SolveError, Solver, Verdict};

/// How far [`Solver::candidates`] looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Only at what filled cells rule out directly: a player's first pencil marks. They are not put to
    /// the oracle.
    Plain,
    /// For the values that each cell has in some solution.
    #[default]
    True,
    /// For those, and for the ones among them that only one solution has.
    Unique,
}

/// The candidates of every cell. It prints in its [`format`](Self::format), or as `0`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// False if time ran out. Some candidates are then [undecided](Self::undecided).
    pub is_complete: bool,
    /// The oracle's word on the solutions behind the candidates, and on there being no further ones.
    pub confirmation: Confirmation,
    depth: Depth,
    puzzle: Grid,
    pencil: Pencil,
}

impl Solver {
    /// Finds the candidates of each cell.
    ///
    /// ```
    /// use satoku::{Cell, Depth, Solver};
    ///
    /// let candidates = Solver::new().candidates(&".....1..1.43.31.".parse()?, Depth::Unique)?;
    /// assert_eq!(candidates.of(Cell::new(3, 0)), [4]);
    /// assert!(candidates.unique().is_some_and(|placements| !placements.is_empty()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self, puzzle: &Grid, depth: Depth) -> Result<Candidates, SolveError> {
        let solver = self.admitting(puzzle)?;
        let (budget, cells) = (solver.budget(), 0..puzzle.values().len());
        let (plain, none) = (plain_marks(puzzle, budget), vec![ValueSet::EMPTY; cells.len()]);
        let mut result = Candidates {
            is_complete: plain.is_ok(),
            confirmation: Confirmation::Off,
            depth,
            puzzle: puzzle.clone(),
            pencil: Pencil {
                marks: plain
                    .unwrap_or_else(|_| cells.clone().map(|it| puzzle.allowed(it)).collect()),
                undecided: none.clone(),
                settling: none,
            },
        };
        let Pencil { marks, undecided, settling } = &mut result.pencil;
        if depth == Depth::Plain {
            undecided
                .iter_mut()
                .zip(marks)
                .filter(|_| !result.is_complete)
                .for_each(|(it, all)| *it = *all);
            return Ok(result);
        }
        let cover = solver.cover(puzzle, if depth == Depth::Unique { 2 } else { 1 }, budget)?;
        (result.is_complete, result.confirmation) = (cover.is_complete, cover.confirmation);
        for cell in cells {
            let seen = |is_often_enough: fn(usize) -> bool| -> ValueSet {
                let values = ValueSet::all(puzzle.shape().side()).iter();
                values
                    .filter(|&value| is_often_enough(cover.count_of(Candidate { cell, value })))
                    .collect()
            };
            if !cover.is_complete {
                undecided[cell] = marks[cell] - seen(|count| count > 0);
            } else if depth == Depth::Unique && puzzle.values()[cell] == BLANK {
                settling[cell] = seen(|count| count == 1);
            }
            marks[cell] = seen(|count| count > 0) | undecided[cell];
        }
        Ok(result)
    }
}

impl Candidates {
    /// A cell's values that are not struck, in rising order. The undecided ones are among them.
    pub fn of(&self, cell: Cell) -> Vec<u8> {
        let index = self.puzzle.shape().index_of(cell);
        index.into_iter().flat_map(|index| self.pencil.marks[index].iter()).collect()
    }

    /// The candidates for which time ran out before a solution was found or ruled out.
    pub fn undecided(&self) -> Vec<(Cell, u8)> {
        self.listed(&self.pencil.undecided)
    }

    /// The givens that would each leave exactly one solution, if those were asked for and found in time.
    pub fn unique(&self) -> Option<Vec<(Cell, u8)>> {
        (self.depth == Depth::Unique && self.is_complete)
            .then(|| self.listed(&self.pencil.settling))
    }

    /// The format in which it is printed unless another is asked for. That is a line of `marks`, or `rules` if
    /// such a line would be read back with other blocks.
    pub fn format(&self) -> Format {
        let has_regions = self.puzzle.rule_of(Kind::Regions).is_some();
        if has_regions || !Format::Marks.keeps(self.puzzle.shape()) {
            Format::Rules
        } else {
            Format::Marks
        }
    }

    /// Whether the puzzle was found to have no solution.
    pub fn is_unsolvable(&self) -> bool {
        self.depth != Depth::Plain && self.is_complete && self.pencil.marks[0].is_empty()
    }

    /// What the oracle confirmed. It is not asked about [plain](Depth::Plain) candidates.
    pub fn assurance(&self) -> Assurance {
        match self.depth {
            Depth::Plain => Assurance::NOT_NEEDED,
            _ if self.is_unsolvable() => Assurance::new(self.confirmation, Aspect::NoSolution),
            _ => Assurance::new(self.confirmation, Aspect::Candidates),
        }
    }

    fn listed(&self, sets: &[ValueSet]) -> Vec<(Cell, u8)> {
        let cell = |index: usize| self.puzzle.shape().cell_at(index);
        let each = sets.iter().enumerate();
        each.flat_map(|(index, set)| set.iter().map(move |value| (cell(index), value))).collect()
    }

    /// The puzzle, with each cell filled in that is known to have one candidate.
    pub fn settled(&self) -> Grid {
        let mut grid = self.puzzle.clone();
        let Pencil { marks, undecided, .. } = &self.pencil;
        for cell in
            (0..marks.len()).filter(|&it| self.depth != Depth::Plain && undecided[it].is_empty())
        {
            grid.set_at(cell, marks[cell].single().unwrap_or(BLANK));
        }
        grid
    }

    /// The puzzle with these candidates. Each given that would leave one solution follows as a rule that is
    /// switched off.
    fn write_as_rules(&self, output: &mut Vec<u8>) {
        let mut puzzle = self.settled();
        for (cell, &marks) in self.pencil.marks.iter().enumerate() {
            if puzzle.values()[cell] == BLANK || marks.is_empty() {
                puzzle.confine(cell, marks);
            }
        }
        Style::of(&puzzle, Format::Rules).draw(Drawing::new(&puzzle), output);
        let unique = self.unique().unwrap_or_default();
        if !unique.is_empty() {
            line(output, "# Any one of these would leave one solution:");
        }
        for (cell, value) in unique {
            line(output, format_args!("# {} {value} {cell}", Kind::Candidates));
        }
    }

    fn drawing<'a>(&'a self, grid: &'a Grid) -> Drawing<'a> {
        Drawing { puzzle: &self.puzzle, pencil: Some(&self.pencil), ..Drawing::new(grid) }
    }
}

result!(Candidates);

#[derive(Serialize)]
struct Json {
    /// Plain marks say nothing of whether there is a solution.
    verdict: Option<&'static str>,
    oracle: Confirmation,
    candidates: Option<Vec<Vec<u8>>>,
    undecided: Vec<String>,
    unique: Option<Vec<String>>,
}

impl Forms for Candidates {
    fn write(&self, view: View<'_>, output: &mut Vec<u8>) {
        if self.is_unsolvable() {
            return line(output, 0);
        }
        if !matches!(view.style.format(), Format::Marks | Format::Pretty)
            && self.format() == Format::Rules
        {
            return self.write_as_rules(output);
        }
        let is_pretty = view.style.format() == Format::Pretty;
        let style = if is_pretty { view.style } else { Style::new(Format::Marks) };
        let grid = self.settled();
        style.draw(Drawing { has_colour: view.has_colour, ..self.drawing(&grid) }, output);
        let given =
            |(cell, value): (Cell, u8)| format!("{cell}={}", style.spell(value, grid.shape()));
        match self.unique().map(|unique| unique.into_iter().map(given).join(" ")) {
            Some(unique) if is_pretty && unique.is_empty() => {
                line(output, "No single given leaves one solution.")
            }
            Some(_) if is_pretty && grid.blank_count() == 0 => line(output, "It has one solution."),
            Some(_) if is_pretty => {
                line(output, "Each value in brackets would leave one solution.")
            }
            Some(unique) if !unique.is_empty() => {
                // The result stays on one line.
                output.pop();
                line(output, format_args!(" {unique}"))
            }
            _ => {}
        }
    }

    fn json(result: Result<&Self, Absence>, _view: View<'_>) -> impl Serialize {
        let named = |placements: Vec<(Cell, u8)>| {
            placements.into_iter().map(|(cell, value)| format!("{cell}={value}")).collect()
        };
        let found = result.ok().filter(|found| !found.is_unsolvable());
        Json {
            verdict: match result {
                Err(absence) => Some(absence.word()),
                Ok(Self { is_complete: false, .. }) => Some(Verdict::Unknown.name()),
                Ok(Self { depth: Depth::Plain, .. }) => None,
                Ok(_) => Some(if found.is_some() { SOLVED } else { Verdict::Unsolvable.name() }),
            },
            oracle: result.map_or(Confirmation::Off, |found| found.confirmation),
            candidates: found
                .map(|it| it.pencil.marks.iter().map(|set| set.iter().collect()).collect()),
            undecided: found.map(|it| named(it.undecided())).unwrap_or_default(),
            unique: result.ok().and_then(Self::unique).map(named),
        }
    }

    fn pictures(&self, view: View<'_>) -> Vec<Tile> {
        if self.is_unsolvable() {
            return vec![Tile::note("0")];
        }
        let grid = self.settled();
        let tile = Tile::grid(view.style, self.drawing(&grid));
        let has_rings = self.unique().is_some_and(|it| !it.is_empty()) && grid.blank_count() > 0;
        vec![match (self.is_complete, has_rings) {
            (false, _) => tile.with_caption("Time ran out. The boxed values are undecided."),
            (_, true) => tile.with_caption("Each ringed value would leave one solution."),
            _ => tile,
        }]
    }

    /// It leaves out the cells that have one candidate, which a board shows as a value.
    fn overlay(&self, view: View<'_>) -> Option<Overlay> {
        let (grid, Pencil { marks, undecided, settling }) = (self.settled(), &self.pencil);
        let role = |Candidate { cell, value }: Candidate| {
            if undecided[cell].contains(value) {
                Role::Undecided
            } else if settling[cell].contains(value) {
                Role::Pattern(Badge::Ring)
            } else {
                Role::Plain
            }
        };
        let open = grid.values().iter().positions(|&value| value == BLANK);
        let all =
            open.flat_map(|cell| marks[cell].iter().map(move |value| Candidate { cell, value }));
        let candidates = all.map(|candidate| (candidate, role(candidate))).collect();
        let drawing = self.drawing(&grid);
        let diagram = Diagram { candidates, ..Diagram::bare(drawing, Vec::new()) };
        Some(diagram.as_overlay(view.style))
    }
}
