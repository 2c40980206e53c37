//! An explanation as JSON.

use serde::Serialize;

use super::{Difficulty, Explanation, Finding, Repair};
use crate::format::Style;
use crate::grid::{Cell, Rule};
use crate::tasks::show::Absence;
use crate::techniques::Rating;

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub(super) enum Json<'a> {
    Unsolvable {
        conflict: &'a [Cell],
        minimal: bool,
        reason: Option<String>,
        repairs: &'a [Repair],
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<&'a [Rule]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        suspect_rules: Option<&'a [Rule]>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        regions: &'a [Vec<Cell>],
        complete: bool,
    },
    Multiple {
        solutions: [String; 2],
        differing: &'a [Cell],
        additions: Vec<Addition>,
        complete: bool,
    },
    Unique {
        solution: String,
        difficulty: Difficulty,
        rating: Rating,
        rating_exact: bool,
        technique: String,
        needless: &'a [Cell],
        complete: bool,
    },
    #[serde(rename = "unique")]
    UniqueVariant {
        solution: String,
        needless: &'a [Cell],
        needless_rules: &'a [Rule],
        complete: bool,
    },
    #[serde(rename = "unknown")]
    OutOfTime {
        complete: bool,
    },
    Unknown,
    Invalid,
}

#[derive(Serialize)]
pub(super) struct Addition {
    cell: Cell,
    value: u8,
}

pub(super) fn of(result: Result<&Explanation, Absence>, style: Style) -> Json<'_> {
    let (finding, complete, puzzle) = match result {
        Ok(Explanation { finding, is_complete, puzzle, .. }) => (finding, *is_complete, puzzle),
        Err(Absence::Invalid) => return Json::Invalid,
        Err(Absence::Unknown) => return Json::Unknown,
    };
    match finding {
        Finding::Unsolvable(conflict) => Json::Unsolvable {
            conflict: &conflict.givens,
            minimal: conflict.is_minimal,
            reason: conflict.reason.map(|reason| reason.text(style, puzzle.shape())),
            repairs: &conflict.repairs,
            rules: puzzle.is_variant().then_some(&conflict.rules),
            suspect_rules: puzzle.is_variant().then_some(&conflict.suspect_rules),
            regions: &conflict.regions,
            complete,
        },
        Finding::Ambiguous(ambiguity) => Json::Multiple {
            solutions: ambiguity.solutions.each_ref().map(|solution| style.one_line(solution)),
            differing: &ambiguity.differing,
            additions: (ambiguity.additions.iter())
                .map(|&(cell, value)| Addition { cell, value })
                .collect(),
            complete,
        },
        Finding::Proper(proper) => {
            let (solution, needless) = (style.one_line(&proper.solution), &proper.needless);
            match proper.hardness {
                Ok((difficulty, rated)) => Json::Unique {
                    solution,
                    difficulty,
                    rating: rated.rating,
                    rating_exact: !rated.is_lower_bound,
                    technique: rated.technique_text(),
                    needless,
                    complete,
                },
                Err(_) => Json::UniqueVariant {
                    solution,
                    needless,
                    needless_rules: &proper.needless_rules,
                    complete,
                },
            }
        }
        Finding::Unknown => Json::OutOfTime { complete },
    }
}
