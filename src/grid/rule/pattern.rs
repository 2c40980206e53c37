//! A regular expression over the values of a line.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

use itertools::Itertools;
use regex_lite::{Regex, RegexBuilder};
use regex_syntax::hir::{self, Hir, HirKind, Look};

use super::RuleError;
use crate::grid::{SYMBOLS, ValueSet};

/// The most symbols and classes in a pattern, once its counted repetitions are written out.
const MOST_STATES: usize = 200;
/// The most choices, sequences and repetitions that may lie within each other.
const DEEPEST: usize = 24;
/// What the libraries allow, so that the canonical form of any pattern is within it.
const NESTING: u32 = 150;
const SIGNS: &str = "()[]{}|.*+?^$-,:\\ ";

pub(crate) struct Pattern {
    pub root: Piece,
    /// The same pattern as another library reads it. That is the plain check. It is a closure since a
    /// `Regex` has a cache, which would make lints object to a grid as the key of a map.
    plain: Box<dyn Fn(&str) -> bool + Send + Sync + UnwindSafe + RefUnwindSafe>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    /// One cell, with one of these values.
    Values(ValueSet),
    /// Each of these in turn. With none, it matches no cells.
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
    /// This, any number of times.
    Repeated(Box<Piece>),
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self, RuleError> {
        if let Some(byte) =
            text.find(|sign: char| !sign.is_ascii_alphanumeric() && !SIGNS.contains(sign))
        {
            return Err(RuleError::expected(
                "a value, or a sign of a regular expression",
                &text[byte..],
                text,
            ));
        }
        let mut parser = regex_syntax::ParserBuilder::new();
        parser
            .unicode(false)
            .utf8(false)
            .case_insensitive(true)
            .ignore_whitespace(true)
            .nest_limit(NESTING);
        let whole = parser.build().parse(text).map_err(|error| match error {
            regex_syntax::Error::Parse(it) => {
                RuleError::at(it.span().start.offset, format!("in this pattern: {}", it.kind()))
            }
            regex_syntax::Error::Translate(it) => {
                RuleError::at(it.span().start.offset, format!("in this pattern: {}", it.kind()))
            }
            other => RuleError::at(0, other.to_string()),
        })?;
        // A pattern always matches from end to end, so `^` and `$` there add nothing.
        let mut items = match whole.kind() {
            HirKind::Concat(items) => &items[..],
            _ => std::slice::from_ref(&whole),
        };
        items = items.strip_prefix(&[Hir::look(Look::Start)]).unwrap_or(items);
        items = items.strip_suffix(&[Hir::look(Look::End)]).unwrap_or(items);
        let root =
            sequence(items.iter().map(Piece::of)).map_err(|cause| RuleError::at(0, cause))?;
        if root.depth() > DEEPEST {
            return Err(RuleError::at(
                0,
                format!(
                    "a pattern has at most {DEEPEST} choices, sequences and repetitions within each other"
                ),
            ));
        }
        let plain = whole_line(text)
            .map_err(|error| RuleError::at(0, format!("in this pattern: {error}")))?;
        Ok(Self { root, plain: Box::new(move |line| plain.is_match(line)) })
    }

    pub(in crate::grid) fn matches(&self, values: impl Iterator<Item = u8>) -> bool {
        (self.plain)(&values.map(symbol).collect::<String>())
    }

    /// Whether some line of this length has the pattern's form, whatever its values.
    pub(super) fn suits_length(&self, length: usize) -> bool {
        whole_line(&self.root.written(&|_| ".".into()))
            .is_ok_and(|it| it.is_match(&"1".repeat(length)))
    }
}

fn whole_line(pattern: &str) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(&format!("^(?:{pattern})$"))
        .case_insensitive(true)
        .ignore_whitespace(true)
        .nest_limit(NESTING)
        .build()
}

pub(super) fn symbol(value: u8) -> char {
    SYMBOLS[usize::from(value)].into()
}

/// The value of a symbol from `1-9A-W`, in either case.
pub(super) fn value_of(symbol: u8) -> Option<u8> {
    SYMBOLS
        .iter()
        .position(|&known| known == symbol.to_ascii_uppercase())
        .filter(|&value| value > 0)
        .map(|value| value as u8)
}

