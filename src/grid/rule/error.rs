//! Why a text is no rule, and where in it.

use super::Spot;

/// Why some text is no rule, or a rule does not fit a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct RuleError {
    cause: String,
    site: Site,
}

/// What is wrong in a rule's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Site {
    /// The word with this index, from 0 for the rule's name.
    Word(usize),
    /// What starts at this byte.
    Byte(usize),
    /// The first name of this cell.
    Cell(Spot),
}

impl RuleError {
    pub(in crate::grid) fn new(word: usize, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), site: Site::Word(word) }
    }

    pub(super) fn at(byte: usize, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), site: Site::Byte(byte) }
    }

    pub(super) fn about(cell: Spot, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), site: Site::Cell(cell) }
    }

    /// That `expected` should stand where `rest` does, which is a slice of `text`.
    pub(super) fn expected(expected: &str, rest: &str, text: &str) -> Self {
        let found = rest.split_whitespace().next().map_or("nothing more".into(), |word| {
            format!(
                "`{}`",
                word.chars()
                    .take(30)
                    .collect::<String>()
                    .escape_debug()
                    .to_string()
                    .replace("\\\"", "\"")
            )
        });
        Self::at(offset(rest.trim_start(), text), format!("expected {expected}, found {found}"))
    }

    /// This error about a slice of a text, as one about the whole text.
    pub(super) fn within(self, slice: &str, text: &str) -> Self {
        Self::at(offset(slice, text) + self.offset_in(slice), self.cause)
    }

    /// The byte of the rule's text at which the mistake starts.
    pub(crate) fn offset_in(&self, text: &str) -> usize {
        let culprit = match self.site {
            Site::Byte(byte) => return byte,
            Site::Word(nth) => words(text).nth(nth),
            Site::Cell(cell) => text
                .split(|sign: char| !sign.is_alphanumeric())
                .find(|word| Spot::named(word) == Some(cell)),
        };
        offset(culprit.unwrap_or(text.trim_start()), text)
    }
}

/// The words of a named rule's text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |sign: char| sign.is_whitespace() || ",:".contains(sign);
    text.split(separates).filter(|word| !word.is_empty())
}

/// Where a slice of a text starts.
pub(super) fn offset(slice: &str, text: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}
