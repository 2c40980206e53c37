//! The questions about a whole puzzle. The page asks each twice: first without the oracle, to show an
//! answer quickly, and then with it.

use satoku::{
    Assurance, Cell, Confirmation, Depth, Explanation, Extent, Finding, Grid, Outcome, Record,
    Rule, Scale, Show, View,
};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Puzzle, index_of, indices_of, solver};

/// Counting stops here. The oracle confirms each solution, and a setter waits for that after every edit.
const COUNT_LIMIT: u64 = 100;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inquiry {
    puzzle: Puzzle,
    about: About,
    /// Whether the oracle is asked.
    oracle: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum About {
    Solution,
    Count,
    Rating,
    Explanation,
    Candidates,
}

/// One of the library's results, as the page displays it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub words: String,
    /// What the oracle confirmed and what it did not, in the library's words.
    pub assurance: String,
    /// Whether the oracle confirmed all that it can check of this result.
    pub is_confirmed: bool,
    /// For each cell, the value that it has in the solution or in every solution, or 0.
    pub values: Vec<u8>,
    pub overlay: Option<Overlay>,
    /// The cells that the words point at.
    pub marked: Vec<usize>,
    /// The rules that the words point at, each as its line.
    pub marked_rules: Vec<String>,
    /// The cells of each region that they point at.
    pub marked_regions: Vec<Vec<usize>>,
    /// The number of solutions, if it was asked for and is known.
    pub count: Option<u64>,
    /// The givens that would each leave exactly one solution, as a cell and a value.
    pub settling: Vec<(usize, u8)>,
}

impl Verdict {
    pub fn new(words: impl ToString, assurance: Assurance) -> Self {
        Self {
            words: words.to_string(),
            assurance: assurance.to_string(),
            is_confirmed: assurance.confirmation == Confirmation::Confirmed,
            values: Vec::new(),
            overlay: None,
            marked: Vec::new(),
            marked_rules: Vec::new(),
            marked_regions: Vec::new(),
            count: None,
            settling: Vec::new(),
        }
    }

    pub fn of_outcome(outcome: &Outcome) -> Self {
        let values = outcome.solution().map(|grid| grid.values().into()).unwrap_or_default();
        Self { values, ..Self::new(outcome.verdict.name(), outcome.assurance()) }
    }

    fn of_explanation(explanation: &Explanation, view: View<'_>, grid: &Grid) -> Self {
        let (rules, regions): (&[Rule], &[Vec<Cell>]) = match &explanation.finding {
            Finding::Unsolvable(conflict) => (&conflict.rules, &conflict.regions),
            Finding::Proper(proper) => (&proper.needless_rules, &[]),
            Finding::Ambiguous(_) | Finding::Unknown => (&[], &[]),
        };
        Self {
            marked: indices_of(&explanation.marked_cells(), grid),
            marked_rules: rules.iter().map(Rule::to_string).collect(),
            marked_regions: regions.iter().map(|cells| indices_of(cells, grid)).collect(),
            ..Self::new(view.show(explanation), explanation.assurance())
        }
    }
}

/// Shows results in the puzzle's own symbols. Their words leave out drawn grids, as the page has a board.
pub fn view_of(record: &Record) -> View<'_> {
    let mut view = View::of(record);
    view.has_grids = false;
    view
}

/// What a result draws on the board, as SVG elements.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overlay {
    below: String,
    above: String,
    /// The cells in which it writes candidates.
    cells: Vec<usize>,
    /// What its shapes stand for.
    key: String,
}

impl Overlay {
    pub fn of(result: &impl Show, view: View<'_>) -> Option<Self> {
        let satoku::Overlay { below, above, cells, key, .. } = view.show(result).overlay()?;
        Some(Self { below, above, key, cells: indices_of(&cells, view.puzzle?) })
    }
}

pub fn verdict(Inquiry { puzzle, about, oracle }: Inquiry) -> anyhow::Result<Verdict> {
    let record = Record::from(puzzle.grid()?);
    let (grid, view) = (&record.grid, view_of(&record));
    let solver = solver().with_oracle(oracle);
    Ok(match about {
        About::Solution => Verdict::of_outcome(&solver.solve(grid)?),
        About::Count => {
            let count = solver.count(grid, COUNT_LIMIT)?;
            let number = (count.extent != Extent::OutOfTime).then_some(count.found);
            Verdict { count: number, ..Verdict::new(&count, count.assurance()) }
        }
        About::Rating => {
            let appraisal = solver.appraise(grid, Scale::Current)?;
            Verdict::new(view.show(&appraisal), appraisal.assurance())
        }
        About::Explanation => Verdict::of_explanation(&solver.explain(grid)?, view, grid),
        About::Candidates => {
            let candidates = solver.candidates(grid, Depth::Unique)?;
            let settling = candidates.unique().into_iter().flatten();
            Verdict {
                values: candidates.settled().values().into(),
                overlay: Overlay::of(&candidates, view).filter(|_| !candidates.is_unsolvable()),
                settling: settling.map(|(cell, value)| (index_of(cell, grid), value)).collect(),
                ..Verdict::new("", candidates.assurance())
            }
        }
    })
}
