//! The numbers of Sudoku Explainer's scale.

use std::{fmt, str::FromStr};

use crate::names::named;

/// A rating on the scale of Nicolas Juillerat's Sudoku Explainer. It prints as, and parses from,
/// a number with one decimal.
///
/// ```
/// let rating: satoku::Rating = "7.2".parse()?;
/// assert_eq!(rating.tenths(), 72);
/// # Ok::<(), satoku::RatingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

/// Text that is no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number from 0 to 20 with at most one decimal, such as 4.2")]
#[non_exhaustive]
pub struct RatingError;

impl Rating {
    /// The rating of a puzzle that the techniques cannot finish.
    pub(crate) const BEYOND: Self = Self(200);

    /// Ten times the rating.
    pub fn tenths(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Rating {
    type Err = RatingError;

    fn from_str(text: &str) -> Result<Self, RatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = format!("{whole}{tenth}").parse().ok().map(Self);
        let is_plain = !whole.is_empty() && tenth.len() == 1;
        tenths.filter(|&rating| is_plain && rating <= Self::BEYOND).ok_or(RatingError)
    }
}

/// Which of Sudoku Explainer's sets of techniques a rating allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// The defaults of its successor, SukakuExplainer, which add strong links and larger wings.
    #[default]
    Current,
    /// Version 1.2.1, which most forum lists use.
    Classic,
}

impl Scale {
    const ALL: &[Self] = &[Self::Current, Self::Classic];
}

named!(Scale { Self::Current => "current", Self::Classic => "classic" });

impl serde::Serialize for Rating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 10.0)
    }
}
