//! Lists as source code and consoles have them: Python, NumPy, R, C, MATLAB and MiniZinc.
//!
//! One forgiving grammar serves them all. Commas may be missing, `;` and `|` end a row, and `:`,
//! `=` and `<-` give a name.

use super::cursor::Cursor;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::families::node::{MAX_DEPTH, Node, Value};
use crate::format::read::text::{Lines, plain_text};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
/// A value that is longer than this is a collection, and is not held whole.
pub(super) const MAX_VALUE_BYTES: usize = 256 << 10;

pub(super) enum Token {
    /// An opening bracket, and the name of the function that it calls, if any.
    Open(char, Option<String>),
    Close(char),
    Names,
    Comma,
    RowEnd,
    LineEnd,
    Scalar(Value),
}

/// Why no value could be read.
pub(super) enum Stop {
    TooLong,
    Error(ReadError),
}

/// The next token and its place, or `None` at the end of the input.
pub(super) fn token(
    lines: &mut Lines<'_>,
    cursor: &mut Cursor,
) -> Result<Option<(Token, Place)>, ReadError> {
    let Some(line) = lines.peek(cursor.ahead) else { return Ok(None) };
    let is_space = |sign: char| sign.is_whitespace() || "`\u{feff}\u{200b}\x1a".contains(sign);
    let whole = &line.original()[cursor.offset..];
    let rest = whole.trim_start_matches(is_space);
    cursor.pass(&whole[..whole.len() - rest.len()]);
    let place = cursor.place(&line);
    let is_comment = rest.starts_with(['#', '%']) || rest.starts_with("//");
    let Some(first) = rest.chars().next().filter(|_| !is_comment && !line.is_empty()) else {
        cursor.pass("\n");
        return Ok(Some((Token::LineEnd, place)));
    };
    let (token, length) = match first {
        _ if OPENERS.contains(&first) => (Token::Open(first, None), 1),
        _ if CLOSERS.contains(&first) => (Token::Close(first), 1),
        ':' | '=' => (Token::Names, 1),
        '<' if rest.starts_with("<-") => (Token::Names, 2),
        ',' => (Token::Comma, 1),
        ';' | '|' => (Token::RowEnd, 1),
        _ => match QUOTES.iter().find(|(opening, _)| *opening == first) {
            Some(&(_, closing)) => {
                let (text, length) = quoted(rest, closing)
                    .ok_or_else(|| place.error(Cause::Unclosed("string", line.number)))?;
                cursor.pass(&rest[..length]);
                if rest[length..]
                    .starts_with(|next: char| next.is_alphanumeric() || ".\"".contains(next))
                {
                    return Err(cursor
                        .place(&line)
                        .error(Cause::Expected("a comma after the string")));
                }
                return Ok(Some((Token::Scalar(Value::Text(text)), place.after(1))));
            }
            None => {
                let ends = |sign: char| is_space(sign) || "[]{}(),;|:=".contains(sign);
                let length = rest.find(ends).unwrap_or(rest.len());
                let word = plain_text(&rest[..length]);
                match rest[length..].starts_with('(') {
                    true => (Token::Open('(', Some(word)), length + 1),
                    false => (Token::Scalar(Value::Word(word)), length),
                }
            }
        },
    };
    cursor.pass(&rest[..length]);
    Ok(Some((token, place)))
}

/// The string at the start of the text, and its length with its quotes.
fn quoted(text: &str, closing: char) -> Option<(String, usize)> {
    let mut characters = text.char_indices().skip(1);
    let mut string = String::new();
    loop {
        match characters.next()? {
            (at, character) if character == closing => {
                return Some((plain_text(&string), at + closing.len_utf8()));
            }
            (_, '\\') => string.push(
                characters.next().map(|(_, escaped)| if escaped == 'n' { ' ' } else { escaped })?,
            ),
            (_, character) => string.push(character),
        }
    }
}

/// Reads what follows an opening bracket, up to and with its closing one.
pub(super) struct Parser<'a, 'b> {
    pub lines: &'a mut Lines<'b>,
    pub cursor: Cursor,
    /// How far the cursor had travelled at the outermost bracket.
    pub start: usize,
}

impl Parser<'_, '_> {
    pub fn list(
        &mut self,
        opener: char,
        callee: Option<String>,
        place: Place,
        depth: usize,
    ) -> Result<Node, Stop> {
        let fail = |place: Place, cause: Cause| Err(Stop::Error(place.error(cause)));
        if depth >= MAX_DEPTH {
            return fail(place, Cause::TooDeep(MAX_DEPTH));
        }
        let (mut rows, mut items): (Vec<Node>, Vec<Node>) = (Vec::new(), Vec::new());
        let mut key: Option<String> = None;
        loop {
            if self.cursor.travelled - self.start > MAX_VALUE_BYTES {
                return Err(Stop::TooLong);
            }
            let Some((token, at)) = token(self.lines, &mut self.cursor).map_err(Stop::Error)?
            else {
                return fail(self.lines.end(), Cause::Unclosed("list", place.line));
            };
            match token {
                Token::Open(inner, callee) => {
                    items.push(Node { key: key.take(), ..self.list(inner, callee, at, depth + 1)? })
                }
                Token::Scalar(value) => {
                    items.push(Node { key: key.take(), ..Node::new(at, value) })
                }
                Token::Names => {
                    key = items
                        .pop_if(|name| name.scalar().is_some())
                        .and_then(|name| name.scalar().map(String::from))
                }
                Token::RowEnd => rows.extend(row_of(std::mem::take(&mut items))),
                Token::Comma | Token::LineEnd => {}
                Token::Close(closer) if closes(closer, opener) => break,
                Token::Close(closer) => return fail(at, Cause::StrayCloser(closer)),
            }
        }
        if !rows.is_empty() {
            rows.extend(row_of(items));
            items = rows;
        }
        Ok(Node::new(
            place,
            match callee {
                Some(name) => Value::Call(name, items),
                None => Value::List(items),
            },
        ))
    }
}

fn row_of(items: Vec<Node>) -> Option<Node> {
    Some(Node::new(items.first()?.place, Value::List(items)))
}

pub(super) fn closes(closer: char, opener: char) -> bool {
    OPENERS.into_iter().zip(CLOSERS).any(|pair| pair == (opener, closer))
}
