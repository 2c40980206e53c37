//! Working through a chunk of rows in the library's batches.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::prelude::*;
use satoku::{Batches, ReadNote, Solver};

use crate::batch::Batch;
use crate::columns::Columns;
use crate::errors::{OptionError, raise, warn};
use crate::patience::{Job, Limits};
use crate::piece::Piece;
use crate::reading::Reading;
use crate::rows::Row;
use crate::source::Role;

/// Of the notes on a chunk, this many become warnings.
const MOST_NOTES: usize = 10;

/// A chunk of rows, with all that the functions have in common.
pub struct Chunk<'py> {
    piece: Piece<'py>,
    reading: Reading,
    limits: Limits,
    /// The number of its first row in the whole input.
    pub start: usize,
    /// Takes the results: see [`Columns::hand_over`].
    store: Bound<'py, PyAny>,
    /// Is told how many rows are done.
    report: Bound<'py, PyAny>,
}

/// A derived conversion would hide each error behind a `TypeError` of its own.
impl<'py> FromPyObject<'_, 'py> for Chunk<'py> {
    type Error = PyErr;

    fn extract(chunk: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (rows, reading, limits, start, store, report) = chunk.extract()?;
        Ok(Self { piece: Piece::new(&rows, Role::Row)?, reading, limits, start, store, report })
    }
}

impl Chunk<'_> {
    /// `model` is the row of a puzzle that cannot be read, and names the columns. `largest` is the most
    /// rows that `work` gets at a time.
    pub fn run(
        self,
        largest: usize,
        model: &Row,
        work: impl Fn(&Batch<'_>, &mut Columns) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let Self { piece, reading, limits, start, store, report } = self;
        let (py, rows, done) = (store.py(), piece.rows()?, AtomicUsize::new(0));
        let cell_count = rows.cell_count();
        if let Some(count) = cell_count {
            reading.shape_for(count).map_err(raise::<OptionError>)?;
        }
        let work_on = |solver: &Solver, numbers: &[usize]| {
            let (mut columns, mut notes) = (Columns::new(cell_count), Vec::new());
            let read = |&row: &usize| {
                reading.read(&rows.source(row), |note| notes.push((start + row, note)))
            };
            let records = numbers.iter().map(read).collect();
            work(&Batch { solver, model, first: numbers[0], records }, &mut columns)?;
            done.fetch_add(numbers.len(), Relaxed);
            Ok((columns, notes))
        };
        // Results become Python's objects on the thread that has just made them, while the others work on.
        // That takes the GIL, which may mean a wait, so it is done for many rows at a time.
        let store = store.unbind();
        let hand_over =
            |columns: Columns| Python::attach(|py| columns.hand_over(model, store.bind(py)));
        let run = |job: &Job| {
            let (mut numbers, mut waiting) = (0..rows.len(), Columns::new(cell_count));
            let (mut notes, mut ending) = (Vec::new(), Ok(()));
            let mut take = |(columns, more_notes): (Columns, Vec<(usize, ReadNote)>)| {
                notes.extend(more_notes.into_iter().take(MOST_NOTES - notes.len()));
                waiting.append(columns);
                match waiting.len() >= Batches::FULL {
                    true => hand_over(std::mem::replace(&mut waiting, Columns::new(cell_count))),
                    false => Ok(()),
                }
            };
            Batches::new(job.threads, largest).run(
                &mut |batch, most| {
                    batch.extend(numbers.by_ref().take(if job.is_cancelled() { 0 } else { most }))
                },
                &|numbers, _| work_on(&job.solver, numbers),
                &mut |result: PyResult<_>| {
                    ending = result.and_then(&mut take);
                    if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            ending.and_then(|()| hand_over(waiting)).map(|()| notes)
        };
        let notes =
            limits.supervise(py, run, || report.call1((start + done.load(Relaxed),)).map(drop))?;
        warn(py, notes.iter().map(|(row, note)| format!("row {row}:{note}")))
    }
}
