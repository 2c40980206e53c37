//! How values are spelled.

use std::{fmt, str::FromStr};

use crate::names::{UnknownName, by_name};

/// An alphabet for the values 1 to N. Letters are read in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbols {
    /// `1-9A-W`: digits, then letters.
    Standard,
    /// `0-F`: `0` is the first value, and letters follow `9`.
    FromZero,
    /// `A-Y`: `A` is the first value. Grids above 26x26 are written in `1-9A-W` instead.
    Letters,
    /// `decimal`: the numbers 1 to N.
    Decimal,
    /// `decimal-0`: the numbers 0 to N-1.
    DecimalFromZero,
}

pub(super) const LETTER_COUNT: usize = 26;

impl Symbols {
    /// Every alphabet.
    pub const ALL: &[Self] =
        &[Self::Standard, Self::FromZero, Self::Letters, Self::Decimal, Self::DecimalFromZero];

    /// The alphabet's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "1-9A-W",
            Self::FromZero => "0-F",
            Self::Letters => "A-Y",
            Self::Decimal => "decimal",
            Self::DecimalFromZero => "decimal-0",
        }
    }

    /// How a value, from 1, is written in a grid of this side.
    pub(super) fn spell(self, value: u8, side: usize) -> String {
        let digit =
            |number: u8| char::from_digit(number.into(), 36).unwrap_or('?').to_ascii_uppercase();
        match self {
            Self::Letters if side <= LETTER_COUNT => digit(value + 9).into(),
            Self::Standard | Self::Letters => digit(value).into(),
            Self::FromZero => digit(value - 1).into(),
            Self::Decimal => value.to_string(),
            Self::DecimalFromZero => (value - 1).to_string(),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symbols {
    type Err = UnknownName;

    /// A range may end at any symbol, so `1-G`, `0-9A-F` and `a-p` are understood too.
    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_uppercase().as_bytes() {
            [first, b'-', last] | [first, b'-', b'9', b'A', b'-', last]
                if last.is_ascii_alphanumeric() =>
            {
                match first {
                    b'1' => Ok(Self::Standard),
                    b'0' => Ok(Self::FromZero),
                    b'A' => Ok(Self::Letters),
                    _ => by_name(Self::ALL, name),
                }
            }
            _ => by_name(Self::ALL, name),
        }
    }
}
