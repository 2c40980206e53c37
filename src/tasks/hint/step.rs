//! One step, in words and as a picture.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::format::{Arrow, Diagram, Drawing, Role, Style, Tile};
use crate::grid::{Candidate, Cell, Constraint, Grid, Unit};
use crate::tasks::show::{Absence, Forms, View, line, result};
use crate::techniques::{Because, Deduction, Mark, Marks, Pattern, Rating, Technique, Voice};

/// A use of one technique. It places one value, or strikes candidates.
#[derive(Clone)]
pub struct Step {
    deduction: Deduction,
    /// As they are before it.
    marks: Marks,
    puzzle: Grid,
}

/// What a [`Step`] rests on, for a front end to point out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepPattern {
    /// The candidates that make up the pattern.
    pub candidates: Vec<(Cell, u8)>,
    /// The units in which the pattern's values have no other places.
    pub units: Vec<Unit>,
    /// The links of its chains, in order.
    pub links: Vec<ChainLink>,
}

/// One inference of a chain: what is known of one candidate settles another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainLink {
    /// The candidate that it starts from.
    pub from: (Cell, u8),
    /// The candidate that it settles.
    pub to: (Cell, u8),
    /// Whether it places that candidate, and does not strike it.
    pub is_placing: bool,
}

/// A step's pattern, by the numbers of its marks.
struct Outline {
    marks: Vec<Mark>,
    units: Vec<Unit>,
    arrows: Vec<Arrow>,
}

impl Step {
    pub(super) fn new(deduction: Deduction, marks: Marks, puzzle: &Grid) -> Self {
        Self { deduction, marks, puzzle: puzzle.clone() }
    }

    /// What finds it.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.deduction.rating
    }

    /// The cell that it fills, and the value.
    pub fn place(&self) -> Option<(Cell, u8)> {
        self.deduction.place.map(|mark| self.named(mark))
    }

    /// The candidates that it strikes, besides the rivals of what it places.
    pub fn strikes(&self) -> Vec<(Cell, u8)> {
        self.deduction.strikes.iter().map(|&mark| self.named(mark)).collect()
    }

    /// The candidates, units and links that it rests on.
    pub fn pattern(&self) -> StepPattern {
        let Outline { marks, units, arrows } = self.outline();
        let link = |Arrow { ends: [from, to], is_placing }: Arrow| ChainLink {
            from: self.located(from),
            to: self.located(to),
            is_placing,
        };
        StepPattern {
            candidates: marks.into_iter().unique().map(|mark| self.named(mark)).collect(),
            units: units.into_iter().unique().collect(),
            links: arrows.into_iter().map(link).collect(),
        }
    }

    /// Every candidate that is left before it, in reading order.
    pub fn candidates(&self) -> Vec<(Cell, u8)> {
        self.marks.all().map(|mark| self.named(mark)).collect()
    }

    /// Why it holds and what it does, in a style's symbols.
    pub fn text(&self, style: Style) -> String {
        let spell = |value: u8| style.spell(value, self.puzzle.shape());
        Voice { marks: &self.marks, spell: &spell }.explain(&self.deduction)
    }

    /// The candidates before it, drawn with box characters and perhaps in terminal colours.
    pub fn draw(&self, style: Style, has_colour: bool) -> String {
        self.diagram(has_colour).as_text(style)
    }

    /// The candidates before it as a picture, with its text below.
    pub fn tile(&self, style: Style) -> Tile {
        self.diagram(false).as_tile(style).with_caption(&self.caption(style))
    }

    fn caption(&self, style: Style) -> String {
        format!("{} ({}). {}", self.technique(), self.rating(), self.text(style))
    }

    fn named(&self, mark: Mark) -> (Cell, u8) {
        self.located(self.marks.layout.candidate(mark))
    }

    fn located(&self, Candidate { cell, value }: Candidate) -> (Cell, u8) {
        (self.puzzle.shape().cell_at(cell), value)
    }

    fn outline(&self) -> Outline {
        let (layout, pattern) = (self.marks.layout, &self.deduction.pattern);
        let bases = pattern.bases(layout);
        let mut in_pattern: Vec<Mark> =
            bases.iter().flat_map(|&base| self.marks.members(base)).collect();
        let (mut arrows, mut units) = (Vec::new(), Vec::new());
        if let Pattern::Chains(argument) = pattern {
            for (before, link) in
                argument.chains.iter().flat_map(|chain| chain.iter().tuple_windows())
            {
                let to = link.statement.mark();
                let from: Vec<Mark> = match link.because {
                    Because::Rival(rival) => vec![rival],
                    Because::Last(group) => {
                        self.marks.members(group).filter(|&other| other != to).collect()
                    }
                    Because::Assumed | Because::Inner(_) => Vec::new(),
                };
                in_pattern.extend([before.statement.mark(), to]);
                arrows.extend(from.into_iter().map(|from| Arrow {
                    ends: [from, to].map(|mark| layout.candidate(mark)),
                    is_placing: link.statement.is_placement(),
                }));
            }
        } else {
            units.extend(bases.iter().filter_map(|&base| match layout.constraint(base) {
                Constraint::Place(unit, _) => Some(unit),
                Constraint::Cell(_) => None,
            }));
        }
        Outline { marks: in_pattern, units, arrows }
    }

    fn diagram(&self, has_colour: bool) -> Diagram<'_> {
        let layout = self.marks.layout;
        let Outline { marks: in_pattern, units, arrows } = self.outline();
        let role = |mark: Mark| match mark {
            _ if self.deduction.place == Some(mark) => Role::Placed,
            _ if self.deduction.strikes.contains(&mark) => Role::Struck,
            _ if in_pattern.contains(&mark) => Role::Pattern,
            _ => Role::Plain,
        };
        let drawing =
            Drawing { puzzle: &self.puzzle, has_colour, ..Drawing::new(&self.marks.grid) };
        let candidates =
            self.marks.all().map(|mark| (layout.candidate(mark), role(mark))).collect();
        Diagram { drawing, candidates, units, arrows }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Step {
        technique: String,
        rating: Rating,
        text: String,
        place: Vec<String>,
        strike: Vec<String>,
    },
    Absent {
        verdict: &'static str,
    },
}

result!(Step);

impl Forms for Step {
    fn write(&self, view: View<'_>, output: &mut Vec<u8>) {
        if view.has_diagrams {
            output.extend(self.draw(view.style, view.has_colour).bytes());
        }
        line(output, self.caption(view.style));
    }

    fn json(result: Result<&Self, Absence>, view: View<'_>) -> impl Serialize {
        let named = |(cell, value): (Cell, u8)| format!("{cell}={value}");
        match result {
            Ok(step) => Json::Step {
                technique: step.technique().to_string(),
                rating: step.rating(),
                text: step.text(view.style),
                place: step.place().into_iter().map(named).collect(),
                strike: step.strikes().into_iter().map(named).collect(),
            },
            Err(absence) => Json::Absent { verdict: absence.word() },
        }
    }

    fn pictures(&self, view: View<'_>) -> Vec<Tile> {
        vec![self.tile(view.style)]
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut step = f.debug_struct("Step");
        step.field("technique", &self.technique()).field("rating", &self.rating());
        step.field("place", &self.place()).field("strikes", &self.strikes()).finish_non_exhaustive()
    }
}
