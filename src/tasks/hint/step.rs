//! One step, in words and as a picture.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::outline::Outline;
use crate::format::{Badge, Diagram, Drawing, Overlay, Role, Tile};
use crate::grid::{Candidate, Cell, Grid};
use crate::tasks::show::{Absence, Forms, Notation, Reveal, View, line, result};
use crate::techniques::{
    Deduction, Layout, Mark, Marks, Pattern, Rating, Snapshot, Technique, Voice,
};

/// A use of one technique. It places one value or strikes candidates, and a step from a rule may do both.
#[derive(Clone)]
pub struct Step {
    deduction: Deduction,
    /// The marks before it.
    before: Snapshot,
    layout: Arc<Layout>,
    puzzle: Grid,
    /// Whether an earlier step of its hint comes from the same demand.
    is_retold: bool,
}

impl Step {
    pub(super) fn new(
        deduction: Deduction,
        marks: Marks,
        layout: &Arc<Layout>,
        puzzle: &Grid,
    ) -> Self {
        let (before, layout, puzzle) = (marks.snapshot(), layout.clone(), puzzle.clone());
        Self { deduction, before, layout, puzzle, is_retold: false }
    }

    /// Notes which of these steps, which are taken in turn, need not say again where their demand comes from.
    pub(super) fn note_what_is_retold(steps: &mut [Self]) {
        let mut told: HashSet<usize> = HashSet::new();
        for step in steps {
            if let Pattern::Limit(demand) | Pattern::Claim(demand) = step.deduction.pattern {
                step.is_retold = !told.insert(demand);
            }
        }
    }

