//! A variant's rules, named or general: taking them in, and stating them.

use itertools::Itertools;

use crate::general::General;
use crate::rule::Rule;
use crate::writer::Writer;
use crate::{EncodeError, Puzzle, rules};

/// The rules whose meaning depends on the puzzle's list of rules, or changes that of others.
const NOT_IN_EITHER: [&str; 6] =
    ["regions", "minimum", "maximum", "non-consecutive", "negative-ratio", "negative-xv"];
const DEEPEST_EITHER: usize = 16;

/// A rule that fits its puzzle.
enum Understood {
    Named(Rule),
    General(General),
    /// All the rules of at least one part hold.
    Either(Vec<Vec<Understood>>),
}

impl Understood {
    fn new(rule: Rule, puzzle: &Puzzle) -> Option<Self> {
        match (&*rule.name, &rule.text) {
            ("either;", Some(text)) => {
                let mut lines = text.split(';').map(str::trim);
                Self::either(&mut lines, 1, puzzle).filter(|_| lines.next().is_none())
            }
            (name, Some(text)) => General::new(name, text, puzzle).map(Self::General),
            (_, None) => rules::fits(&rule, puzzle).then_some(Self::Named(rule)),
        }
    }

    /// Takes the lines of an `either` up to its `end`.
    fn either(
        lines: &mut dyn Iterator<Item = &str>,
        depth: usize,
        puzzle: &Puzzle,
    ) -> Option<Self> {
        let mut parts: Vec<Vec<Self>> = vec![Vec::new()];
        loop {
            match lines.next()? {
                "end" => return Some(Self::Either(parts)),
                "or" => parts.push(Vec::new()),
                "either" if depth < DEEPEST_EITHER => {
                    parts.last_mut()?.push(Self::either(lines, depth + 1, puzzle)?)
                }
                line => {
                    let rule = Rule::parse(line)
                        .ok()
                        .filter(|rule| !NOT_IN_EITHER.contains(&&*rule.name))?;
                    parts.last_mut()?.push(Self::new(rule, puzzle)?)
                }
            }
        }
    }

    fn encode(&self, writer: &mut Writer<'_, '_>) {
        match self {
            _ if !writer.goes_on() => {}
            Self::Named(rule) => rules::encode(rule, writer),
            Self::General(general) => general.encode(writer),
            Self::Either(parts) => {
                let holds = |part: &Vec<Self>| {
                    writer.truth_of(|writer| part.iter().for_each(|rule| rule.encode(writer)))
                };
                let truths = parts.iter().map(holds).collect_vec();
                writer.clause(truths);
            }
        }
    }
}

impl Puzzle {
    /// Adds a variant's rule, written as in satoku's `rules` format: its name in lower case, its
    /// numbers and its cells. `regions` takes a number for each cell, with 0 for no region.
    ///
    /// A general rule must be in the canonical form that satoku writes into DIMACS comments, where each
    /// operator has parentheses of its own.
    ///
    /// ```
    /// let mut puzzle = satoku_encodings::Puzzle::new(2, 2, &[0; 16])?;
    /// puzzle.add_rule("cage 7 r1c1 r1c2")?;
    /// puzzle.add_rule("either; odd r4c4; or; require ((r2c1 * r2c2) < 5); end")?;
    /// assert!(puzzle.add_rule("cage 7 r1c4 r1c5").is_err());
    /// # Ok::<(), satoku_encodings::EncodeError>(())
    /// ```
    pub fn add_rule(&mut self, text: &str) -> Result<(), EncodeError> {
        let rule = Rule::parse(text)?;
        Understood::new(rule.clone(), self).ok_or_else(|| EncodeError::rule(&rule.name))?;
        self.keep_rule(rule);
        Ok(())
    }
}

/// States all of the puzzle's rules.
pub(crate) fn encode(writer: &mut Writer<'_, '_>) {
    let puzzle = writer.puzzle;
    for rule in puzzle.stated_rules() {
        if !writer.goes_on() {
            return;
        }
        Understood::new(rule.clone(), puzzle)
            .expect("a puzzle checks each rule that it takes")
            .encode(writer);
    }
}
