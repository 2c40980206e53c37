//! Patterns and automata, read along a line from its start.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::str::Chars;

use itertools::Itertools;

use crate::Literal;
use crate::clauses::{FALSE, TRUE};
use crate::writer::Writer;

const DEEPEST: usize = 80;

/// The value of a symbol from `1-9A-W`.
fn value(symbol: char) -> Option<i32> {
    symbol.to_digit(33).filter(|&value| value > 0).map(|value| value as i32)
}

fn holds_one_of(cell: usize, values: &[i32], writer: &mut Writer<'_, '_>) -> Literal {
    match (1..=writer.side).all(|value| values.contains(&value)) {
        true => TRUE,
        false => writer.or(values.iter().map(|&value| writer.is(cell, value)).collect_vec()),
    }
}

/// A regular expression in canonical form: classes such as `[123]`, groups, `|` and `*`.
///
/// Each class carries a mark, which says that the cells so far can be matched in a way that ends with that
/// class. Reading a cell moves the marks on (Fischer, Huch and Wilke, "A Play on Regular Expressions", 2010).
#[derive(Clone)]
pub(crate) enum Pattern {
    Class { values: Vec<i32>, mark: Literal },
    Row(Vec<Pattern>),
    Alternatives(Vec<Pattern>),
    Star(Box<Pattern>),
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut signs = text.chars().peekable();
        Self::alternatives(&mut signs, 0).filter(|_| signs.next().is_none())
    }

    fn alternatives(signs: &mut Peekable<Chars<'_>>, depth: usize) -> Option<Self> {
        let mut rows: Vec<Vec<Self>> = vec![Vec::new()];
        while let Some(sign) = signs.next_if(|&sign| sign != ')') {
            let item = match sign {
                '|' => {
                    rows.push(Vec::new());
                    continue;
                }
                '[' => Self::Class {
                    values: signs.take_while(|&it| it != ']').map(value).collect::<Option<_>>()?,
                    mark: FALSE,
                },
                '(' if depth < DEEPEST => {
                    Self::alternatives(signs, depth + 1).filter(|_| signs.next() == Some(')'))?
                }
                _ => return None,
            };
            rows.last_mut()?.push(if signs.next_if_eq(&'*').is_some() {
                Self::Star(Box::new(item))
            } else {
                item
            });
        }
        Some(Self::Alternatives(rows.into_iter().map(Self::Row).collect()))
    }

    /// The literal which says that a line of one cell or more matches.
    pub(super) fn matches(&self, line: &[usize], writer: &mut Writer<'_, '_>) -> Literal {
        let mut marked = self.clone();
        for (nth, &cell) in line.iter().enumerate() {
            marked.read(if nth == 0 { TRUE } else { FALSE }, cell, writer);
        }
        marked.has_ended(writer)
    }

    fn matches_no_cells(&self) -> bool {
        match self {
            Self::Class { .. } => false,
            Self::Row(all) => all.iter().all(Self::matches_no_cells),
            Self::Alternatives(all) => all.iter().any(Self::matches_no_cells),
            Self::Star(_) => true,
        }
    }

    /// The literal which says that a match of this part has ended with the last cell that was read.
    fn has_ended(&self, writer: &mut Writer<'_, '_>) -> Literal {
        let last: Vec<&Self> = match self {
            Self::Class { mark, .. } => return *mark,
            Self::Row(all) => {
                all.iter().rev().take_while_inclusive(|it| it.matches_no_cells()).collect()
            }
            Self::Alternatives(all) => all.iter().collect(),
            Self::Star(inner) => vec![inner],
        };
        let ends = last.into_iter().map(|it| it.has_ended(writer)).collect_vec();
        writer.or(ends)
    }

    /// `starts` says that a match of this part can start with the cell.
    fn read(&mut self, mut starts: Literal, cell: usize, writer: &mut Writer<'_, '_>) {
        match self {
            Self::Class { values, mark } => {
                let fits = if starts == FALSE { FALSE } else { holds_one_of(cell, values, writer) };
                *mark = writer.and([starts, fits]);
            }
            Self::Alternatives(all) => {
                all.iter_mut().for_each(|each| each.read(starts, cell, writer))
            }
            Self::Star(inner) => {
                let has_ended = inner.has_ended(writer);
                inner.read(writer.or([starts, has_ended]), cell, writer);
            }
            Self::Row(all) => {
                for each in all {
                    let has_ended = each.has_ended(writer);
                    each.read(starts, cell, writer);
                    starts = writer
                        .or([has_ended, if each.matches_no_cells() { starts } else { FALSE }]);
                }
            }
        }
    }
}

/// An automaton such as `0 1234 1, 1 56789 0, accept 0`. It starts in state 0.
pub(crate) struct Automaton {
    /// For each state and some values: the states from which those values lead there.
    sources: BTreeMap<(u32, Vec<i32>), Vec<u32>>,
    accepted: Vec<u32>,
}

impl Automaton {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (transitions, accepted) = text.rsplit_once("accept")?;
        let mut sources: BTreeMap<(u32, Vec<i32>), Vec<u32>> = BTreeMap::new();
        for transition in transitions.trim_end().split_terminator(',') {
            let (from, values, to) = transition.split_whitespace().collect_tuple()?;
            let values = values.chars().map(value).collect::<Option<_>>()?;
            sources.entry((to.parse().ok()?, values)).or_default().push(from.parse().ok()?);
        }
        Some(Self {
            sources,
            accepted: accepted.split_whitespace().map(str::parse).try_collect().ok()?,
        })
    }

    /// The literal which says that it accepts a line.
    pub(super) fn accepts(&self, line: &[usize], writer: &mut Writer<'_, '_>) -> Literal {
        // For each state: the literal which says that the cells so far lead there.
        let mut reached = BTreeMap::from([(0, TRUE)]);
        for &cell in line {
            let mut ways: BTreeMap<u32, Vec<Literal>> = BTreeMap::new();
            for ((to, values), sources) in &self.sources {
                let was_there =
                    writer.or(sources.iter().filter_map(|from| reached.get(from).copied()));
                if was_there != FALSE {
                    let fits = holds_one_of(cell, values, writer);
                    ways.entry(*to).or_default().push(writer.and([was_there, fits]));
                }
            }
            reached = ways.into_iter().map(|(state, ways)| (state, writer.or(ways))).collect();
        }
        writer.or(self.accepted.iter().filter_map(|state| reached.get(state).copied()))
    }
}
