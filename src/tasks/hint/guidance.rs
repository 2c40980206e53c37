//! All that is said to someone who asks for a hint.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::{Advice, DraftSummary, Help, HintRequest, HintScope, Step, with_progress};
use crate::format::{Drawing, Format, Tile};
use crate::grid::{BLANK, Cell, Grid};
use crate::solve::{Confirmation, SolveError, Solver};
use crate::tasks::assurance::{Aspect, Assurance};
use crate::tasks::explain::Explanation;
use crate::tasks::path::Improper;
use crate::tasks::show::{Absence, Forms, Reveal, Shown, View, json_line, line, result};

/// A hint, or a check of a player's entries. It prints as a line for each step, and serializes as a list of objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guidance {
    /// The steps, or why there are none.
    pub advice: Advice,
    /// For a puzzle with no solution or several, the reason.
    pub explanation: Option<Explanation>,
    /// For a draft whose steps have come to their end, where they have led.
    pub summary: Option<DraftSummary>,
    progress: Grid,
    /// Whether the givens and the entries leave no cell empty.
    is_full: bool,
    help: Help,
    confirmation: Confirmation,
}

impl Solver {
    /// Gives a hint: the steps that fill one more cell, without eliminations that this cell does not need.
    /// If `progress` has a wrong entry or wrong pencil marks, the hint names those instead. If the puzzle
    /// has no solution or several, the hint explains why.
    ///
    /// `progress` holds the player's entries and any pencil marks, with or without the givens. At the start
    /// it can be the puzzle itself. Its own block shape and rules are ignored in favour of the puzzle's.
    ///
    /// ```
    /// let (solver, puzzle) = (satoku::Solver::new(), "1..4..1..3..4..3".parse()?);
    /// assert_eq!(
    ///     solver.guide(&puzzle, &puzzle)?.to_string(),
    ///     "Hidden Single (1.2). One place is left for 3 in block 1. So r2c1 is 3."
    /// );
    /// let progress = "1..42.1..3..4..3".parse()?;
    /// assert_eq!(solver.guide(&puzzle, &progress)?.to_string(), "Wrong: r2c1.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide(&self, puzzle: &Grid, progress: &Grid) -> Result<Guidance, SolveError> {
        self.guide_with(puzzle, progress, HintScope::Cell.into())
    }

    /// Gives every step from `progress` to the full grid. Otherwise it is like [`guide`](Self::guide).
    ///
    /// ```
    /// let puzzle = "1..4..1..3..4..3".parse()?;
    /// assert_eq!(satoku::Solver::new().guide_all(&puzzle, &puzzle)?.steps().len(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide_all(&self, puzzle: &Grid, progress: &Grid) -> Result<Guidance, SolveError> {
        self.guide_with(puzzle, progress, HintScope::All.into())
    }

    /// Gives the kind of hint that is requested. Otherwise it is like [`guide`](Self::guide).
    ///
    /// ```
    /// use satoku::{HintScope, Solver};
    ///
    /// let puzzle = "1..4..1..3..4..3".parse()?;
    /// let open = Solver::new().guide_with(&puzzle, &puzzle, HintScope::List.into())?;
    /// assert!(open.steps().is_sorted_by_key(|step| step.rating()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide_with(
        &self,
        puzzle: &Grid,
        progress: &Grid,
        request: HintRequest,
    ) -> Result<Guidance, SolveError> {
        self.guidance(puzzle, progress, Help::Hint(request))
    }

    /// Checks a player's entries, and any pencil marks, as [`guide`](Self::guide) does. If they are
    /// right, it says so, and gives no step away.
    ///
    /// ```
    /// let (solver, puzzle) = (satoku::Solver::new(), "1..4..1..3..4..3".parse()?);
    /// assert_eq!(solver.check(&puzzle, &"12.4..1..3..4..3".parse()?)?.to_string(), "No mistakes so far.");
    /// assert_eq!(solver.check(&puzzle, &"1234341223414123".parse()?)?.to_string(), "Solved. Well done!");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, puzzle: &Grid, progress: &Grid) -> Result<Guidance, SolveError> {
        self.guidance(puzzle, progress, Help::Check)
    }

    fn guidance(&self, puzzle: &Grid, progress: &Grid, help: Help) -> Result<Guidance, SolveError> {
        // Of the progress, only the entries and the marks count. It is drawn with the puzzle's rules.
        let entries = Grid::from_values(puzzle.shape(), progress.values());
        let progress = entries.map_or(progress.clone(), |entries| {
            let mut entries = entries.under(puzzle.further_rules().iter().cloned());
            for (cell, &marks) in progress.marks().iter().enumerate() {
                entries.confine(cell, marks);
            }
            entries
        });
        let solver = self.admitting(puzzle)?.for_one_puzzle();
        let (advice, summary) = solver.advise(puzzle, &progress, help)?;
        let explanation = match advice {
            Advice::Improper(Improper::NoSolution) if help.is_for_a_draft() => {
                Some(solver.explain(&with_progress(puzzle, &progress))?)
            }
            Advice::Improper(Improper::NoSolution | Improper::Several) => {
                Some(solver.explain(puzzle)?)
            }
            _ => None,
        };
        let confirmation = self.confirmation_if_settled();
        let mut cells = puzzle.values().iter().zip(progress.values());
        let is_full = cells.all(|(&given, &entry)| given != BLANK || entry != BLANK);
        Ok(Guidance { advice, explanation, summary, progress, is_full, help, confirmation })
    }
}

