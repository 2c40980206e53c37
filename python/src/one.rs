//! The functions on one puzzle. `satoku/_one.py` gives them their keywords and their documentation.

use std::fs::File;
use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use satoku::{
    Assessment, Counting, Depth, Format, Grid, Reader, Recipe, Record, Rubric, Scale, Shape, Sheet,
    Show, SolveError, Solver, Strategy, Take, View,
};
use satoku_encodings::{Formula, Options};

use crate::errors::{
    self, DecodeError, DisagreementError, OptionError, ReadError, UnsupportedError, option,
    optional, raise, refusal, warn,
};
use crate::grid::PyGrid;
use crate::patience::{Job, Limits};
use crate::reading::Reading;
use crate::source::{Role, Source};

/// A result's JSON, its words, its picture, and the grid that it has.
pub type Told = (String, String, Option<String>, Option<PyGrid>);

pub fn tell(result: &impl Show, view: View<'_>) -> Told {
    let shown = view.show(result);
    (serde_json::to_string(&shown).expect("every key is text"), shown.to_string(), None, None)
}

fn draw(result: &impl Show, view: View<'_>) -> Told {
    let ((json, words, ..), tiles) = (tell(result, view), view.show(result).pictures());
    (json, words, (!tiles.is_empty()).then(|| Sheet::of(&tiles)), None)
}

fn with_grid((json, words, picture, _): Told, grid: Option<&Grid>) -> Told {
    (json, words, picture, grid.cloned().map(PyGrid))
}

/// Reads a puzzle, and asks a question about it.
fn ask(
    puzzle: &Bound<'_, PyAny>,
    (reading, limits): (Reading, Limits),
    question: impl Fn(&Solver, &Record) -> PyResult<Told> + Sync,
) -> PyResult<Told> {
    let record = reading.one(puzzle.py(), &Source::of(puzzle)?)?;
    limits.ask(puzzle.py(), |job| question(&job.solver, &record))
}

#[pyfunction]
pub fn solve(
    puzzle: &Bound<'_, PyAny>,
    how: (Reading, Limits),
    strategy: Option<String>,
) -> PyResult<Told> {
    let strategy: Option<Strategy> = optional(strategy)?;
    ask(puzzle, how, |solver, record| {
        let outcome = match strategy {
            Some(strategy) => solver.solve_by(&record.grid, strategy).map_err(refusal)?,
            None => solver.solve(&record.grid).map_err(refusal)?,
        };
        let mut view = View::of(record);
        view.counting = strategy.map(|_| Counting::default());
        Ok(with_grid(tell(&outcome, view), outcome.solution()))
    })
}

pub fn count_limit(limit: i64) -> PyResult<u64> {
    u64::try_from(limit)
        .ok()
        .filter(|&it| it > 0)
        .ok_or_else(|| raise::<OptionError>("limit must be at least 1"))
}

#[pyfunction]
pub fn count(puzzle: &Bound<'_, PyAny>, how: (Reading, Limits), limit: i64) -> PyResult<Told> {
    let limit = count_limit(limit)?;
    ask(puzzle, how, |solver, record| {
        Ok(tell(&solver.count(&record.grid, limit).map_err(refusal)?, View::of(record)))
    })
}

#[pyfunction]
pub fn candidates(
    puzzle: &Bound<'_, PyAny>,
    how: (Reading, Limits),
    unique: bool,
    plain: bool,
) -> PyResult<Told> {
    let depth = match (unique, plain) {
        (true, true) => return Err(raise::<OptionError>("unique cannot be used with plain")),
        (true, false) => Depth::Unique,
        (false, true) => Depth::Plain,
        (false, false) => Depth::True,
    };
    ask(puzzle, how, |solver, record| {
        Ok(draw(&solver.candidates(&record.grid, depth).map_err(refusal)?, View::of(record)))
    })
}

#[pyfunction]
pub fn explain(puzzle: &Bound<'_, PyAny>, how: (Reading, Limits)) -> PyResult<Told> {
    ask(puzzle, how, |solver, record| {
        Ok(tell(&solver.explain(&record.grid).map_err(refusal)?, View::of(record)))
    })
}

pub fn scale(classic: bool) -> Scale {
    if classic { Scale::Classic } else { Scale::Current }
}

#[pyfunction]
pub fn rate(puzzle: &Bound<'_, PyAny>, how: (Reading, Limits), classic: bool) -> PyResult<Told> {
    ask(puzzle, how, |solver, record| {
        Ok(tell(&solver.appraise(&record.grid, scale(classic)).map_err(refusal)?, View::of(record)))
    })
}

/// An answer's assessment, with its details.
pub fn assess(
    solver: &Solver,
    puzzle: &Record,
    answer: &Source<'_>,
    take: Take,
) -> Result<Assessment, SolveError> {
    let mut rubric = Rubric::default();
    rubric.has_details = true;
    solver.assess(&puzzle.grid, answer.answer(puzzle, take).as_ref(), rubric)
}

#[pyfunction]
pub fn verify(
    puzzle: &Bound<'_, PyAny>,
    how: (Reading, Limits),
    answer: &Bound<'_, PyAny>,
    take: &str,
) -> PyResult<Told> {
    let (answer, take) = (Source::in_role(answer, Role::Answer)?, option(take)?);
    ask(puzzle, how, |solver, record| {
        Ok(tell(&assess(solver, record, &answer, take).map_err(refusal)?, View::of(record)))
    })
}

