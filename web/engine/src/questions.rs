//! The table of the questions that take and give JSON.

use crate::{board, edit, hints, learn, open, order, play, publish, verdict};

/// Takes a list of functions, each of which answers the question of its own name. The one list gives
/// both the dispatch and the page's types, so the two cannot differ.
macro_rules! questions {
    ($($module:ident::$name:ident),+ $(,)?) => {
        /// Answers the question of this name.
        pub fn answer(name: &str, json: &str) -> anyhow::Result<String> {
            match name {
                $(stringify!($name) => {
                    Ok(serde_json::to_string(&$module::$name(serde_json::from_str(json)?)?)?)
                })+
                _ => anyhow::bail!("there is no question `{name}`"),
            }
        }

        /// Adds every question to the page's types.
        #[cfg(test)]
        pub fn declare(types: &mut crate::typescript::Declarations) {
            $(types.add_question(stringify!($name), $module::$name);)+
        }
    };
}

questions![
    board::board,
    board::choices,
    board::glance,
    board::peers,
    edit::edit,
    hints::draft,
    hints::hint,
    hints::steps,
    learn::compare,
    learn::decode,
    learn::encode,
    learn::mark,
    learn::sizes,
    learn::trace,
    open::listing,
    order::finish,
    order::generate,
    play::check,
    play::confirm,
    play::marks,
    publish::convert,
    verdict::verdict,
];