/// What a hint consists of. Each is one object of its JSON.
enum Part<'a> {
    Step(&'a Step),
    Mistakes(Mistakes<'a>),
    Explanation(Improper, &'a Explanation),
    /// A check has found no mistake.
    Right {
        is_solved: bool,
    },
    Absent(Absence),
}

/// The cells that a player has got wrong. If their pencil marks are at fault, `strikes` has the candidates
/// that were wrongly eliminated. If their entries are, it is empty.
struct Mistakes<'a> {
    cells: Vec<Cell>,
    strikes: &'a [(Cell, u8)],
}

impl Guidance {
    /// The steps that were found, which may be none.
    pub fn steps(&self) -> &[Step] {
        match &self.advice {
            Advice::Steps(steps) | Advice::Stuck(steps) | Advice::OutOfTime(steps) => steps,
            _ => &[],
        }
    }

    /// The cells that the words point at, for a front end to highlight: those with a wrong entry or wrong
    /// pencil marks, or those of the [`explanation`](Self::explanation). A step points out its
    /// own cells in its picture.
    pub fn marked_cells(&self) -> Vec<Cell> {
        match &self.advice {
            Advice::Mistakes(cells) => cells.clone(),
            Advice::WrongStrikes(strikes) => strikes.iter().map(|&(cell, _)| cell).collect(),
            _ => self.explanation.iter().flat_map(Explanation::marked_cells).collect(),
        }
    }

    /// What the oracle confirmed: the one solution with which the entries and the steps are compared, but
    /// not the reasoning or the rating of a step. For a draft, it is the values that some solution has.
    /// For a puzzle with no solution or several, this is the
    /// explanation's assurance.
    pub fn assurance(&self) -> Assurance {
        let aspect =
            if self.help.is_for_a_draft() { Aspect::Candidates } else { Aspect::OneSolution };
        let solutions = Assurance::new(self.confirmation, aspect);
        match (&self.advice, &self.explanation) {
            (_, Some(explanation)) => explanation.assurance(),
            (Advice::Improper(improper), None) => improper.assurance(self.confirmation),
            (Advice::WrongShape, _) => Assurance::NOT_NEEDED,
            (Advice::Mistakes(_), _) if self.help.is_for_a_draft() => Assurance::NOT_NEEDED,
            _ if self.steps().is_empty() => solutions,
            _ => solutions.except(&[Aspect::Reasoning, Aspect::Rating]),
        }
    }

    /// A note to show beside the words: that the grid is already full, or that no technique gets further.
    pub fn remark(&self) -> Option<&'static str> {
        match &self.advice {
            Advice::Steps(steps) if steps.is_empty() && self.summary.is_none() => {
                match self.is_full {
                    true => Some("The grid is full, and right."),
                    false => Some("No pattern applies here, short of the forcing chains."),
                }
            }
            Advice::Stuck(_) => Some("no technique gets further"),
            _ => None,
        }
    }

    /// A note to show beside the name of the hardest step, if that step cannot be taken at once.
    pub fn remark_on_the_obstacle(&self) -> Option<&'static str> {
        let (named, first) = (self.revealed(Reveal::Technique).first()?, self.steps().first()?);
        (!std::ptr::eq(named, first)).then_some("Easier steps prepare it, and come first.")
    }

    fn parts(&self, reveal: Reveal) -> Vec<Part<'_>> {
        let mistakes = |strikes| Part::Mistakes(Mistakes { cells: self.marked_cells(), strikes });
        let last: Option<Part<'_>> = match (&self.advice, &self.explanation) {
            (Advice::Steps(_) | Advice::Stuck(_), _) => None,
            (Advice::Mistakes(_), _) => Some(mistakes(&[])),
            (Advice::WrongStrikes(strikes), _) => Some(mistakes(strikes)),
            (Advice::NoMistakes, _) => Some(Part::Right { is_solved: false }),
            (Advice::Solved, _) => Some(Part::Right { is_solved: true }),
            (Advice::Improper(improper), Some(why)) => Some(Part::Explanation(*improper, why)),
            (Advice::Improper(_) | Advice::OutOfTime(_), _) => Some(Part::Absent(Absence::Unknown)),
            (Advice::WrongShape, _) => Some(Part::Absent(Absence::Invalid)),
        };
        self.revealed(reveal).iter().map(Part::Step).chain(last).collect()
    }

    /// The steps that are shown at a stage. The way to one cell is cut down to its obstacle, which is the
    /// first of its hardest steps. The obstacle is named alone, and its place comes after those of the
    /// steps that prepare it.
    fn revealed(&self, reveal: Reveal) -> &[Step] {
        let steps = self.steps();
        let obstacle = steps.iter().position_min_by_key(|step| Reverse(step.rating()));
        match (self.help, obstacle) {
            (Help::Hint(HintRequest { scope: HintScope::Cell, .. }), Some(obstacle)) => {
                match reveal {
                    Reveal::Technique => &steps[obstacle..=obstacle],
                    Reveal::Place => &steps[..=obstacle],
                    Reveal::All => steps,
                }
            }
            _ => steps,
        }
    }

    /// The parts one by one. If they are drawn, those after the first end when the view's time is up.
    fn parts_to_draw(&self, view: View<'_>, is_drawn: bool) -> impl Iterator<Item = Part<'_>> {
        let in_time = move |(nth, part)| match is_drawn && nth > 0 && view.is_out_of_time() {
            true => Part::Absent(Absence::Unknown),
            false => part,
        };
        let parts = self.parts(view.reveal).into_iter().enumerate().map(in_time);
        parts.take_while_inclusive(|part| !matches!(part, Part::Absent(_)))
    }

    fn drawing<'a>(&'a self, mistakes: &'a [Cell], view: View<'_>) -> Drawing<'a> {
        Drawing { marked: mistakes, has_colour: view.has_colour, ..Drawing::new(&self.progress) }
    }

    fn wrong(&self, Mistakes { cells, strikes }: &Mistakes<'_>, view: View<'_>) -> String {
        let lacking = |&(cell, value): &(Cell, u8)| {
            format!("{} from {cell}", view.style.spell(value, self.progress.shape()))
        };
        match strikes {
            [] => format!("Wrong: {}.", cells.iter().join(", ")),
            _ if view.reveal == Reveal::All => {
                format!("Struck wrongly: {}.", strikes.iter().map(lacking).join(", "))
            }
            // To someone who has struck one mark from a cell, to name that cell is to name its value.
            _ if view.reveal == Reveal::Technique => "A mark is struck wrongly.".into(),
            _ => format!("A mark is struck wrongly in: {}.", cells.iter().join(", ")),
        }
    }
}

