//! What a student of the courses asks for: a strategy's moves, a mark for an answer, and DIMACS.

use std::ops::ControlFlow;
use std::time::Duration;

use satoku::{Answer, Comparison, Counting, Record, Rubric, Take};
use satoku_encodings::{Formula, Options, Size};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Puzzle, index_of, solver};
use crate::verdict::{Verdict, view_of};

/// A trace stops after this many moves, since more would fill the page's memory.
const MOST_MOVES: usize = 50_000;
/// A comparison gives each strategy this long, since plain backtracking may take years.
const TIME_FOR_A_STRATEGY: Duration = Duration::from_secs(10);

/// A puzzle, and the number of the strategy to run on it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run {
    puzzle: Puzzle,
    strategy: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// Each move's cell, the value that it leaves there or 0, and its line in the program's trace.
    moves: Vec<(usize, u8, String)>,
    /// Whether the moves go to the end of the search.
    is_whole: bool,
    verdict: Verdict,
}

pub fn trace(Run { puzzle, strategy }: Run) -> anyhow::Result<Trace> {
    let grid = puzzle.grid()?;
    let mut moves = Vec::new();
    let outcome = solver().watch(&grid, strategy.to_string().parse()?, |event| {
        let value = if event.is_undo() { 0 } else { event.value };
        moves.push((index_of(event.cell, &grid), value, event.to_string()));
        if moves.len() < MOST_MOVES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(Trace {
        is_whole: moves.len() < MOST_MOVES,
        moves,
        verdict: Verdict::new(outcome.verdict.name(), outcome.assurance()),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compared {
    words: String,
    /// A chart of the assignments, as SVG.
    chart: Option<String>,
}

pub fn compare(puzzle: Puzzle) -> anyhow::Result<Compared> {
    let solver = solver().with_timeout(Some(TIME_FOR_A_STRATEGY));
    let contest = solver.compare(&puzzle.grid()?, 0, Counting::Placed)?;
    let comparison = Comparison::from_iter([contest]);
    Ok(Compared { words: comparison.to_string(), chart: comparison.chart() })
}

/// A puzzle, and a text that has an answer to it somewhere.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Submission {
    puzzle: Puzzle,
    answer: String,
}

pub fn mark(Submission { puzzle, answer }: Submission) -> anyhow::Result<Verdict> {
    let record = Record::from(puzzle.grid()?);
    let answer = Answer::find(answer.as_bytes(), &record, Take::Only);
    let assessment = solver().assess(&record.grid, answer.as_ref(), Rubric::default())?;
    Ok(Verdict::new(view_of(&record).show(&assessment), assessment.assurance()))
}

/// A puzzle, and how to encode it as a formula.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Encoding {
    puzzle: Puzzle,
    encoding: String,
    /// The encoding of at-most-one constraints.
    amo: String,
    /// Whether to drop the variables and clauses that the givens settle.
    reduce: bool,
}

impl Encoding {
    fn formula(&self) -> anyhow::Result<Formula> {
        let mut options = Options::default();
        options.encoding = self.encoding.parse()?;
        options.at_most_one = self.amo.parse()?;
        options.reduce = self.reduce;
        Ok(Formula::new((&self.puzzle.grid()?).into(), options)?)
    }

    fn dimacs(&self) -> anyhow::Result<Vec<u8>> {
        let mut text: Vec<u8> = Vec::new();
        self.formula()?.write_dimacs(&mut text)?;
        Ok(text)
    }
}

/// The number of variables and the number of clauses in each encoding.
pub fn sizes(encodings: Vec<Encoding>) -> anyhow::Result<Vec<(usize, usize)>> {
    let size_of = |encoding: &Encoding| {
        let size: Size = encoding.formula()?.sizes().into_values().sum();
        Ok((size.variables, size.clauses))
    };
    encodings.iter().map(size_of).collect()
}

/// The formula in DIMACS.
pub fn encode(encoding: Encoding) -> anyhow::Result<String> {
    solver().admit(&encoding.puzzle.grid()?)?;
    Ok(String::from_utf8(encoding.dimacs()?)?)
}

/// A formula, and what a SAT solver printed for it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolverOutput {
    formula: Encoding,
    output: String,
}

pub fn decode(SolverOutput { formula, output }: SolverOutput) -> anyhow::Result<Verdict> {
    solver().admit(&formula.puzzle.grid()?)?;
    let decoding = solver().decode(&formula.dimacs()?[..], output.as_bytes())?;
    Ok(Verdict::of_outcome(&decoding.outcome()))
}
