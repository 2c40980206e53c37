//! The rules in words, and the patterns that tell kinds of line apart in a black-and-white print.

use itertools::Itertools;

use super::font::Face;
use crate::format::looks::{self, Colour, Look, Looks};
use crate::grid::{Grid, Rule};

/// The size of the words, and the distance from one line of them to the next, in points.
pub(super) const KEY_SIZE: f32 = 8.0;
pub(super) const KEY_LEADING: f32 = 10.5;
/// The room for a sample of a line, to the left of its words.
pub(super) const SAMPLE: f32 = 34.0;

/// What is drawn along the middle of a line.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub colour: Colour,
    /// This and the dashes are in widths of the line.
    pub width: f32,
    /// The lengths of the dashes and of the gaps between them, in turn. A solid pattern has none.
    pub dashes: &'static [f32],
}

/// A core, dashes, rungs, dashes with dots, and pairs of rungs. Each is used in black, and then in white.
const SHAPES: [(f32, &[f32]); 5] = [
    (0.25, &[]),
    (0.3, &[1.1, 0.8]),
    (0.9, &[0.2, 0.7]),
    (0.3, &[1.6, 0.5, 0.3, 0.5]),
    (0.9, &[0.2, 0.3, 0.2, 1.3]),
];

/// The colours of the kinds of line in some puzzles, in the order in which they get patterns.
#[derive(Default)]
pub(super) struct Patterns(Vec<Colour>);

impl Patterns {
    /// The most kinds of line that can be told apart. One of them is plain.
    pub const MOST: usize = 2 * SHAPES.len() + 1;

    /// It is `None` if the puzzles have too many kinds of line.
    pub fn of<'a>(puzzles: impl Iterator<Item = &'a Grid>) -> Option<Self> {
        let colours =
            puzzles.flat_map(|puzzle| sentences(puzzle).into_iter().filter_map(|(line, _)| line));
        // A palindrome has the colour of a thermometer, so it is the one that stays plain.
        let colours =
            colours.unique().sorted_by_key(|&colour| colour != Colour::PALE).collect_vec();
        (colours.len() <= Self::MOST).then_some(Self(colours))
    }

    /// The pattern of the lines of a colour, unless they are plain.
    pub fn on(&self, colour: Colour) -> Option<Pattern> {
        let nth = self.0.iter().position(|&it| it == colour)?.checked_sub(1)?;
        let (width, dashes) = SHAPES[nth % SHAPES.len()];
        Some(Pattern {
            colour: if nth < SHAPES.len() { Colour::BLACK } else { Colour::WHITE },
            width,
            dashes,
        })
    }
}

/// A rule in words. If it is drawn as a line that only its colour tells from others, that colour comes with it.
pub(super) type Sentence = (Option<Colour>, String);

pub(super) fn sentences(puzzle: &Grid) -> Vec<Sentence> {
    let looks = Looks::new(puzzle);
    let sentence = |rule: Rule| match (looks.of(&rule), looks.letter(&rule), looks.sentence(&rule))
    {
        (Look::Line((colour, _)) | Look::Directed((colour, _)), _, words) => (Some(colour), words),
        (_, Some(letter), words) => (None, words.replacen(':', &format!(" marked {letter}:"), 1)),
        (_, None, words) => (None, words),
    };
    let on_missing_marks = looks::on_missing_marks(puzzle).map(|words| (None, words));
    looks::different_rules(puzzle)
        .into_iter()
        .map(sentence)
        .unique()
        .chain(on_missing_marks)
        .collect()
}

/// One printed line of words.
pub(super) struct KeyLine {
    /// The colour of the sample of a line that stands before it.
    pub sample: Option<Colour>,
    pub indent: f32,
    pub text: String,
}

/// The sentences, broken into lines that fit a width.
pub(super) fn set(sentences: &[Sentence], width: f32, size: f32) -> Vec<KeyLine> {
    let lines_of = |(colour, words): &Sentence| {
        let indent = if colour.is_some() { SAMPLE } else { 0.0 };
        let lines = Face::Regular.wrapped(words, (width - indent) / size).into_iter().enumerate();
        lines
            .map(|(nth, text)| KeyLine { sample: colour.filter(|_| nth == 0), indent, text })
            .collect_vec()
    };
    sentences.iter().flat_map(lines_of).collect()
}