fn praise(is_solved: bool) -> &'static str {
    if is_solved { "Solved. Well done!" } else { "No mistakes so far." }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Step(Shown<'a, Step>),
    Mistakes {
        mistakes: Vec<Cell>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        wrong_strikes: Vec<String>,
    },
    Explanation(Shown<'a, Explanation>),
    Right {
        mistakes: [Cell; 0],
        solved: bool,
    },
    Absent {
        verdict: &'static str,
    },
}

fn objects<'a>(result: Result<&'a Guidance, Absence>, view: View<'_>) -> Vec<Json<'a>> {
    let view = View { reveal: view.reveal, notation: view.notation, ..View::new(view.style) };
    let object = |part: Part<'a>| match part {
        Part::Step(step) => Json::Step(view.show(step)),
        Part::Mistakes(Mistakes { cells, strikes }) => {
            let shown = strikes.iter().filter(|_| view.reveal == Reveal::All);
            Json::Mistakes {
                mistakes: cells,
                wrong_strikes: shown.map(|(cell, value)| format!("{cell}={value}")).collect(),
            }
        }
        Part::Explanation(_, explanation) => Json::Explanation(view.show(explanation)),
        Part::Right { is_solved } => Json::Right { mistakes: [], solved: is_solved },
        Part::Absent(absence) => Json::Absent { verdict: absence.word() },
    };
    let parts =
        result.map_or_else(|absence| vec![Part::Absent(absence)], |it| it.parts(view.reveal));
    parts.into_iter().map(object).collect()
}

