//! Reading puzzles, and listing them for the player to choose from.

use satoku::{Grid, ReadOptions, Reader, Record};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Problem, Progress, Puzzle};

/// The most puzzles that are offered at a time. A search finds the others.
const MOST_PUZZLES: usize = 40;
const MOST_MESSAGES: usize = 20;

/// A stored puzzle in a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    puzzle: Puzzle,
    problem: Problem,
    /// The title that the puzzle holds, for display.
    title: Option<String>,
}

/// Lists a stored puzzle. Its text is written afresh, so that equal puzzles have equal texts whichever
/// version of the page stored them.
pub fn listing(puzzle: Puzzle) -> anyhow::Result<Listing> {
    let grid = puzzle.grid()?;
    let title = grid.title().map(String::from);
    Ok(Listing { puzzle: Puzzle::of(&grid), problem: Problem::of(&grid), title })
}

/// What is wanted of a file.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lookup {
    /// A puzzle with no title of its own is named after this.
    name: String,
    /// The number of the first puzzle to offer, or else a part of a title, an author or the givens.
    search: String,
}

/// What the reader found in a file.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// The first of the puzzles that were looked for.
    puzzles: Vec<Found>,
    /// How many records the file has, bad ones included.
    count: usize,
    notes: Vec<String>,
    errors: Vec<String>,
}

/// A puzzle in a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Found {
    /// Its place among the file's records, from 1.
    number: usize,
    title: Option<String>,
    /// The puzzle, with what a saved game has of a player's work.
    progress: Progress,
}

enum Search {
    From(usize),
    /// In lower case.
    Text(String),
}

impl Search {
    fn new(text: &str) -> Self {
        /// A longer run of digits is a row of givens.
        const LONGEST_NUMBER: usize = 8;
        let text = text.trim();
        match text.parse() {
            Ok(number) if text.len() <= LONGEST_NUMBER => Self::From(number),
            _ if text.is_empty() => Self::From(1),
            _ => Self::Text(text.to_lowercase()),
        }
    }

    fn finds(&self, number: usize, grid: &Grid) -> bool {
        match self {
            Self::From(first) => number >= *first,
            Self::Text(text) => {
                let mut captions = grid.title().into_iter().chain(grid.author());
                captions.any(|caption| caption.to_lowercase().contains(text))
                    || grid.to_string().to_lowercase().contains(&text.replace('0', "."))
            }
        }
    }
}

pub fn read(file: &[u8], Lookup { name, search }: &Lookup) -> Reading {
    let mut reader = Reader::new(file, ReadOptions::default());
    let (mut reading, search) = (Reading::default(), Search::new(search));
    let mut found: Vec<(usize, Record)> = Vec::new();
    for record in reader.by_ref() {
        reading.count += 1;
        match record {
            Ok(record)
                if found.len() < MOST_PUZZLES && search.finds(reading.count, &record.grid) =>
            {
                found.push((reading.count, record))
            }
            Err(error) if reading.errors.len() < MOST_MESSAGES => {
                reading.errors.push(format!("{error:#}"))
            }
            _ => {}
        }
    }
    for (number, mut record) in found {
        if record.grid.title().is_none() {
            let stem = if name.is_empty() { "Puzzle" } else { name };
            let numbered = format!("{stem} {number}");
            record.grid.set_title(if reading.count > 1 { &numbered } else { name });
        }
        let title = record.grid.title().map(String::from);
        reading.puzzles.push(Found { number, title, progress: Progress::of(&record) });
    }
    reading.notes =
        reader.take_notes().iter().take(MOST_MESSAGES).map(ToString::to_string).collect();
    reading
}
