//! A variant's rule as it was stated: a name, and then numbers and places, or a text.

use std::fmt;

use itertools::Itertools;

use crate::EncodeError;

/// A row and a column, from 1. A clue outside the grid has 0 or N+1.
pub(crate) type Place = (i32, i32);

/// An `either` is on one line, with `;` after each of its own.
const GENERAL_NAMES: [&str; 7] =
    ["require", "everywhere", "along", "among", "pattern", "automaton", "either;"];
const LARGEST_NUMBER: i32 = 99_999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub name: String,
    pub numbers: Vec<i32>,
    pub places: Vec<Place>,
    /// What follows the name of a general rule.
    pub text: Option<String>,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self, EncodeError> {
        let mut words = text.split_ascii_whitespace().peekable();
        let name: String = words.next().unwrap_or_default().into();
        if GENERAL_NAMES.contains(&name.as_str()) {
            return Ok(Self {
                name,
                numbers: Vec::new(),
                places: Vec::new(),
                text: Some(words.join(" ")),
            });
        }
        let numbers: Vec<i32> =
            std::iter::from_fn(|| number(words.next_if(|word| number(word).is_some())?)).collect();
        match words.map(place).collect() {
            Some(places) => Ok(Self { name, numbers, places, text: None }),
            None => Err(EncodeError::rule(&name)),
        }
    }
}

fn number(word: &str) -> Option<i32> {
    word.parse().ok().filter(|it| (0..=LARGEST_NUMBER).contains(it))
}

/// Parses `r3c7`.
pub(crate) fn place(word: &str) -> Option<Place> {
    let (row, column) = word.strip_prefix('r')?.split_once('c')?;
    number(row).zip(number(column))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.text.iter().try_for_each(|text| write!(f, " {text}"))?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.places.iter().try_for_each(|(row, column)| write!(f, " r{row}c{column}"))
    }
}