result!(Guidance);

impl Forms for Guidance {
    fn write(&self, view: View<'_>, output: &mut Vec<u8>) {
        for (nth, part) in self.parts_to_draw(view, view.has_diagrams).enumerate() {
            // A blank line goes before a diagram, and before a word such as `unknown` in a format whose grids
            // take several lines.
            let stands_apart = match part {
                Part::Absent(_) => !view.style.format().is_one_line(),
                _ => view.has_diagrams,
            };
            output.extend((nth > 0 && stands_apart).then_some(b'\n'));
            match part {
                Part::Step(step) => step.write(view, output),
                Part::Mistakes(mistakes) => {
                    if view.has_diagrams {
                        let style = view.style.with_format(Format::Pretty);
                        style.draw(self.drawing(&mistakes.cells, view), output);
                    }
                    line(output, self.wrong(&mistakes, view));
                }
                Part::Explanation(_, explanation) => explanation.write(view, output),
                Part::Right { is_solved } => line(output, praise(is_solved)),
                Part::Absent(absence) => line(output, absence.word()),
            }
        }
    }

    fn json(result: Result<&Self, Absence>, view: View<'_>) -> impl Serialize {
        objects(result, view)
    }

    fn write_json(result: Result<&Self, Absence>, view: View<'_>, output: &mut Vec<u8>) {
        objects(result, view).iter().for_each(|object| json_line(output, object));
    }

    fn pictures(&self, view: View<'_>) -> Vec<Tile> {
        let picture = |part: Part<'_>| match part {
            Part::Step(step) => step.picture(view),
            Part::Mistakes(mistakes) => Tile::grid(view.style, self.drawing(&mistakes.cells, view))
                .with_caption(&self.wrong(&mistakes, view)),
            Part::Explanation(improper, _) => Tile::note(&improper.to_string()),
            Part::Right { is_solved } => Tile::note(praise(is_solved)),
            Part::Absent(absence) => Tile::note(absence.word()),
        };
        self.parts_to_draw(view, true).map(picture).collect()
    }
}
