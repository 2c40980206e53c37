//! Choices that are parsed from the names that they print as.

use std::fmt;

use itertools::Itertools;

/// A name that none of the choices has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {expected}")]
pub struct UnknownName {
    expected: String,
}

/// Finds the choice that prints as `name`.
pub(crate) fn by_name<T: Copy + fmt::Display>(choices: &[T], name: &str) -> Result<T, UnknownName> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| UnknownName { expected: choices.iter().join(", ") })
}
