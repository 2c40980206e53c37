//! Nested lists, as JSON, Python, NumPy and C write them.
//!
//! A grid is a list of N rows, a flat list of N*N cells, or a string of them. Names, keys and
//! other values around it are passed over, as is a grid whose key says that it is the solution.

use super::entry::{Entry, Glyph, not_a_cell};
use super::error::{Place, ReadError};
use super::lines::{Line, Lines};
use super::one_line::{self, Wanted};
use super::row::Columns;
use super::{Draft, kind, wrong_width};
use crate::format::Format;
use crate::grid::{MAX_SIDE, Shape};

const MAX_DEPTH: usize = 32;
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Whether a list starts on this line. `[Puzzle]` and `Puzzle (hard)` are titles.
pub(super) fn starts_in(line: &Line) -> bool {
    let content = line.content().trim();
    let Some(at) = content.find(OPENERS) else { return false };
    let (before, list) = content.split_at(at);
    let inside =
        list.trim_start_matches(|character: char| OPENERS.contains(&character) || character == ' ');
    let first_word = inside
        .split(|character: char| !character.is_ascii_alphanumeric() && !"-._".contains(character))
        .next();
    let is_list = inside.is_empty()
        || inside.starts_with(['"', '\''])
        || first_word.and_then(Glyph::of_word).is_some();
    let is_code = before.is_empty()
        || before.contains('=')
        || before.ends_with("array")
        || content.contains("= {")
        || content.contains("[[");
    is_code
        && is_list
        && !(content.ends_with(']') && !content.contains([',', ' ']) && !content.contains("[["))
}

/// A list or an object that is open.
struct Frame {
    opener: char,
    place: Place,
    /// Set once a `:` shows that this is an object, or for the arguments of a call.
    has_keys: bool,
    is_skipped: bool,
    cells: Vec<Result<Entry, ReadError>>,
    rows: Vec<Vec<Entry>>,
}

/// The state between grids, which may end in the middle of a line.
pub(super) struct Nested {
    /// The first frame is the file itself, whose lines may be bare rows.
    frames: Vec<Frame>,
    /// How much of the current line has been read, in bytes and as a column.
    cursor: (usize, usize),
    last_word: String,
    skips_next_value: bool,
}

impl Nested {
    pub fn new(start: Place) -> Self {
        let file = Frame {
            opener: ' ',
            place: start,
            has_keys: false,
            is_skipped: false,
            cells: Vec::new(),
            rows: Vec::new(),
        };
        Self {
            frames: vec![file],
            cursor: (0, 1),
            last_word: String::new(),
            skips_next_value: false,
        }
    }

    /// The next grid, or `None` at the end of a line where nothing is open.
    pub fn next(
        &mut self,
        lines: &mut Lines<'_>,
        stated: Option<Shape>,
        wanted: Wanted,
    ) -> Result<Option<Draft>, ReadError> {
        while let Some(line) = lines.peek(0) {
            let mut columns = Columns::resuming(&line, self.cursor);
            while let Some(token) = next_token(&line.text[self.cursor.0..]) {
                let place = columns.place_of(token);
                self.cursor =
                    (line.offset_of(token) + token.len(), place.column + token.chars().count());
                if let Some(draft) = self.accept(token, place, stated, wanted)? {
                    return Ok(Some(draft));
                }
            }
            lines.advance(1);
            self.cursor = (0, 1);
            if self.frames.len() == 1 && self.frames[0].rows.is_empty() {
                return Ok(None);
            }
        }
        let open = self.frames.last().expect("the file's frame stays");
        Err(lines.end().error(format!(
            "the input is cut off: the list from line {} is not complete",
            open.place.line
        )))
    }

    /// Takes the current line if nothing is open and nothing is left on it.
    pub fn try_finish(&mut self, lines: &mut Lines<'_>) -> bool {
        let is_used_up = |line: Line| next_token(&line.text[self.cursor.0..]).is_none();
        let is_finished = self.frames.len() == 1 && lines.peek(0).is_some_and(is_used_up);
        lines.advance(usize::from(is_finished));
        is_finished
    }

