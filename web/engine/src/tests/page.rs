//! Asking questions in JSON, as the page does.

use serde_json::Value;

use crate::{open, questions};

pub fn ask(name: &str, input: Value) -> Value {
    let answer = questions::answer(name, &input.to_string());
    let answer = answer.unwrap_or_else(|error| panic!("{name} of {input}: {error}"));
    serde_json::from_str(&answer).unwrap()
}

/// The one puzzle in a text, which must be read with no error and no note.
pub fn read_one(text: &str) -> Value {
    let reading =
        serde_json::to_value(open::read(text.as_bytes(), &open::Lookup::default())).unwrap();
    let length = |field: &str| reading[field].as_array().unwrap().len();
    assert_eq!(["puzzles", "errors", "notes"].map(length), [1, 0, 0], "{text}\n{reading}");
    reading["puzzles"][0]["progress"]["puzzle"].clone()
}
