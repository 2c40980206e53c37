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

/// Implements `Display`, `FromStr` and `Serialize` for a type that lists its values in `ALL`.
macro_rules! named {
    ($choice:ty { $($value:pat => $name:literal),+ $(,)? }) => {
        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $($value => $name),+ })
            }
        }

        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::names::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                crate::names::by_name(Self::ALL, name)
            }
        }
    };
}
pub(crate) use named;
