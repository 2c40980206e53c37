//! The colour, the shape and the words that a setter gives a rule of their own, as in
//! `as orange line "Neighbours differ by at least 4."`.

use std::fmt;

use itertools::Itertools;

use super::{Rule, RuleError};

pub(crate) const COLOURS: [&str; 10] =
    ["orange", "blue", "green", "purple", "red", "teal", "pink", "yellow", "brown", "grey"];
pub(crate) const FIGURES: [(Figure, &str); 5] = [
    (Figure::Line, "line"),
    (Figure::Cage, "cage"),
    (Figure::Dots, "dots"),
    (Figure::Circles, "circles"),
    (Figure::Shading, "shading"),
];
const LONGEST_WORDS: usize = 500;

/// What is drawn on a rule's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    Line,
    Cage,
    /// A dot between each cell and the next.
    Dots,
    Circles,
    Shading,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Appearance {
    /// Its index in [`COLOURS`].
    pub colour: Option<usize>,
    pub figure: Option<Figure>,
    /// They may be empty.
    pub words: String,
}

impl Rule {
    /// The colours that may follow `as` in a rule of one's own.
    pub fn colours() -> impl Iterator<Item = &'static str> {
        COLOURS.into_iter()
    }

    /// The shapes that may follow `as`, such as `line` and `cage`.
    pub fn figures() -> impl Iterator<Item = &'static str> {
        FIGURES.into_iter().map(|(_, name)| name)
    }
}

impl Appearance {
    /// Parses what follows `as`.
    pub(super) fn parse(text: &str) -> Result<Self, RuleError> {
        let (names, quoted) = text.split_at(text.find('"').unwrap_or(text.len()));
        let mut appearance = Self::default();
        let expected = |found: &str| {
            let figures = Rule::figures().join(", ");
            let all = format!(
                "a colour ({}), a shape ({figures}), or words in double quotes",
                COLOURS.join(", ")
            );
            RuleError::expected(&all, found, text)
        };
        for name in names.split_whitespace() {
            let colour = COLOURS.iter().position(|&known| known == name.replace("gray", "grey"));
            match (colour, FIGURES.iter().find(|(_, known)| *known == name)) {
                (Some(colour), _) if appearance.colour.is_none() => {
                    appearance.colour = Some(colour)
                }
                (_, Some(&(figure, _))) if appearance.figure.is_none() => {
                    appearance.figure = Some(figure)
                }
                _ => return Err(expected(name)),
            }
        }
        if !quoted.is_empty() {
            let is_one_line = |words: &String| {
                words.chars().count() <= LONGEST_WORDS && !words.contains(char::is_control)
            };
            let words = serde_json::from_str(quoted).ok().filter(is_one_line);
            let wanted = format!(
                "one line of up to {LONGEST_WORDS} characters in double quotes, and nothing after it"
            );
            appearance.words =
                words.ok_or_else(|| RuleError::expected(&wanted, quoted, text))?.trim().into();
        }
        if appearance == Self::default() { Err(expected(text)) } else { Ok(appearance) }
    }
}

impl fmt::Display for Appearance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure =
            FIGURES.iter().find(|(figure, _)| Some(*figure) == self.figure).map(|(_, name)| *name);
        write!(
            f,
            "{}",
            ["as"].into_iter().chain(self.colour.map(|it| COLOURS[it])).chain(figure).format(" ")
        )?;
        if self.words.is_empty() {
            return Ok(());
        }
        // The reader puts plain signs in place of typographic ones, unless they are escaped.
        f.write_str(" ")?;
        serde_json::Value::from(&*self.words).to_string().chars().try_for_each(|sign| match sign {
            '`'
            | '\u{a0}'
            | '·'
            | '\u{1680}'
            | '\u{2000}'..='\u{26ff}'
            | '\u{3000}'
            | '\u{feff}'..='\u{ff5e}' => {
                write!(f, "\\u{:04x}", u32::from(sign))
            }
            _ => write!(f, "{sign}"),
        })
    }
}
