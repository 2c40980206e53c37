//! One line of the input.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::kind::{self, Kind};
use crate::format::read::error::Place;
use crate::grid::{Rule, RuleKind, unquoted_bytes};

/// Cheap to clone, as every family looks at the same lines.
#[derive(Clone, Debug)]
pub struct Line(Arc<LineData>);

#[derive(Debug)]
pub struct LineData {
    pub number: usize,
    /// With plain characters in place of typographic ones.
    pub text: String,
    /// The bytes as they came, if they are not those of `text`.
    raw: Option<Vec<u8>>,
    /// Those bytes as text, if that is not `text`.
    original: Option<String>,
    pub ending: &'static str,
    /// Where a comment starts, or else the length.
    content_end: usize,
    kind: OnceLock<Kind>,
}

impl Deref for Line {
    type Target = LineData;

    fn deref(&self) -> &LineData {
        &self.0
    }
}

impl Line {
    pub fn new(number: usize, bytes: Vec<u8>, ending: &'static str) -> Self {
        // With no early end, the compiler vectorises this.
        let is_usual = |byte: u8| matches!(byte, b' '..=b'_' | b'a'..=b'~' | b'\t');
        let is_plain = bytes.iter().fold(true, |all, &byte| all & is_usual(byte))
            && !bytes.trim_ascii_start().starts_with(b">");
        let (text, raw, original) = match is_plain {
            true => (String::from_utf8(bytes).expect("it is ASCII"), None, None),
            false => {
                let original = without_colours(&decoded(&bytes));
                (unquoted(plain_text(without_fence(&original))), Some(bytes), Some(original))
            }
        };
        let content_end = comment_start(&text).unwrap_or(text.len());
        Self(Arc::new(LineData {
            number,
            text,
            raw,
            original,
            ending,
            content_end,
            kind: OnceLock::new(),
        }))
    }

    pub fn renumbered(&self, number: usize) -> Self {
        Self::new(number, self.raw().into(), self.ending)
    }

    pub fn raw(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The text with its own characters, as a quoted string needs them.
    pub fn original(&self) -> &str {
        self.original.as_deref().unwrap_or(&self.text)
    }

    /// The text without its comment.
    pub fn content(&self) -> &str {
        &self.text[..self.content_end]
    }

    /// Its comment with the sign that starts it, or nothing.
    pub fn comment(&self) -> &str {
        &self.text[self.content_end..]
    }

    pub fn kind(&self) -> Kind {
        *self.kind.get_or_init(|| kind::of(&self.text, self.content()))
    }

    /// Whether it has nothing but spaces and a comment. A tab may end an empty cell.
    pub fn is_empty(&self) -> bool {
        self.content().bytes().all(|byte| byte == b' ')
    }

    /// Where a slice of this line's text starts.
    pub fn place_of(&self, part: &str) -> Place {
        Columns::new(self).place_of(part)
    }

    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn start(&self) -> Place {
        self.place_of(self.text.trim_start_matches(' '))
    }

    pub fn end(&self) -> Place {
        Place { line: self.number, column: self.content().trim_end().chars().count() + 1 }
    }
}

/// Finds the places of slices from left to right, in one pass over the line.
pub struct Columns<'a> {
    line: &'a Line,
    offset: usize,
    column: usize,
}

impl<'a> Columns<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, offset: 0, column: 1 }
    }

    pub fn place_of(&mut self, part: &str) -> Place {
        let offset = self.line.offset_of(part);
        self.column += self.line.text[self.offset..offset].chars().count();
        self.offset = offset;
        Place { line: self.line.number, column: self.column }
    }
}

/// `#` and `//` start a comment after a space, and `%` at the start of a line. In a rule of one's own, `//`
/// is a division, and neither sign counts within quotes.
fn comment_start(text: &str) -> Option<usize> {
    let starts_comment = |&at: &usize| {
        let (before, rest) = text.split_at(at);
        (rest.starts_with('#') || rest.starts_with("//"))
            && before.chars().last().is_none_or(char::is_whitespace)
    };
    let mut signs = memchr::memchr2_iter(b'#', b'/', text.as_bytes());
    let start =
        text.trim_start().starts_with('%').then_some(0).or_else(|| signs.find(starts_comment))?;
    let may_divide = match Rule::own_kind(text) {
        Some(kind) => matches!(kind, RuleKind::Require | RuleKind::Everywhere | RuleKind::Either),
        None if text.trim_start().starts_with("end as") => false,
        None => return Some(start),
    };
    let signs =
        unquoted_bytes(text).filter(|&(_, sign)| sign == b'#' || (sign == b'/' && !may_divide));
    signs.map(|(at, _)| at).find(starts_comment)
}

/// Text that is not UTF-8 is taken to be Windows-1252, as old editors and spreadsheets write it.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

/// Drops a terminal's colour codes. Any other escape code stays, and is an error among cells.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain: String = parts.next().unwrap_or_default().into();
    for part in parts {
        match part
            .trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain += rest,
            None => plain.extend(["\x1b[", part]),
        }
    }
    plain
}

/// Puts spaces in place of the `>` signs with which a forum or an e-mail quotes a line.
fn unquoted(text: String) -> String {
    let rest = text.trim_start_matches(['>', ' ']);
    // A killer on one line may start with a pointer to the right.
    let is_pointers = !text.contains(' ') && rest.contains(['<', '^']);
    if is_pointers { text } else { " ".repeat(text.len() - rest.len()) + rest }
}

/// A Markdown fence may name a language.
fn without_fence(text: &str) -> &str {
    let language = text.trim().strip_prefix("```").filter(|name| name.len() < 16);
    if language.is_some_and(|name| {
        name.trim().chars().all(char::is_alphanumeric) && !name.starts_with(char::is_numeric)
    }) {
        ""
    } else {
        text
    }
}

pub fn plain_text(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

/// The ASCII character that a typographic one stands for.
fn plain(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '·' | '•' | '∙' | '□' | '☐' => Some('.'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '`' => Some(' '),
        _ if character != '\t' && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}
