//! Labels: words that count up along a grid's edge, such as `0 1 2`, `A B C` or `V1 V2 V3`.

use crate::format::read::glyph::Glyph;
use crate::format::read::note::Doubt;
use crate::format::read::record::Reading;
use crate::format::read::text::{Line, is_bar};

/// Smaller grids count up by chance too often.
pub(super) const LEAST_SIDE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label<'a> {
    /// What stands before the number, such as `V` or `[,`. `None` for a letter.
    pub stem: Option<&'a str>,
    /// A letter's is its place in the alphabet, from 1.
    pub number: usize,
}

impl<'a> Label<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        let word =
            word.trim_start_matches(['"', '\'']).trim_end_matches(['"', '\'', ':', ']', ')', ',']);
        if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = word.as_bytes() {
            return Some(Self {
                stem: None,
                number: usize::from(letter.to_ascii_uppercase() - b'A') + 1,
            });
        }
        if let Some(Glyph::Number(number)) = Glyph::of_word(word) {
            return Some(Self { stem: Some(""), number: number.into() });
        }
        let stem = word.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let is_stem = stem.chars().all(|sign| sign.is_alphabetic() || "[,_ ".contains(sign));
        Some(Self {
            stem: Some(stem),
            number: word[stem.len()..]
                .parse()
                .ok()
                .filter(|&number: &usize| is_stem && number < 2000)?,
        })
    }

    pub fn is_first(self) -> bool {
        self.number <= 1
    }

    /// Whether this is the label that comes `places` after `first`. Letters may leave out the I.
    pub fn follows(self, first: Self, places: usize) -> bool {
        let expected = first.number + places;
        self.stem == first.stem
            && (self.number == expected
                || (self.stem.is_none() && (expected, self.number) == (9, 10)))
    }

    /// Whether this could not be a cell.
    pub fn is_unmistakable(self) -> bool {
        self.stem.is_some_and(|stem| !stem.is_empty())
    }
}

/// The first label, if the words are labels that count up by one.
pub(super) fn counting<'a>(words: &[&'a str]) -> Option<Label<'a>> {
    let first = Label::of(words.first()?)?;
    let follows = |(places, word): (usize, &&str)| {
        Label::of(word).is_some_and(|label| label.follows(first, places))
    };
    words.iter().enumerate().all(follows).then_some(first)
}

/// The word at the start of a row, such as `3`, `"3"`, `[3,]` or `Row 3:`.
pub(super) fn row_label(line: &Line) -> Option<&str> {
    let text = line.content().trim_start_matches(|sign: char| sign == ' ' || is_bar(sign));
    let from = match text.get(..4) {
        Some(stem) if stem.eq_ignore_ascii_case("row ") => stem.len(),
        _ if text.starts_with('[') => text.find(",]").map_or(0, |comma| comma + 1),
        _ => 0,
    };
    let length = text[from..].find(ends_a_label(line)).map_or(text.len(), |length| from + length);
    (length > 0).then(|| &text[..length])
}

/// Beside semicolons or tabs, a comma is a decimal one, and so a part of the label.
pub(super) fn ends_a_label(line: &Line) -> impl Fn(char) -> bool {
    let has_decimals = line.content().trim_end_matches([';', ' ']).contains([';', '\t']);
    move |sign| {
        sign.is_whitespace() || is_bar(sign) || sign == ';' || (sign == ',' && !has_decimals)
    }
}

/// For a grid that was read without labels: whether it may have had them, and lost or gained a row.
pub(super) fn doubt(glyphs: Vec<Glyph>, reading: &Reading) -> Option<Doubt> {
    let side = reading.side();
    // A corner may come first, and one slip puts the labels after it off by one.
    let counts_up = |stride: usize| {
        let numbers: Vec<Glyph> = glyphs.iter().step_by(stride).take(side).copied().collect();
        let rises = numbers.windows(2).filter(
            |pair| matches!(pair, [Glyph::Number(low), Glyph::Number(high)] if low + 1 == *high),
        );
        let from_zero =
            numbers.windows(2).take(3).any(|pair| pair == [Glyph::Number(0), Glyph::Number(1)]);
        let has_corner = numbers[0] == Glyph::Absent;
        rises.count() >= (side - 1).min((side - 3).max(3))
            && (from_zero || has_corner || !reading.is_sound())
    };
    [(1, "row"), (side, "column")]
        .into_iter()
        .find(|&(stride, _)| side >= LEAST_SIDE && counts_up(stride))
        .map(|(_, edge)| Doubt::Unlabelled(edge))
}
