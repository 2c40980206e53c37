//! The puzzles of the inputs, each knowing where it came from.

use std::fmt;

use indicatif::ProgressBar;
use satoku::{ReadError, ReadOptions, Reader, Record, Shape};

use super::source::Source;
use super::supply::Supply;

/// A puzzle of the input, or what stands in its place.
pub struct Item<'a> {
    pub source: &'a Source,
    pub record: Result<Record, Box<Unreadable>>,
}

pub struct Unreadable {
    pub error: anyhow::Error,
    /// Whether it is one bad line among puzzles, and so gets a result of its own.
    pub is_record: bool,
}

/// Where a puzzle starts, as `file:line`.
#[derive(Clone, Copy)]
pub struct Location<'a>(pub &'a Source, pub &'a Record);

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.name, self.1.line)
    }
}

/// The puzzles of several sources, in order.
pub struct Puzzles<'a> {
    sources: &'a [Source],
    options: ReadOptions,
    current: Option<(&'a Source, Reader<'static>)>,
    /// Whether the current source is all there, unlike a pipe.
    is_complete: bool,
    bytes_read: ProgressBar,
}

impl<'a> Puzzles<'a> {
    pub fn new(sources: &'a [Source], options: ReadOptions) -> Self {
        Self {
            sources,
            options,
            current: None,
            is_complete: false,
            bytes_read: ProgressBar::hidden(),
        }
    }

    pub fn reporting_to(self, bar: &ProgressBar) -> Self {
        if let Some(length) = self.sources.iter().map(Source::length).sum() {
            bar.set_length(length);
        }
        Self { bytes_read: bar.clone(), ..self }
    }
}

impl<'a> Iterator for Puzzles<'a> {
    type Item = Item<'a>;

    #[inline]
    fn next(&mut self) -> Option<Item<'a>> {
        loop {
            if let Some((source, reader)) = &mut self.current
                && let Some(record) = reader.next()
            {
                let unreadable = |error: ReadError| {
                    Box::new(Unreadable {
                        error: source.locate(&error),
                        is_record: error.is_recoverable(),
                    })
                };
                return Some(Item { source, record: record.map_err(unreadable) });
            }
            self.current = None;
            let source = self.sources.split_off_first()?;
            self.is_complete = source.length().is_some();
            match source.open() {
                Ok(input) => {
                    self.current =
                        Some((source, Reader::new(self.bytes_read.wrap_read(input), self.options)))
                }
                Err(error) => {
                    return Some(Item {
                        source,
                        record: Err(Box::new(Unreadable { error, is_record: false })),
                    });
                }
            }
        }
    }
}

impl<'a> Supply for Puzzles<'a> {
    /// Only 9x9 puzzles gain from a batch, and a batch never waits for input.
    #[inline]
    fn can_extend(&mut self, last: &Item<'a>) -> bool {
        let is_classic =
            last.record.as_ref().is_ok_and(|record| record.grid.shape() == Shape::CLASSIC);
        is_classic
            && (self.is_complete && self.sources.is_empty()
                || self.current.as_mut().is_some_and(|(_, reader)| reader.is_ready()))
    }

    fn extend_in_bulk(&mut self, batch: &mut Vec<Item<'a>>, most: usize) {
        if let Some((source, reader)) = &mut self.current {
            for record in reader.bare_lines().take(most) {
                batch.push(Item { source, record: Ok(record) });
            }
        }
    }
}
