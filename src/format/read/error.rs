//! Errors that show their place.

use std::fmt;

use super::cause::Cause;

/// How many characters are shown on each side of the caret.
const CONTEXT: usize = 48;

/// Why some input is not a puzzle.
///
/// It prints as `LINE:COLUMN: cause`. The alternate form, `{:#}`, adds the line with a caret.
/// Neither holds control characters from the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    place: Place,
    cause: Cause,
    /// The line above the record, if it was taken for a title and may be a missing row.
    title: Option<usize>,
    excerpt: Option<String>,
    is_recoverable: bool,
}

/// A line and a column, in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub(super) fn error(self, cause: Cause) -> ReadError {
        let details =
            Details { place: self, cause, title: None, excerpt: None, is_recoverable: false };
        ReadError(Box::new(details))
    }

    /// The place that lies this many characters further on.
    pub fn after(self, characters: usize) -> Self {
        Self { column: self.column + characters, ..self }
    }
}

impl ReadError {
    /// That something else than `what` stands at a line and a column.
    pub(crate) fn expected((line, column): (usize, usize), what: &'static str) -> Self {
        Place { line, column }.error(Cause::Expected(what))
    }

    pub(crate) fn unexpected(
        (line, column): (usize, usize),
        expected: String,
        found: String,
    ) -> Self {
        Place { line, column }.error(Cause::Unexpected { expected, found })
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.place.line
    }

    /// The column, in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.place.column
    }

    /// Whether only this record is lost, as in a file of one-line puzzles, and reading goes on.
    pub fn is_recoverable(&self) -> bool {
        self.0.is_recoverable
    }

    pub(super) fn recoverable(mut self) -> Self {
        self.0.is_recoverable = true;
        self
    }

    pub(super) fn why(&self) -> &Cause {
        &self.0.cause
    }

    pub(super) fn below_title(mut self, title: usize) -> Self {
        self.0.title = Some(title);
        self
    }

    /// Attaches the text of the error's line.
    pub(super) fn showing(mut self, text: &str) -> Self {
        let before = self.column() - 1;
        let skipped = before.saturating_sub(CONTEXT);
        let shown: String = text.chars().skip(skipped).take(2 * CONTEXT).map(printable).collect();
        let ellipsis = if skipped > 0 { "…" } else { "" };
        let indent = " ".repeat(before - skipped + ellipsis.chars().count());
        self.0.excerpt = Some(format!("    {ellipsis}{}\n    {indent}^", shown.trim_end()));
        self
    }
}

pub(super) fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        // Direction overrides are not control characters, but can disguise a terminal's line too.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause: String = self.0.cause.to_string().chars().map(printable).collect();
        write!(f, "{}:{}: {cause}", self.line(), self.column())?;
        if let Some(title) = self.0.title {
            write!(f, "; line {title} was taken for a title")?;
        }
        match &self.0.excerpt {
            Some(excerpt) if f.alternate() => write!(f, "\n{excerpt}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for ReadError {}
