//! Hints: the next step, the list of the open steps, and how far a draft solves.

use satoku::{
    Advice, Depth, Guidance, HintRequest, HintScope, Notation, Record, Reveal, Step, View,
};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Progress, Puzzle, index_of, indices_of, solver};
use crate::verdict::{Overlay, Verdict, view_of};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Plea {
    progress: Progress,
    /// Whether chains are written in Eureka notation.
    eureka: bool,
    /// The index of one of the open steps, to have that step in place of the next one.
    pick: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    /// What there is to say, in stages that each reveal more.
    stages: Vec<Stage>,
    /// The cell that the step fills, and its value.
    place: Option<(usize, u8)>,
    /// The cells in which the step eliminates candidates, each with the candidates that it keeps.
    marks: Vec<(usize, Vec<u8>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stage {
    words: String,
    overlay: Option<Overlay>,
    /// The cells that the words point at, such as those with wrong entries.
    marked: Vec<usize>,
}

fn guidance(progress: &Progress, scope: HintScope) -> anyhow::Result<(Record, Guidance)> {
    let record = Record::from(progress.puzzle.grid()?);
    let guidance =
        solver().guide_with(&record.grid, &progress.written_into(&record.grid)?, scope.into())?;
    Ok((record, guidance))
}

/// The first two stages speak of the whole way to the next cell. The last one tells its first step.
pub fn hint(Plea { progress, eureka, pick }: Plea) -> anyhow::Result<Hint> {
    let (record, guidance) =
        guidance(&progress, if pick.is_some() { HintScope::List } else { HintScope::Cell })?;
    let (puzzle, step) = (&record.grid, guidance.steps().get(pick.unwrap_or(0)));
    let stage = |&reveal: &Reveal| {
        let mut view = view_of(&record);
        (view.reveal, view.notation) =
            (reveal, if eureka { Notation::Eureka } else { Notation::Words });
        let words = match step {
            Some(step) if reveal == Reveal::All => view.show(step).to_string(),
            Some(_) => {
                match guidance.remark_on_the_obstacle().filter(|_| reveal == Reveal::Technique) {
                    Some(remark) => format!("{} {remark}", view.show(&guidance)),
                    None => view.show(&guidance).to_string(),
                }
            }
            None => without_steps(&guidance, view),
        };
        let marked = if reveal == Reveal::Technique { Vec::new() } else { guidance.marked_cells() };
        let overlay = step.and_then(|step| Overlay::of(step, view));
        Stage { words, overlay, marked: indices_of(&marked, puzzle) }
    };
    let has_a_secret = step.is_some() || matches!(guidance.advice, Advice::WrongStrikes(_));
    let stages = if has_a_secret && pick.is_none() { Reveal::ALL } else { &[Reveal::All] };
    let marks = step.into_iter().flat_map(Step::marks_after);
    Ok(Hint {
        stages: stages.iter().map(stage).collect(),
        place: step.and_then(Step::place).map(|(cell, value)| (index_of(cell, puzzle), value)),
        marks: marks.map(|(cell, kept)| (index_of(cell, puzzle), kept)).collect(),
    })
}

fn without_steps(guidance: &Guidance, view: View<'_>) -> String {
    format!("{}{}", view.show(guidance), guidance.remark().unwrap_or_default())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenSteps {
    /// The easiest first. Each has its technique, and where to look for it.
    steps: Vec<(String, String)>,
    /// If there are none, the reason.
    remark: String,
}

pub fn steps(progress: Progress) -> anyhow::Result<OpenSteps> {
    let (record, guidance) = guidance(&progress, HintScope::List)?;
    let mut view = view_of(&record);
    view.reveal = Reveal::Place;
    let entry = |step: &Step| {
        let json = serde_json::to_value(view.show(step))?;
        Ok((step.technique().to_string(), json["text"].as_str().unwrap_or_default().to_string()))
    };
    let steps: Vec<(String, String)> =
        guidance.steps().iter().map(entry).collect::<anyhow::Result<_>>()?;
    let remark = if steps.is_empty() { without_steps(&guidance, view) } else { String::new() };
    Ok(OpenSteps { steps, remark })
}

/// How far a solver gets in a puzzle that is being set: the values that the steps place, and the candidates that
/// they leave.
pub fn draft(puzzle: Puzzle) -> anyhow::Result<Verdict> {
    let record = Record::from(puzzle.grid()?);
    let (puzzle, view) = (&record.grid, view_of(&record));
    let guidance = solver().guide_with(puzzle, puzzle, HintRequest::DRAFT)?;
    let Some(summary) = &guidance.summary else {
        return Ok(Verdict::new(view.show(&guidance), guidance.assurance()));
    };
    let left = solver().candidates(&summary.grid, Depth::Plain)?;
    Ok(Verdict {
        values: summary.grid.values().into(),
        overlay: Overlay::of(&left, view),
        ..Verdict::new(summary, guidance.assurance())
    })
}
