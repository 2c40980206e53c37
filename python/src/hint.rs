//! A hint, whose steps are drawn only if someone looks at them. Those of a killer come to megabytes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use satoku::{Guidance, HintRequest, HintScope, Notation, Record, Reveal, Sheet, View};

use crate::errors::{option, refusal};
use crate::grid::PyGrid;
use crate::one::tell;
use crate::patience::Limits;
use crate::reading::Reading;
use crate::source::Source;

/// The keywords of `hint` that are its own.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    all: bool,
    step: bool,
    list: bool,
    draft: bool,
    reveal: String,
    notation: String,
}

impl Wish {
    fn request(&self) -> PyResult<HintRequest> {
        let mut request = if self.draft { HintRequest::DRAFT } else { HintRequest::default() };
        request.scope = match (self.all, self.step, self.list) {
            (false, false, false) => request.scope,
            (true, false, false) => HintScope::All,
            (false, true, false) => HintScope::Step,
            (false, false, true) => HintScope::List,
            _ => return Err(PyValueError::new_err("give only one of `all`, `step` and `list`")),
        };
        Ok(request)
    }
}

/// A hint's JSON, its words, a draft's summary, the puzzle and the progress as they were read, and the means to
/// draw it.
type Given = (String, String, Option<String>, (PyGrid, PyGrid), Drawable);

/// A hint as the library gave it.
#[pyclass(module = "satoku._native", frozen)]
pub struct Drawable {
    guidance: Guidance,
    puzzle: Record,
    reveal: Reveal,
    notation: Notation,
    limits: Limits,
}

#[pymethods]
impl Drawable {
    /// The steps as one SVG, if there are any.
    fn draw(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.limits.ask(py, |job| {
            let tiles = self.view().within(&job.solver).show(&self.guidance).pictures();
            Ok((!tiles.is_empty()).then(|| Sheet::of(&tiles)))
        })
    }
}

impl Drawable {
    fn view(&self) -> View<'_> {
        let mut view = View::of(&self.puzzle);
        (view.reveal, view.notation) = (self.reveal, self.notation);
        view
    }
}

#[pyfunction]
pub fn hint(
    puzzle: &Bound<'_, PyAny>,
    how: (Reading, Limits),
    progress: Option<&Bound<'_, PyAny>>,
    wish: Wish,
) -> PyResult<Given> {
    let ((reading, limits), py, request) = (how, puzzle.py(), wish.request()?);
    let (reveal, notation) = (option(&wish.reveal)?, option(&wish.notation)?);
    let read = |grid: &Bound<'_, PyAny>| reading.one(py, &Source::of(grid)?);
    let (puzzle, progress) = (read(puzzle)?, progress.map(read).transpose()?);
    let progress = progress.as_ref().unwrap_or(&puzzle).progress().clone();
    limits.ask(py, |job| {
        let guidance = job.solver.guide_with(&puzzle.grid, &progress, request).map_err(refusal)?;
        let summary = guidance.summary.as_ref().map(ToString::to_string);
        let grids = (PyGrid(puzzle.grid.clone()), PyGrid(progress));
        let drawable = Drawable { guidance, puzzle, reveal, notation, limits };
        let (json, words, ..) = tell(&drawable.guidance, drawable.view());
        Ok((json, words, summary, grids, drawable))
    })
}
