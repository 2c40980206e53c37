//! Some rows that are worked on together, and the ways in which their results become rows.

use pyo3::PyResult;
use satoku::{Grid, Record, Show, SolveError, Solver, View};

use crate::columns::Columns;
use crate::errors::{reason_for, refusal};
use crate::rows::{Row, invalid, row_of, write_grid};

pub struct Batch<'a> {
    pub solver: &'a Solver,
    /// The row of a puzzle that cannot be read.
    pub model: &'a Row,
    /// The number of the first within its chunk.
    pub first: usize,
    /// A row that holds no puzzle has the reason.
    pub records: Vec<Result<Record, String>>,
}

impl Batch<'_> {
    pub fn grids(&self) -> Vec<&Grid> {
        let mut grids = Vec::with_capacity(self.records.len());
        grids.extend(self.records.iter().flatten().map(|record| &record.grid));
        grids
    }

    /// A record for work that takes no solver, or else the reason that its row is invalid.
    pub fn admitted(&self, record: &Result<Record, String>) -> Result<Record, String> {
        let record = record.clone()?;
        self.solver.admit(&record.grid).map_err(|error| reason_for(&error))?;
        Ok(record)
    }

    /// Adds a row for each record: the JSON of what `ask` gives for it and its number.
    pub fn add_each<T: Show>(
        &self,
        columns: &mut Columns,
        ask: impl Fn(usize, &Record) -> Result<T, SolveError>,
    ) -> PyResult<()> {
        for (number, record) in (self.first..).zip(&self.records) {
            columns.add(match record {
                Ok(record) => self.row(record, ask(number, record).as_ref())?,
                Err(reason) => invalid(self.model, reason),
            });
        }
        Ok(())
    }

    /// Adds a row for each record, given the `results` for its [`grids`](Self::grids).
    ///
    /// A row's JSON takes longer to make than a 9x9 takes to solve, and most rows are like the one above. So
    /// it is made only where the `gist` of a result changes. `add_rest` adds what the gist leaves out.
    pub fn add_all<T: Show, Gist: PartialEq>(
        &self,
        columns: &mut Columns,
        results: &[Result<T, SolveError>],
        gist: impl Fn(&T) -> Gist,
        add_rest: impl Fn(&mut Columns, Option<(&Record, &T)>),
    ) -> PyResult<()> {
        let (mut results, mut above) = (results.iter(), None);
        for record in &self.records {
            let asked = record.as_ref().map(|it| (it, results.next().expect("each grid has one")));
            let answered = asked.ok().and_then(|(record, it)| Some((record, it.as_ref().ok()?)));
            let here = answered.map(|(_, result)| gist(result));
            match asked {
                Ok(_) if here.is_some() && here == above => columns.repeat_last(),
                Ok((record, result)) => columns.add(self.row(record, result.as_ref())?),
                Err(reason) => columns.add(invalid(self.model, reason)),
            }
            add_rest(columns, answered);
            above = here;
        }
        Ok(())
    }

    /// Adds a row of new grids with these names, each in the style of its puzzle.
    pub fn add_grids(
        &self,
        columns: &mut Columns,
        names: &[&'static str],
        grids: Result<Vec<Record>, String>,
    ) {
        for (nth, &name) in names.iter().enumerate() {
            let record = grids.as_ref().ok().map(|records| &records[nth]);
            columns
                .add_grid(name, record.map(|it| (&it.grid, |text: &mut _| write_grid(it, text))));
        }
        columns.add(match grids {
            Ok(_) => Row::from_iter([("verdict".into(), "ok".into())]),
            Err(reason) => invalid(self.model, &reason),
        });
    }

    fn row(&self, record: &Record, result: Result<&impl Show, &SolveError>) -> PyResult<Row> {
        match result {
            Ok(result) => Ok(row_of(View::of(record).show(result))),
            Err(error) if error.is_invalid() => Ok(invalid(self.model, &reason_for(error))),
            Err(error) => Err(refusal(error.clone())),
        }
    }
}
