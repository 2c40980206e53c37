//! The library as wasm. The page asks a question by its name, and both the input and the answer are
//! JSON. The page's types for them, in `src/engine/questions.ts`, are generated from the types here.

mod board;
mod edit;
mod hints;
mod learn;
mod open;
mod order;
mod own;
mod play;
mod publish;
mod puzzle;
mod questions;
mod verdict;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;

use wasm_bindgen::prelude::*;

/// Answers the question of this name.
#[wasm_bindgen]
pub fn ask(name: &str, json: &str) -> Result<String, JsError> {
    questions::answer(name, json).map_err(thrown)
}

/// The puzzles in a file that a lookup finds, with the reader's notes and errors, as JSON.
#[wasm_bindgen]
pub fn read(file: &[u8], lookup: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&open::read(file, &serde_json::from_str(lookup)?))?)
}

/// The PDF of a puzzle and its answer.
#[wasm_bindgen]
pub fn booklet(json: &str) -> Result<Vec<u8>, JsError> {
    publish::booklet(serde_json::from_str(json)?).map_err(thrown)
}

fn thrown(error: anyhow::Error) -> JsError {
    match error.downcast_ref() {
        // The library's words name the program's flag.
        Some(satoku::SolveError::Unread(_)) => {
            JsError::new(&format!("{error} (on this page, press \"Go on without it\")"))
        }
        _ => JsError::new(&error.to_string()),
    }
}
