//! One row of a result: the keys and values of the library's JSON.

use satoku::{Drawing, Format, Grid, Outcome, Record, Show, Shown, View};
use serde_json::{Map, Value};

pub type Row = Map<String, Value>;

pub fn row_of(shown: Shown<'_, impl Show>) -> Row {
    serde_json::to_value(shown)
        .and_then(serde_json::from_value)
        .expect("a result's JSON is an object")
}

/// The library's JSON in place of a result, with room for the reason.
pub fn model<T: Show>() -> Row {
    let mut view = View::default();
    view.has_details = true;
    let mut row = row_of(view.invalid::<T>());
    row.insert("reason".into(), Value::Null);
    row
}

/// The same for a result that is only grids.
pub fn model_of(names: &[&str]) -> Row {
    let verdict =
        model::<Outcome>().into_iter().filter(|(key, _)| key == "verdict" || key == "reason");
    names.iter().map(|&name| (name.into(), Value::Null)).chain(verdict).collect()
}

pub fn invalid(model: &Row, reason: &str) -> Row {
    let mut row = model.clone();
    row.insert("reason".into(), reason.into());
    row
}

/// Appends a grid on one line in its puzzle's symbols, or in the `rules` format if a line cannot say it all.
pub fn write_grid(record: &Record, text: &mut Vec<u8>) {
    let is_written = Format::Line.keeps(record.grid.shape())
        && record.style.with_format(Format::Line).write_puzzle(&record.grid, text).is_ok();
    match is_written {
        true => drop(text.pop()),
        false => text.extend(record.grid.to_text().bytes()),
    }
}

/// Appends a solution as the JSON has it: on one line, in its puzzle's symbols.
#[inline]
pub fn write_solution(puzzle: &Record, solution: &Grid, text: &mut Vec<u8>) {
    puzzle.style.with_format(Format::Line).draw(Drawing::new(solution), text);
    text.pop();
}
