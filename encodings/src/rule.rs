//! A variant's rule as it was stated: a name, numbers, and places.

use std::fmt;

use crate::EncodeError;

/// A row and a column, from 1. A clue outside the grid has 0 or N+1.
pub(crate) type Place = (i32, i32);

const LARGEST_NUMBER: i32 = 99_999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub name: String,
    pub numbers: Vec<i32>,
    pub places: Vec<Place>,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self, EncodeError> {
        let mut words = text.split_ascii_whitespace().peekable();
        let name: String = words.next().unwrap_or_default().into();
        let number = |word: &str| word.parse().ok().filter(|it| (0..=LARGEST_NUMBER).contains(it));
        let numbers: Vec<i32> =
            std::iter::from_fn(|| number(words.next_if(|word| number(word).is_some())?)).collect();
        let place = |word: &str| {
            let (row, column) = word.strip_prefix('r')?.split_once('c')?;
            number(row).zip(number(column))
        };
        match words.map(place).collect() {
            Some(places) => Ok(Self { name, numbers, places }),
            None => Err(EncodeError::rule(&name)),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.places.iter().try_for_each(|(row, column)| write!(f, " r{row}c{column}"))
    }
}