/// Gathers some pieces, and stops as soon as they are too many.
fn bounded(pieces: impl Iterator<Item = Result<Piece, String>>) -> Result<Vec<Piece>, String> {
    let mut states: usize = 0;
    let mut counted = |piece: Piece| {
        states += piece.classes().len();
        let too_many = || {
            format!(
                "a pattern has at most {MOST_STATES} symbols and classes, with its repetitions written out"
            )
        };
        (states <= MOST_STATES).then_some(piece).ok_or_else(too_many)
    };
    pieces.map(|piece| counted(piece?)).collect()
}

fn sequence(pieces: impl Iterator<Item = Result<Piece, String>>) -> Result<Piece, String> {
    let mut pieces = bounded(pieces)?;
    pieces.retain(|piece| *piece != Piece::NOTHING);
    Ok(pieces.into_iter().exactly_one().unwrap_or_else(|all| Piece::Sequence(all.collect())))
}

impl Piece {
    const NOTHING: Self = Self::Sequence(Vec::new());

    fn of(hir: &Hir) -> Result<Self, String> {
        let class = |symbols: &mut dyn Iterator<Item = u8>| {
            let values: ValueSet = symbols.filter_map(value_of).collect();
            let none = || {
                "expected the symbols of values in this pattern: 1 to 9, and then A to W"
                    .to_string()
            };
            (!values.is_empty()).then_some(Self::Values(values)).ok_or_else(none)
        };
        match hir.kind() {
            HirKind::Empty => Ok(Self::NOTHING),
            HirKind::Literal(hir::Literal(bytes)) => {
                sequence(bytes.iter().map(|&byte| class(&mut [byte].into_iter())))
            }
            HirKind::Class(hir::Class::Bytes(ranges)) => {
                class(&mut ranges.iter().flat_map(|it| it.start()..=it.end()))
            }
            HirKind::Class(hir::Class::Unicode(ranges)) => class(&mut (0..128).filter(|&byte| {
                ranges.iter().any(|it| (it.start()..=it.end()).contains(&char::from(byte)))
            })),
            HirKind::Capture(group) => Self::of(&group.sub),
            HirKind::Concat(items) => sequence(items.iter().map(Self::of)),
            HirKind::Alternation(items) => Ok(Self::choice(bounded(items.iter().map(Self::of))?)),
            HirKind::Look(_) => {
                Err("`^` and `$` may stand only at the ends of a pattern, and no other anchor"
                    .into())
            }
            HirKind::Repetition(repetition) => match Self::of(&repetition.sub)? {
                once if once == Self::NOTHING => Ok(once),
                once => {
                    let further = match repetition.max {
                        Some(most) => {
                            (Self::choice(vec![once.clone(), Self::NOTHING]), most - repetition.min)
                        }
                        None => (Self::Repeated(Box::new(once.clone())), 1),
                    };
                    let runs = [(once, repetition.min), further].into_iter();
                    sequence(
                        runs.flat_map(|(piece, times)| {
                            std::iter::repeat_n(Ok(piece), times as usize)
                        }),
                    )
                }
            },
        }
    }

    fn choice(options: Vec<Self>) -> Self {
        options.into_iter().unique().exactly_one().unwrap_or_else(|all| Self::Choice(all.collect()))
    }

    /// The values of each of its symbols and classes, from left to right.
    pub fn classes(&self) -> Vec<ValueSet> {
        match self {
            Self::Values(values) => vec![*values],
            Self::Sequence(pieces) | Self::Choice(pieces) => {
                pieces.iter().flat_map(Self::classes).collect()
            }
            Self::Repeated(piece) => piece.classes(),
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::Values(_) => 0,
            Self::Sequence(pieces) | Self::Choice(pieces) => {
                1 + pieces.iter().map(Self::depth).max().unwrap_or(0)
            }
            Self::Repeated(piece) => 1 + piece.depth(),
        }
    }

    fn written(&self, class: &dyn Fn(ValueSet) -> String) -> String {
        match self {
            Self::Values(values) => class(*values),
            Self::Sequence(pieces) => {
                format!("({})", pieces.iter().map(|it| it.written(class)).join(""))
            }
            Self::Choice(pieces) => {
                format!("({})", pieces.iter().map(|it| it.written(class)).join("|"))
            }
            Self::Repeated(piece) => format!("({})*", piece.written(class)),
        }
    }
}

/// The canonical form, in which the encoder gets it: classes that list their values, and groups.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.root.written(&|values| format!("[{}]", values.iter().map(symbol).join(""))),
        )
    }
}