    fn marks(&self) -> Marks<'_> {
        self.before.within(&self.layout)
    }

    /// The candidates once it is taken.
    pub(super) fn marks_left(&self) -> Marks<'_> {
        let mut marks = self.marks();
        self.deduction.apply(&mut marks);
        marks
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

    /// The candidates that it eliminates, apart from those that its placement rules out directly.
    pub fn strikes(&self) -> Vec<(Cell, u8)> {
        self.deduction.strikes.iter().map(|&mark| self.named(mark)).collect()
    }

    /// Every candidate that is left before it, in reading order.
    pub fn candidates(&self) -> Vec<(Cell, u8)> {
        self.marks().all().map(|mark| self.named(mark)).collect()
    }

    /// Each cell in which it strikes a candidate, in reading order, with the candidates that the cell keeps.
    /// To take the step, a player writes these as the cells' pencil marks, and enters [`place`](Self::place).
    pub fn marks_after(&self) -> Vec<(Cell, Vec<u8>)> {
        let (strikes, candidates) = (self.strikes(), self.candidates());
        let kept_in = |cell: Cell| {
            let kept = candidates.iter().filter(|&candidate| !strikes.contains(candidate));
            kept.filter(|&&(other, _)| other == cell).map(|&(_, value)| value).collect()
        };
        let cells = strikes.iter().map(|&(cell, _)| cell).sorted().dedup();
        cells.map(|cell| (cell, kept_in(cell))).collect()
    }

    pub(super) fn picture(&self, view: View<'_>) -> Tile {
        let diagram = self.diagram(false, view.reveal);
        let caption = format!("{}\n{}", self.caption(view), diagram.key_in_words());
        diagram.as_tile(view.style).with_caption(caption.trim_end())
    }

    fn words(&self, View { style, reveal, notation, .. }: View<'_>) -> String {
        let spell = |value: u8| style.spell(value, self.puzzle.shape());
        let voice = Voice { marks: &self.marks(), spell: &spell, is_retold: self.is_retold };
        match reveal {
            Reveal::Technique => String::new(),
            Reveal::Place => voice.whereabouts(&self.deduction),
            Reveal::All => {
                let in_eureka =
                    (notation == Notation::Eureka).then(|| voice.eureka(&self.deduction));
                in_eureka.flatten().unwrap_or_else(|| voice.explain(&self.deduction))
            }
        }
    }

    fn caption(&self, view: View<'_>) -> String {
        let words = self.words(view);
        format!("{} ({}). {words}", self.technique(), self.rating()).trim_end().into()
    }

    fn named(&self, mark: Mark) -> (Cell, u8) {
        self.located(self.layout.candidate(mark))
    }

    fn located(&self, Candidate { cell, value }: Candidate) -> (Cell, u8) {
        (self.puzzle.shape().cell_at(cell), value)
    }

    fn outline(&self) -> Outline {
        Outline::of(&self.deduction, &self.marks())
    }

    fn diagram(&self, has_colour: bool, reveal: Reveal) -> Diagram<'_> {
        let (layout, marks) = (&*self.layout, self.marks());
        let drawing =
            Drawing { puzzle: &self.puzzle, has_colour, ..Drawing::new(&self.before.grid) };
        let Outline { parts, cells, arrows } = self.outline();
        // A cell's last candidate would give the step away, so the earlier stages show none.
        let shaded = match (reveal, self.deduction.start()) {
            (Reveal::Technique, _) => return Diagram::bare(drawing, Vec::new()),
            (Reveal::Place, Some(start)) => {
                return Diagram::bare(drawing, vec![layout.candidate(start).cell]);
            }
            (Reveal::Place, None) if cells.is_empty() => {
                let in_pattern = parts.iter().flat_map(|part| &part.marks);
                let cells = in_pattern.map(|&mark| layout.candidate(mark).cell).unique();
                return Diagram::bare(drawing, cells.collect());
            }
            (Reveal::Place, None) => return Diagram::bare(drawing, cells),
            (Reveal::All, _) => cells,
        };
        let badged = || parts.iter().zip(Badge::ALL.into_iter().cycle());
        let role = |mark: Mark| match badged().find(|(part, _)| part.marks.contains(&mark)) {
            _ if self.deduction.place == Some(mark) => Role::Placed,
            _ if self.deduction.strikes.contains(&mark) => Role::Struck,
            Some((_, badge)) => Role::Pattern(badge),
            None => Role::Plain,
        };
        let candidates = marks.all().map(|mark| (layout.candidate(mark), role(mark))).collect();
        let named = badged().filter(|(part, _)| !part.name.is_empty() && !part.marks.is_empty());
        let key = named.map(|(part, badge)| (badge, part.name.clone())).collect();
        Diagram { drawing, candidates, shaded, arrows, key }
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
            output.extend(self.diagram(view.has_colour, view.reveal).as_text(view.style).bytes());
        }
        line(output, self.caption(view));
    }

    fn json(result: Result<&Self, Absence>, view: View<'_>) -> impl Serialize {
        let named = |(cell, value): (Cell, u8)| format!("{cell}={value}");
        let is_shown = |_: &(Cell, u8)| view.reveal == Reveal::All;
        match result {
            Ok(step) => Json::Step {
                technique: step.technique().to_string(),
                rating: step.rating(),
                text: step.words(view),
                place: step.place().into_iter().filter(is_shown).map(named).collect(),
                strike: step.strikes().into_iter().filter(is_shown).map(named).collect(),
            },
            Err(absence) => Json::Absent { verdict: absence.word() },
        }
    }

    fn pictures(&self, view: View<'_>) -> Vec<Tile> {
        vec![self.picture(view)]
    }

    /// The player's own marks are on the board, so candidates are drawn only in the cells that take part.
    fn overlay(&self, view: View<'_>) -> Option<Overlay> {
        let mut diagram = self.diagram(false, view.reveal);
        let in_a_role = diagram.candidates.iter().filter(|(_, role)| *role != Role::Plain);
        let mut cells = in_a_role.map(|(candidate, _)| candidate.cell).collect_vec();
        if let Pattern::Limit(_) = self.deduction.pattern {
            cells.extend(&diagram.shaded);
        }
        diagram.candidates.retain(|(candidate, _)| cells.contains(&candidate.cell));
        Some(diagram.as_overlay(view.style))
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut step = f.debug_struct("Step");
        step.field("technique", &self.technique()).field("rating", &self.rating());
        step.field("place", &self.place()).field("strikes", &self.strikes()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Solver;

    #[test]
    fn a_steps_outline_is_made_of_candidates_that_are_left() {
        let stuck: Grid = include_str!("../../../puzzles/stuck.txt").parse().unwrap();
        let guidance = Solver::new().guide(&stuck, &stuck).unwrap();
        let [wing, single] = guidance.steps() else { panic!("{guidance:?}") };
        let cells = wing
            .outline()
            .parts
            .into_iter()
            .flat_map(|part| part.marks)
            .map(|mark| wing.named(mark).0);
        assert_eq!(cells.unique().sorted().join(" "), "r7c4 r8c6 r8c8");
        let last_block = [60, 61, 62, 69, 70, 71, 78, 79, 80];
        assert_eq!(single.outline().cells, last_block);

        let hard: Grid =
            ".4..8.....2..5..4...9......6.......72.5..3........9.18....1.62...38..5.....3....."
                .parse()
                .unwrap();
        let guidance = Solver::new().guide_all(&hard, &hard).unwrap();
        assert!(guidance.steps().iter().any(|step| !step.outline().arrows.is_empty()));
        for step in guidance.steps() {
            let (outline, left) = (step.outline(), step.candidates());
            let ends = outline.arrows.iter().flat_map(|it| it.ends).map(|end| step.located(end));
            let in_pattern =
                outline.parts.iter().flat_map(|part| &part.marks).map(|&mark| step.named(mark));
            assert!(ends.chain(in_pattern).all(|candidate| left.contains(&candidate)));
        }
    }
}