/// Reads a puzzle for work that takes no solver, and refuses it as a solver would.
fn admitted(puzzle: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<Record> {
    let record = reading.one(puzzle.py(), &Source::of(puzzle)?)?;
    Limits::NONE.ask(puzzle.py(), |job| job.solver.admit(&record.grid).map_err(refusal))?;
    Ok(record)
}

#[pyfunction]
pub fn canonical(puzzle: &Bound<'_, PyAny>, reading: Reading) -> PyResult<PyGrid> {
    let record = admitted(puzzle, &reading)?;
    let form = puzzle.py().detach(|| record.grid.canonical());
    form.map(PyGrid).map_err(raise::<UnsupportedError>)
}

#[pyfunction]
pub fn shuffle(puzzle: &Bound<'_, PyAny>, reading: Reading, seed: &str) -> PyResult<PyGrid> {
    let record = admitted(puzzle, &reading)?;
    Ok(PyGrid(record.grid.shuffled(Recipe::seed_of(seed))))
}

/// The keywords of `generate` that say which puzzles to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    seed: String,
    difficulty: Option<String>,
    rating: Option<(String, String)>,
    technique: Option<String>,
    clues: Option<(usize, usize)>,
    symmetry: String,
    killer: bool,
    kinds: Vec<String>,
    level: Option<String>,
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    how: (Reading, Limits),
    order: Order,
    draft: Option<&Bound<'_, PyAny>>,
    count: u64,
) -> PyResult<Vec<PyGrid>> {
    let (reading, limits) = how;
    let mut recipe =
        Recipe::new(reading.options.shape.unwrap_or(Shape::CLASSIC), Recipe::seed_of(&order.seed));
    (recipe.difficulty, recipe.technique) =
        (optional(order.difficulty)?, optional(order.technique)?);
    (recipe.symmetry, recipe.clues, recipe.is_killer) =
        (option(&order.symmetry)?, order.clues, order.killer);
    if let Some((low, high)) = order.rating {
        recipe.rating = Some((option(&low)?, option(&high)?));
    }
    recipe.level = optional(order.level)?;
    recipe.kinds = order.kinds.iter().map(|name| option(name)).collect::<PyResult<_>>()?;
    match draft {
        // Reading it adds the rules to it.
        Some(draft) => recipe.draft = Some(reading.one(py, &Source::of(draft)?)?.grid),
        None => recipe.rules = reading.rules,
    }
    let make = |job: &Job| {
        let mut made = Vec::new();
        job.solver.generate(&recipe, count, |puzzle| {
            let goes_on =
                if puzzle.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            made.push(puzzle);
            goes_on
        });
        let each = made.into_iter().map(|puzzle| match puzzle {
            Ok(grid) => Ok(PyGrid(grid)),
            Err(satoku::GenerateError::Disagreement(it)) => Err(raise::<DisagreementError>(it)),
            Err(error) => Err(raise::<errors::GenerateError>(error)),
        });
        each.collect()
    };
    limits.supervise(py, make, || Ok(()))
}

#[pyfunction]
pub fn encode(
    puzzle: &Bound<'_, PyAny>,
    reading: Reading,
    encoding: &str,
    amo: &str,
    numbering: &str,
    reduce: bool,
) -> PyResult<String> {
    let (record, mut options) = (admitted(puzzle, &reading)?, Options::default());
    (options.encoding, options.at_most_one) = (option(encoding)?, option(amo)?);
    (options.numbering, options.reduce) = (option(numbering)?, reduce);
    let write = |job: &Job| {
        let (formula, mut text) = (
            Formula::new((&record.grid).into(), options).map_err(raise::<OptionError>)?,
            Vec::new(),
        );
        // If it is cut short, Ctrl-C is raised in place of the text.
        let _ = formula.write_dimacs_while(|| !job.is_cancelled(), &mut text)?;
        Ok(String::from_utf8(text)?)
    };
    Limits::NONE.ask(puzzle.py(), write)
}

#[pyfunction]
pub fn decode(py: Python<'_>, limits: Limits, formula: &str, output: &str) -> PyResult<Told> {
    limits.ask(py, |job| match job.solver.decode(formula.as_bytes(), output.as_bytes()) {
        Ok(decoding) => {
            let (outcome, record) = (decoding.outcome(), Record::from(decoding.puzzle));
            Ok(with_grid(tell(&outcome, View::of(&record)), outcome.solution()))
        }
        Err(satoku::DecodeError::Disagreement(it)) => Err(raise::<DisagreementError>(it)),
        Err(error) => Err(raise::<DecodeError>(error)),
    })
}

#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    reading: Reading,
    column: Option<String>,
    format: Option<String>,
) -> PyResult<Vec<PyGrid>> {
    let (file, mut options, name) = (File::open(&path)?, reading.options, path.display());
    options.format = optional::<Format>(format)?;
    let read = |job: &Job| {
        let mut reader =
            reading.rules.iter().cloned().fold(Reader::new(file, options), Reader::with_rule);
        if let Some(column) = &column {
            reader = reader.with_column(column);
        }
        let records = reader
            .by_ref()
            .take_while(|_| !job.is_cancelled())
            .map(|record| record.map(|it| PyGrid(it.grid)));
        let grids = records
            .collect::<Result<Vec<PyGrid>, _>>()
            .map_err(|it| raise::<ReadError>(format!("{name}:{it:#}")))?;
        Ok((grids, reader.take_notes()))
    };
    let (grids, notes) = Limits::NONE.ask(py, read)?;
    warn(py, notes.iter().map(|note| format!("{name}:{note}"))).map(|()| grids)
}
