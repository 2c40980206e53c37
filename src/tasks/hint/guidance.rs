//! All that is said to someone who asks for a hint.

use itertools::Itertools;
use serde::Serialize;

use super::{Advice, Step};
use crate::format::{Drawing, Format, Tile};
use crate::grid::{Cell, Grid};
use crate::solve::{SolveError, Solver};
use crate::tasks::explain::Explanation;
use crate::tasks::path::Improper;
use crate::tasks::show::{Absence, Forms, Shown, View, json_line, line, result};

/// A hint. It prints as a line for each step, and serializes as a list of objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guidance {
    /// The steps, or why there are none.
    pub advice: Advice,
    /// For a puzzle with no solution or several, the reason.
    pub explanation: Option<Explanation>,
    progress: Grid,
}

impl Solver {
    /// The steps to one more cell of a classic puzzle, or else the entries of `progress` that are
    /// wrong, or else why the puzzle has no one solution. `progress` takes the puzzle's blocks.
    ///
    /// ```
    /// let (puzzle, progress) = ("1..4..1..3..4..3".parse()?, "1..42.1..3..4..3".parse()?);
    /// assert_eq!(satoku::Solver::new().guide(&puzzle, &progress)?.to_string(), "Wrong: r2c1.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide(&self, puzzle: &Grid, progress: &Grid) -> Result<Guidance, SolveError> {
        self.guidance(puzzle, progress, false)
    }

    /// As [`guide`](Self::guide), but with every step from there to the end.
    pub fn guide_all(&self, puzzle: &Grid, progress: &Grid) -> Result<Guidance, SolveError> {
        self.guidance(puzzle, progress, true)
    }

    fn guidance(
        &self,
        puzzle: &Grid,
        progress: &Grid,
        to_the_end: bool,
    ) -> Result<Guidance, SolveError> {
        puzzle.check_classic("a hint")?;
        progress.check_classic("a hint")?;
        let progress = Grid::from_values(puzzle.shape(), progress.values())
            .unwrap_or_else(|| progress.clone());
        let solver = self.for_one_puzzle();
        let advice = solver.advise(puzzle, &progress, to_the_end)?;
        let explanation = match advice {
            Advice::Improper(Improper::NoSolution | Improper::Several) => {
                Some(solver.explain(puzzle)?)
            }
            _ => None,
        };
        Ok(Guidance { advice, explanation, progress })
    }
}

/// What a hint consists of. Each is one object of its JSON.
enum Part<'a> {
    Step(&'a Step),
    Mistakes(&'a [Cell]),
    Explanation(Improper, &'a Explanation),
    Absent(Absence),
}

impl Guidance {
    /// What there is to add where the steps end early, or where none is needed.
    pub fn remark(&self) -> Option<&'static str> {
        match &self.advice {
            Advice::Steps(steps) if steps.is_empty() => Some("The grid is full, and right."),
            Advice::Stuck(_) => Some("no technique gets further"),
            _ => None,
        }
    }

    fn parts(&self) -> Vec<Part<'_>> {
        let (steps, last): (&[Step], Option<Part<'_>>) = match (&self.advice, &self.explanation) {
            (Advice::Steps(steps) | Advice::Stuck(steps), _) => (steps, None),
            (Advice::OutOfTime(steps), _) => (steps, Some(Part::Absent(Absence::Unknown))),
            (Advice::Mistakes(cells), _) => (&[], Some(Part::Mistakes(cells))),
            (Advice::Improper(improper), Some(why)) => {
                (&[], Some(Part::Explanation(*improper, why)))
            }
            (Advice::Improper(_), None) => (&[], Some(Part::Absent(Absence::Unknown))),
            (Advice::WrongShape, _) => (&[], Some(Part::Absent(Absence::Invalid))),
        };
        steps.iter().map(Part::Step).chain(last).collect()
    }

    fn drawing<'a>(&'a self, mistakes: &'a [Cell], view: View<'_>) -> Drawing<'a> {
        Drawing { marked: mistakes, has_colour: view.has_colour, ..Drawing::new(&self.progress) }
    }
}

fn wrong(mistakes: &[Cell]) -> String {
    format!("Wrong: {}.", mistakes.iter().join(", "))
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Step(Shown<'a, Step>),
    Mistakes { mistakes: &'a [Cell] },
    Explanation(Shown<'a, Explanation>),
    Absent { verdict: &'static str },
}

fn objects<'a>(result: Result<&'a Guidance, Absence>, view: View<'_>) -> Vec<Json<'a>> {
    let view = View::new(view.style);
    let object = |part: Part<'a>| match part {
        Part::Step(step) => Json::Step(view.show(step)),
        Part::Mistakes(mistakes) => Json::Mistakes { mistakes },
        Part::Explanation(_, explanation) => Json::Explanation(view.show(explanation)),
        Part::Absent(absence) => Json::Absent { verdict: absence.word() },
    };
    let parts = result.map_or_else(|absence| vec![Part::Absent(absence)], Guidance::parts);
    parts.into_iter().map(object).collect()
}

result!(Guidance);

impl Forms for Guidance {
    fn write(&self, view: View<'_>, output: &mut Vec<u8>) {
        for (nth, part) in self.parts().into_iter().enumerate() {
            // A word in place of a result stands apart wherever a grid in its format would.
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
                        style.draw(self.drawing(mistakes, view), output);
                    }
                    line(output, wrong(mistakes));
                }
                Part::Explanation(_, explanation) => explanation.write(view, output),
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
            Part::Step(step) => step.tile(view.style),
            Part::Mistakes(mistakes) => {
                Tile::grid(view.style, self.drawing(mistakes, view)).with_caption(&wrong(mistakes))
            }
            Part::Explanation(improper, _) => Tile::note(&improper.to_string()),
            Part::Absent(absence) => Tile::note(absence.word()),
        };
        self.parts().into_iter().map(picture).collect()
    }
}
