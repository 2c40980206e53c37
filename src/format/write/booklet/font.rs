//! Helvetica, which every PDF reader has, with the characters of Windows-1252.

use encoding_rs::WINDOWS_1252;
use pdf_writer::Name;

/// A character that a booklet's font cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the font has no {0:?} (U+{code:04X}): it has the letters of Western European languages", code = *.0 as u32)]
pub struct MissingCharacter(char);

#[derive(Clone, Copy)]
pub(super) enum Face {
    Regular,
    Bold,
}

/// Adobe's widths for A to Z and then a to z, in thousandths of the size: regular, then bold.
#[rustfmt::skip]
const LETTER_WIDTHS: [[u16; 52]; 2] = [
    [
        667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833,
        722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611,
        556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833,
        556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500,
    ],
    [
        722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833,
        722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611,
        556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889,
        611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500,
    ],
];

impl Face {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn name(self) -> Name<'static> {
        Name(match self {
            Self::Regular => &b"Helvetica"[..],
            Self::Bold => b"Helvetica-Bold",
        })
    }

    /// A text's width at size 1. It is exact for what is ever centred, and else not too small.
    pub fn width(self, text: &str) -> f32 {
        let width = |character: char| match character {
            'A'..='Z' => LETTER_WIDTHS[self as usize][character as usize - 'A' as usize],
            'a'..='z' => LETTER_WIDTHS[self as usize][character as usize - 'a' as usize + 26],
            '0'..='9' => 556,
            ' ' | '\u{a0}' | '.' | ',' => 278,
            '+' => 584,
            '-' | '(' | ')' => 333,
            _ => 1015,
        };
        text.chars().map(|character| f32::from(width(character)) / 1000.0).sum()
    }
}

pub(super) fn check(text: &str) -> Result<(), MissingCharacter> {
    let is_missing =
        |character: &char| character.is_control() || WINDOWS_1252.encode(&character.to_string()).2;
    text.chars().find(is_missing).map(MissingCharacter).map_or(Ok(()), Err)
}

/// The bytes of a text that has been checked.
pub(super) fn encoded(text: &str) -> Vec<u8> {
    WINDOWS_1252.encode(text).0.into()
}
