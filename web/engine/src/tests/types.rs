//! Generates the page's `questions.ts`, and checks that the committed file is up to date.

use std::fs;

use crate::open::{Lookup, Reading};
use crate::puzzle::Puzzle;
use crate::questions;
use crate::typescript::Declarations;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/engine/questions.ts");

fn generated() -> String {
    let mut types = Declarations::new();
    questions::declare(&mut types);
    // These two take or give bytes instead of JSON, so each has a wasm export of its own.
    let (reading, puzzle) = (types.name_of::<Reading>(), types.name_of::<Puzzle>());
    let lookup = types.name_of::<Lookup>();
    types.add_row("read", &format!("{{ file: Uint8Array, lookup: {lookup} }}"), &reading);
    types.add_row("booklet", &puzzle, "Uint8Array<ArrayBuffer>");
    types.to_string()
}

#[test]
fn questions_ts_is_up_to_date() {
    let committed = fs::read_to_string(PATH).unwrap();
    assert!(
        committed.lines().eq(generated().lines()),
        "questions.ts is stale: run `npm run types`"
    );
}

#[test]
#[ignore = "it changes the source tree; `npm run types` runs it"]
fn write_questions_ts() {
    fs::write(PATH, generated()).unwrap();
}
