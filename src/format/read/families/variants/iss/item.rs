//! The items of ISS's text. Some hold others, up to their `End`.

use std::str::FromStr;

use itertools::Itertools;

use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};

const HOLDERS: [&str; 4] = ["Or", "And", "Container", "Replicate"];
const DEEPEST: usize = 32;

pub(super) struct Item {
    /// It is empty for givens.
    pub name: String,
    pub arguments: Vec<String>,
    pub children: Vec<Item>,
    pub place: Place,
}

impl Item {
    /// The items from their texts, which lack the dots between them.
    pub fn nested(pieces: Vec<(String, Place)>) -> Result<Vec<Self>, ReadError> {
        let (mut outermost, mut open): (Vec<Self>, Vec<Self>) = (Vec::new(), Vec::new());
        for (text, place) in pieces {
            let text: String = text.split_whitespace().collect();
            let mut words = text.split('~').map(String::from);
            let item = Self {
                name: words.next().unwrap_or_default(),
                arguments: words.collect(),
                children: Vec::new(),
                place,
            };
            let whole = match &*item.name {
                "End" => {
                    open.pop().ok_or_else(|| item.refusal("ends no `Or`, `And` or `Replicate`"))?
                }
                name if !HOLDERS.contains(&name) => item,
                _ if open.len() == DEEPEST => {
                    return Err(item.refusal(&format!("lies within more than {DEEPEST} others")));
                }
                _ => {
                    open.push(item);
                    continue;
                }
            };
            open.last_mut().map_or(&mut outermost, |holder| &mut holder.children).push(whole);
        }
        open.last().map_or(Ok(outermost), |unended| Err(unended.refusal("has no `End`")))
    }

    /// Whether it or any item within it passes a test.
    pub fn find(&self, passes: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if passes(self) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(passes))
        }
    }

    /// An error that names the item, and goes on with these words.
    pub fn refusal(&self, rest: &str) -> ReadError {
        let name = if self.name.is_empty() { "Given" } else { &self.name };
        self.place.error(Cause::Other(format!(
            "the item `{}` {rest}",
            name.chars().take(30).collect::<String>().escape_debug()
        )))
    }

    pub fn expected(&self, what: &str, found: &str) -> ReadError {
        self.refusal(&format!(
            "takes {what}, not `{}`",
            found.chars().take(30).collect::<String>().escape_debug()
        ))
    }

    /// The argument with this index, which is empty if there is none.
    pub fn argument(&self, nth: usize) -> &str {
        self.arguments.get(nth).map_or("", String::as_str)
    }

    /// Its arguments from this index on.
    pub fn rest(&self, nth: usize) -> &[String] {
        self.arguments.get(nth..).unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, word: &str) -> Result<T, ReadError> {
        word.parse().map_err(|_| self.expected("a number", word))
    }

    /// The numbers in a word such as `1_2_2`.
    pub fn numbers<T: FromStr>(&self, word: &str) -> Result<Vec<T>, ReadError> {
        word.split('_').map(|number| self.number(number)).try_collect()
    }
}
