//! The library's questions as the page asks them: JSON in, JSON out. `src/engine/questions.ts` has the same
//! types for the page's side.

mod board;
mod learn;
mod play;
mod publish;
mod puzzle;
mod verdict;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// Answers the question of this name.
#[wasm_bindgen]
pub fn ask(name: &str, json: &str) -> Result<String, JsError> {
    let answer = match name {
        "board" => call(board::board, json),
        "clashes" => call(board::clashes, json),
        "edit" => call(board::edit, json),
        "choices" => call(board::choices, json),
        "verdict" => call(verdict::verdict, json),
        "hint" => call(play::hint, json),
        "check" => call(play::check, json),
        "marks" => call(play::marks, json),
        "generate" => call(play::generate, json),
        "convert" => call(publish::convert, json),
        "trace" => call(learn::trace, json),
        "compare" => call(learn::compare, json),
        "mark" => call(learn::mark, json),
        "sizes" => call(learn::sizes, json),
        "encode" => call(learn::encode, json),
        "decode" => call(learn::decode, json),
        _ => Err(anyhow::anyhow!("there is no question `{name}`")),
    };
    answer.map_err(thrown)
}

/// The puzzles in a file, with the reader's notes and errors, as JSON.
#[wasm_bindgen]
pub fn read(file: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&puzzle::read(file))?)
}

/// The PDF of a puzzle and its answer.
#[wasm_bindgen]
pub fn booklet(json: &str) -> Result<Vec<u8>, JsError> {
    publish::booklet(serde_json::from_str(json)?).map_err(thrown)
}

fn call<Question: DeserializeOwned, Answer: Serialize>(
    answer: fn(Question) -> anyhow::Result<Answer>,
    json: &str,
) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&answer(serde_json::from_str(json)?)?)?)
}

fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&error.to_string())
}
