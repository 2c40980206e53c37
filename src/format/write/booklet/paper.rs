//! Sizes of paper, and lengths on it.

use std::{fmt, str::FromStr};

/// The units that a length may have, each in points.
const UNITS: [(&str, f64); 4] =
    [("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("pt", 1.0)];
/// The most that PDF readers show, in points.
const LONGEST: f64 = 14_400.0;

/// A length on paper. It parses from a number and one of the units `in`, `mm`, `cm` and `pt`.
///
/// ```
/// assert_eq!("0.5in".parse::<satoku::Length>()?, "36pt".parse()?);
/// # Ok::<(), satoku::LengthError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    hundredths_of_a_point: u32,
}

/// Text that is no length, or no size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}, in `in`, `mm`, `cm` or `pt`, of at most 200in")]
pub struct LengthError(&'static str);

impl Length {
    pub(super) const fn of(points: f64) -> Self {
        Self { hundredths_of_a_point: (points * 100.0 + 0.5) as u32 }
    }

    pub(super) fn points(self) -> f32 {
        self.hundredths_of_a_point as f32 / 100.0
    }

    fn in_unit(number: &str, unit: f64) -> Option<Self> {
        let points = number.trim().parse::<f64>().ok()? * unit;
        (0.0..=LONGEST).contains(&points).then(|| Self::of(points))
    }
}

/// What stands before a text's unit, and that unit in points.
fn split_unit(text: &str) -> Option<(&str, f64)> {
    UNITS.iter().find_map(|&(name, points)| Some((text.strip_suffix(name)?, points)))
}

impl FromStr for Length {
    type Err = LengthError;

    fn from_str(text: &str) -> Result<Self, LengthError> {
        let text = text.trim().to_lowercase();
        let (number, unit) = split_unit(&text).unwrap_or((if text == "0" { "0" } else { "" }, 1.0));
        Self::in_unit(number, unit).ok_or(LengthError("a length such as 0.5in or 12mm"))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}pt", self.points())
    }
}

/// A paper size. It parses from its name, or from a width and a height such as `6x9in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 mm.
    A5,
    /// Any width and height.
    Custom(Length, Length),
}

impl Paper {
    /// Every size that has a name.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter, Self::A5];

    /// The width and height, in points.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.53, 595.28),
            Self::Custom(width, height) => (width.points(), height.points()),
        }
    }
}

impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::A4 => f.pad("a4"),
            Self::Letter => f.pad("letter"),
            Self::A5 => f.pad("a5"),
            Self::Custom(width, height) => write!(f, "{}x{height}", width.points()),
        }
    }
}

impl FromStr for Paper {
    type Err = LengthError;

    fn from_str(text: &str) -> Result<Self, LengthError> {
        let text = text.trim().to_lowercase();
        let custom = || {
            let (numbers, unit) = split_unit(&text)?;
            let (width, height) = numbers.split_once(['x', '×'])?;
            let width = width
                .parse()
                .ok()
                .filter(|_| split_unit(width.trim()).is_some())
                .or(Length::in_unit(width, unit));
            Some(Self::Custom(width?, Length::in_unit(height, unit)?))
        };
        let named = Self::ALL.iter().copied().find(|paper| paper.to_string() == text);
        named
            .or_else(custom)
            .ok_or(LengthError("a4, a5, letter, or a size such as 6x9in or 148x210mm"))
    }
}

impl serde::Serialize for Paper {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