    fn accept(
        &mut self,
        token: &str,
        place: Place,
        stated: Option<Shape>,
        wanted: Wanted,
    ) -> Result<Option<Draft>, ReadError> {
        let first = token.chars().next().expect("tokens are not empty");
        let depth = self.frames.len();
        let frame = self.frames.last_mut().expect("the file's frame stays");
        let is_skipped = frame.is_skipped || self.skips_next_value;
        match first {
            _ if OPENERS.contains(&first) && depth > MAX_DEPTH => {
                return Err(place.error(format!("lists are nested more than {MAX_DEPTH} deep")));
            }
            _ if OPENERS.contains(&first) => {
                // `array(` opens a call, whose name is no cell.
                let has_keys = first == '(' && frame.cells.pop_if(|name| name.is_err()).is_some();
                self.frames.push(Frame {
                    opener: first,
                    place,
                    has_keys,
                    is_skipped,
                    cells: Vec::new(),
                    rows: Vec::new(),
                });
                self.skips_next_value = false;
            }
            _ if CLOSERS.contains(&first) => return self.close(first, place, stated),
            ':' | '=' => {
                let unwanted =
                    if wanted == Wanted::Puzzle { ["sol", "answer"] } else { ["puzzle", "quiz"] };
                self.skips_next_value = unwanted.iter().any(|key| self.last_word.starts_with(key));
                frame.has_keys = depth > 1;
                frame.cells.clear();
            }
            ',' | ';' => self.skips_next_value = false,
            _ => {
                let text = token.trim_matches(['"', '\'']);
                let place =
                    Place { column: place.column + usize::from(text.len() < token.len()), ..place };
                self.last_word = text.chars().take(8).collect::<String>().to_lowercase();
                if text.len() < token.len() && !is_skipped {
                    let is_whole =
                        kind::looks_like_a_puzzle(text) && (text.len() >= 80 || text.contains('.'));
                    let characters = || one_line::characters_at(text, place);
                    if is_whole {
                        return one_line::draft(characters()?, stated, place).map(Some);
                    }
                    if let (4.., None, false, Ok(row)) = (
                        text.len(),
                        Glyph::of_word(text),
                        frame.has_keys || frame.opener == '{',
                        characters(),
                    ) {
                        frame.rows.extend((!text.chars().all(char::is_alphabetic)).then_some(row));
                        return Ok(None);
                    }
                }
                if frame.cells.len() <= MAX_SIDE * MAX_SIDE {
                    let glyph =
                        Glyph::of_word(text.trim()).ok_or_else(|| place.error(not_a_cell(text)));
                    frame.cells.push(glyph.map(|glyph| Entry { glyph, place }));
                }
            }
        }
        Ok(None)
    }

    fn close(
        &mut self,
        closer: char,
        place: Place,
        stated: Option<Shape>,
    ) -> Result<Option<Draft>, ReadError> {
        let expected =
            OPENERS[CLOSERS.iter().position(|&known| known == closer).expect("it is a closer")];
        let frame = self.frames.pop_if(|frame| frame.opener == expected);
        let frame = frame.ok_or_else(|| place.error(format!("this `{closer}` closes nothing")))?;
        self.skips_next_value = false;
        let is_in_file = self.frames.len() == 1;
        let parent = self.frames.last_mut().expect("the file's frame stays");
        if frame.is_skipped || frame.has_keys || (frame.rows.is_empty() && frame.cells.is_empty()) {
            return Ok(None);
        }
        if !frame.rows.is_empty() {
            return match frame.cells.into_iter().next() {
                Some(stray) => Err(stray?.place.error("expected a row, found a lone cell")),
                None => grid_of(frame.rows, place, stated).map(Some),
            };
        }
        let is_flat_grid =
            frame.cells.len() > MAX_SIDE || (parent.has_keys && frame.cells.len() == 16);
        let is_remark = parent.has_keys || (is_in_file && frame.cells.len() == 1);
        if is_remark && !is_flat_grid {
            return Ok(None);
        }
        let entries: Vec<Entry> = frame.cells.into_iter().collect::<Result<_, _>>()?;
        if is_flat_grid {
            return Ok(Some(Draft {
                format: Format::Array,
                ..one_line::draft(entries, stated, place)?
            }));
        }
        let side = stated.map_or(parent.rows.first().unwrap_or(&entries).len(), Shape::side);
        if entries.len() != side {
            return Err(wrong_width(&entries, side, place));
        }
        parent.rows.push(entries);
        if parent.rows.len() > side || (is_in_file && parent.rows.len() == side) {
            return grid_of(std::mem::take(&mut parent.rows), place, stated).map(Some);
        }
        Ok(None)
    }
}

fn grid_of(rows: Vec<Vec<Entry>>, end: Place, stated: Option<Shape>) -> Result<Draft, ReadError> {
    let side = stated.map_or(rows[0].len(), Shape::side);
    if let Some(row) = rows.iter().find(|row| row.len() != side) {
        return Err(wrong_width(row, side, row[row.len() - 1].place));
    }
    if rows.len() != side {
        return Err(end.error(format!("expected {side} rows, found {}", rows.len())));
    }
    let shape = stated
        .map_or_else(|| Shape::squarest(side), Ok)
        .map_err(|error| end.error(error.to_string()))?;
    Ok(Draft::new(rows.concat(), shape, Format::Array))
}

/// The next bracket, sign, quoted string or bare word. A comment ends the line.
fn next_token(text: &str) -> Option<&str> {
    let is_sign = |character: char| {
        OPENERS.contains(&character) || CLOSERS.contains(&character) || ",;:=".contains(character)
    };
    let text = text.trim_start();
    let length = match text.chars().next()? {
        '#' => return None,
        '/' if text.starts_with("//") => return None,
        quote @ ('"' | '\'') => {
            let mut is_escaped = false;
            let closes = |character: char| {
                let closes = character == quote && !is_escaped;
                is_escaped = character == '\\' && !is_escaped;
                closes
            };
            text[1..].find(closes).map_or(text.len(), |at| at + 2)
        }
        sign if is_sign(sign) => 1,
        _ => text
            .find(|character: char| character.is_whitespace() || is_sign(character))
            .unwrap_or(text.len()),
    };
    Some(&text[..length])
}
