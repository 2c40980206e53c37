//! The functions on many rows. `satoku/_many.py` cuts a long input into chunks, and calls these on each.

use std::mem::discriminant;

use pyo3::prelude::*;
use satoku::{Appraisal, Assessment, Batches, Count, Outcome, Recipe, Record};

use crate::chunk::Chunk;
use crate::errors::option;
use crate::one::{assess, count_limit, scale};
use crate::piece::Piece;
use crate::reading::Reading;
use crate::rows::{model, model_of, write_solution};
use crate::source::{Role, Source};

/// A puzzle's rating takes from microseconds to seconds, so its batches are short, to keep the threads level.
const RATINGS: usize = 8;
const ANSWERS: usize = 256;

#[pyfunction]
pub fn solve_many(chunk: Chunk<'_>) -> PyResult<()> {
    chunk.run(Batches::FULL, &model::<Outcome>(), |batch, columns| {
        batch.add_all(
            columns,
            &batch.solver.solve_all(&batch.grids()),
            |outcome| (discriminant(&outcome.verdict), outcome.confirmation),
            |columns, answered| {
                let solution = answered.and_then(|(puzzle, outcome)| {
                    let grid = outcome.solution()?;
                    Some((grid, move |text: &mut _| write_solution(puzzle, grid, text)))
                });
                columns.add_grid("solution", solution)
            },
        )
    })
}

#[pyfunction]
pub fn count_many(chunk: Chunk<'_>, limit: i64) -> PyResult<()> {
    let limit = count_limit(limit)?;
    // A batch should take about as long whatever the limit.
    let largest = (2 * Batches::FULL / limit as usize).min(Batches::FULL);
    chunk.run(largest, &model::<Count>(), |batch, columns| {
        let counts = batch.solver.count_all(&batch.grids(), limit);
        batch.add_all(columns, &counts, Count::clone, |_, _| {})
    })
}

#[pyfunction]
pub fn rate_many(chunk: Chunk<'_>, classic: bool) -> PyResult<()> {
    chunk.run(RATINGS, &model::<Appraisal>(), |batch, columns| {
        batch.add_each(columns, |_, record| batch.solver.appraise(&record.grid, scale(classic)))
    })
}

#[pyfunction]
pub fn verify_many(chunk: Chunk<'_>, answers: &Bound<'_, PyAny>, take: &str) -> PyResult<()> {
    let (answers, take) = (Piece::new(answers, Role::Answer)?, option(take)?);
    let answers = answers.rows()?;
    chunk.run(ANSWERS, &model::<Assessment>(), |batch, columns| {
        batch.add_each(columns, |row, puzzle| {
            assess(batch.solver, puzzle, &answers.source(row), take)
        })
    })
}

#[pyfunction]
pub fn canonical_many(chunk: Chunk<'_>) -> PyResult<()> {
    const NAMES: &[&str] = &["canonical"];
    // A full grid takes a millisecond, and this work cannot be stopped within a batch.
    chunk.run(ANSWERS, &model_of(NAMES), |batch, columns| {
        for record in &batch.records {
            let form = batch
                .admitted(record)
                .and_then(|it| it.grid.canonical().map_err(|error| error.to_string()));
            batch.add_grids(columns, NAMES, form.map(|grid| vec![grid.into()]));
        }
        Ok(())
    })
}

#[pyfunction]
pub fn shuffle_many(
    chunk: Chunk<'_>,
    solutions: Option<&Bound<'_, PyAny>>,
    seed: &str,
) -> PyResult<()> {
    /// An odd number whose bits look random. By it, neighbouring seeds share no row's shuffle.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let solutions = solutions.map(|rows| Piece::new(rows, Role::Row)).transpose()?;
    let solutions = solutions.as_ref().map(Piece::rows).transpose()?;
    let names: &[&str] = if solutions.is_some() { &["puzzle", "solution"] } else { &["puzzle"] };
    let (seed, start) = (Recipe::seed_of(seed), chunk.start);
    chunk.run(Batches::FULL, &model_of(names), |batch, columns| {
        for (row, record) in (batch.first..).zip(&batch.records) {
            let seed = seed ^ SPREAD.wrapping_mul((start + row) as u64);
            let shuffled = batch.admitted(record).and_then(|mut puzzle| {
                let solution = solutions.map(|it| moved_alike(&puzzle, &it.source(row), seed));
                let solution = solution.transpose()?;
                puzzle.grid = puzzle.grid.shuffled(seed);
                Ok([puzzle].into_iter().chain(solution).collect())
            });
            batch.add_grids(columns, names, shuffled);
        }
        Ok(())
    })
}

/// Reads a puzzle's solution, and shuffles it as the puzzle is shuffled.
fn moved_alike(puzzle: &Record, solution: &Source<'_>, seed: u64) -> Result<Record, String> {
    let mut reading = Reading { options: Default::default(), rules: Vec::new(), as_read: true };
    reading.options.shape = Some(puzzle.grid.shape());
    let mut record = reading.read(solution, drop)?;
    record.grid = record.grid.shuffled_like(&puzzle.grid, seed).map_err(|flaw| flaw.to_string())?;
    Ok(record)
}
