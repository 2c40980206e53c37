//! A puzzle's title and author.

/// A longer line of prose is a description, and no title.
const LONGEST: usize = 200;

/// What a puzzle is called, and who set it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Credits {
    /// Its title.
    pub title: Option<String>,
    /// Its setter.
    pub author: Option<String>,
}

impl Credits {
    /// Takes in a line of the prose above a grid. The first that names no author is the title.
    pub(super) fn read(&mut self, line: &str) {
        let line = line.trim();
        let after = |stem: &str| {
            let (start, rest) = line.split_at_checked(stem.len())?;
            start.eq_ignore_ascii_case(stem).then(|| rest.trim_start())
        };
        let (credit, text) = match after("by ").or(after("author:")) {
            Some(author) => (&mut self.author, author),
            None => (&mut self.title, after("title:").unwrap_or(line)),
        };
        if credit.is_none() && (1..=LONGEST).contains(&text.len()) {
            *credit = Some(text.into());
        }
    }
}
