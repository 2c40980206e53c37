//! What is written in one cell, before the alphabet gives it a value.

use super::error::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    /// Nothing at all: an empty field, or only spaces between bars.
    Absent,
    /// A sign that is always a blank.
    Blank(char),
    /// A decimal number. 0 may be a blank.
    Number(u8),
    /// An ASCII letter. X may be a blank.
    Letter(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub glyph: Glyph,
    pub place: Place,
}

const BLANK_SIGNS: &str = "._-*+?";
const BLANK_WORDS: [&str; 7] = ["-1", "-1.", "-1.0", "null", "none", "nan", "nil"];

impl Glyph {
    pub fn of_character(character: char) -> Option<Self> {
        match character {
            '0'..='9' => Some(Self::Number(character as u8 - b'0')),
            'a'..='z' | 'A'..='Z' => Some(Self::Letter(character as u8)),
            _ => BLANK_SIGNS.contains(character).then_some(Self::Blank(character)),
        }
    }

    /// The mark that a whole word or field stands for.
    pub fn of_word(word: &str) -> Option<Self> {
        if BLANK_WORDS.iter().any(|blank| blank.eq_ignore_ascii_case(word)) {
            return Some(Self::Blank('n'));
        }
        if let Some(whole) = scientific(word) {
            return Self::of_word(&whole.to_string());
        }
        // Spreadsheets and NumPy write whole numbers as 5.0 or 5.
        let whole =
            word.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
        let digits = whole.map_or(word, |(whole, _)| whole);
        match *word.as_bytes() {
            [] => Some(Self::Absent),
            [only] => Self::of_character(only.into()),
            [first, second] if first == second && BLANK_SIGNS.contains(char::from(first)) => {
                Some(Self::Blank(first.into()))
            }
            _ if digits.len() <= 2 && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
                digits.parse().ok().map(Self::Number)
            }
            _ => None,
        }
    }

    /// The least side of a grid in which this can be a value or a blank, in any alphabet.
    pub fn least_side(self) -> usize {
        match self {
            Self::Number(number) => number.into(),
            Self::Letter(letter) if !self.is_x() => {
                usize::from(letter.to_ascii_uppercase() - b'A') + 1
            }
            _ => 0,
        }
    }

    pub fn is_x(self) -> bool {
        matches!(self, Self::Letter(b'x' | b'X'))
    }

    /// Whether this is a blank in the usual alphabets.
    pub fn looks_blank(self) -> bool {
        matches!(self, Self::Absent | Self::Blank(_) | Self::Number(0)) || self.is_x()
    }
}

/// A whole number such as `5.000e+00` or `5E+00`. A bare `2E1` may be three cells.
fn scientific(word: &str) -> Option<i8> {
    let is_scientific = ["e+00", "e+01", "E+00", "E+01"].iter().any(|end| word.ends_with(end));
    let number: f64 = is_scientific.then_some(word)?.parse().ok()?;
    (f64::from(number as i8) == number).then_some(number as i8)
}

/// The message for text that is no cell.
pub(super) fn not_a_cell(text: &str) -> String {
    let start: String = text.chars().take(20).collect();
    format!("expected a value or a blank, found `{start}`")
}
