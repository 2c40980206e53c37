//! A program's output as a series of things that it says.

use std::io::Read;

use super::{prompt, wording};
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::record::{ReadOptions, Record, Request, Wanted};
use crate::format::read::scanner::{Scanned, Scanner};
use crate::format::read::text::{Kind, Line, Lines};
use crate::format::{Format, Symbols};

pub(super) enum Utterance {
    /// With the length of the prompt before its first row.
    Grid(Record, usize),
    /// `0`, or words to that effect.
    Denial,
    /// `unknown` or `invalid`.
    Surrender,
    /// Anything that is too little to be a damaged grid.
    Chatter(Line),
    Garbled(ReadError),
    /// The answers as a whole cannot be read.
    Failure(ReadError),
}

pub(super) struct Listener<'a> {
    pub scanner: Scanner<'a>,
    /// Whether the last line was a heading such as `Backtracks:`, under which a 0 is a figure.
    expects_a_figure: bool,
}

impl<'a> Listener<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let request = Request::new(ReadOptions::default(), Wanted::Solution);
        Self { scanner: Scanner::new(input, request), expects_a_figure: false }
    }

    /// What is said next, read in the light of a puzzle.
    pub fn next(&mut self, puzzle: Option<&Record>) -> Option<Utterance> {
        let expects_a_figure = std::mem::take(&mut self.expects_a_figure);
        if !self.scanner.is_within_document() {
            self.scanner.start_afresh();
        }
        let mut prompt: usize = 0;
        loop {
            let first =
                if self.scanner.is_within_document() { None } else { self.scanner.lines().peek(0) };
            if let Some(line) = &first
                && let Some(said) = verdict_in(line.content())
            {
                self.scanner.lines().advance(1);
                return Some(if expects_a_figure && line.text.trim() == "0" {
                    Utterance::Chatter(line.clone())
                } else {
                    said
                });
            }
            if let Some((line, puzzle)) = first.as_ref().zip(puzzle)
                && let Some(said) = self.too_small_to_detect(line, puzzle)
            {
                self.scanner.lines().advance(1);
                return Some(said);
            }
            if let Some(puzzle) = puzzle {
                prompt =
                    prompt.max(first.as_ref().map_or(0, |_| {
                        drop_prompts(self.scanner.lines(), puzzle.grid.shape().side())
                    }));
                self.expect(puzzle, first.as_ref());
            }
            let scanned = self.scanner.scan();
            if let Some(said) = self.scanner.take_field().and_then(|field| verdict_in(&field)) {
                return Some(said);
            }
            let side = puzzle.map_or(0, |puzzle| puzzle.grid.shape().side());
            let slight = first.filter(|line| puzzle.is_some_and(|puzzle| is_slight(line, puzzle)));
            return Some(match (scanned, slight) {
                (Scanned::End, _) => return None,
                (Scanned::Other, _) => continue,
                (Scanned::Title(line), _) => {
                    self.expects_a_figure = line.content().trim_end().ends_with(':')
                        && !wording::announces_the_answer(&line.text);
                    Utterance::Chatter(line)
                }
                (Scanned::Record(record), Some(line))
                    if record.grid.shape().side() < side.min(4) =>
                {
                    Utterance::Chatter(line)
                }
                (Scanned::Record(record), _) => Utterance::Grid(record, prompt),
                (Scanned::Error(error), _)
                    if matches!(
                        error.why(),
                        Cause::SeveralColumns { .. }
                            | Cause::NoSuchColumn { .. }
                            | Cause::NoTable(_)
                    ) =>
                {
                    Utterance::Failure(error)
                }
                (Scanned::Error(error), slight) => {
                    if !error.is_recoverable() {
                        skip_damaged(self.scanner.lines(), puzzle.filter(|_| slight.is_none()));
                    }
                    slight.map_or(Utterance::Garbled(error), Utterance::Chatter)
                }
            });
        }
    }

    /// A header behind a prompt, or the one cell of a 1x1 grid among other text.
    fn too_small_to_detect(&mut self, line: &Line, puzzle: &Record) -> Option<Utterance> {
        let shape = puzzle.grid.shape();
        let text = line.content().trim();
        let (label, rest) = text.rsplit_once([':', '?', '>']).unwrap_or(("", text));
        let header = [shape.block_rows(), shape.block_columns()].map(|number| number.to_string());
        if shape.side() != 2
            && label.contains(char::is_lowercase)
            && rest.split_whitespace().eq(&header)
        {
            return Some(Utterance::Chatter(line.clone()));
        }
        let is_the_cell = shape.side() == 1
            && rest.trim_matches([' ', '[', ']']) == "1"
            && (label.is_empty()
                || label.to_lowercase().contains("row")
                || wording::announces_the_answer(label))
            && (text != "1"
                || self
                    .scanner
                    .lines()
                    .peek(1)
                    .is_some_and(|next| next.text.contains(char::is_lowercase)));
        is_the_cell.then(|| {
            let mut record = puzzle.clone();
            (record.grid, record.line) = (puzzle.grid.with(0, 1), line.start().line);
            Utterance::Grid(record, 0)
        })
    }

    /// Sets the options for an answer to this puzzle, which starts at `first`.
    fn expect(&mut self, puzzle: &Record, first: Option<&Line>) {
        let (symbols, shape) = (puzzle.style.symbols, puzzle.grid.shape());
        let options = &mut self.scanner.request().options;
        options.symbols =
            (!matches!(symbols, Symbols::Standard | Symbols::Decimal)).then_some(symbols);
        // Unless in doubt, the size is left to detection, so that a wrong one is named as such.
        let is_whole = |text: &str| {
            let cells = text.replace([' ', ',', '[', ']'], "");
            cells.len() == shape.cell_count() && !cells.contains(['|', '+']) && cells.is_ascii()
        };
        let could_be_a_row =
            shape.side() <= 5 && (shape.side() > 1 || puzzle.style.format == Format::Line);
        let whole =
            first.map(|line| line.content().trim()).filter(|text| could_be_a_row && is_whole(text));
        options.shape = whole.map(|_| shape);
        let is_flat_list = |text: &&str| text.contains([' ', ',']) && !text.starts_with("[[");
        options.format = whole.filter(is_flat_list).map(|_| Format::Line);
    }
}

pub(super) fn verdict_in(text: &str) -> Option<Utterance> {
    match text.trim() {
        "0" => Some(Utterance::Denial),
        "unknown" | "invalid" => Some(Utterance::Surrender),
        // A table's header and a line of JSON are no sentences.
        text if text.len() < 400 && !text.starts_with(['{', '[']) && wording::is_denial(text) => {
            Some(Utterance::Denial)
        }
        _ => None,
    }
}

pub(super) fn no_answer(place: Place) -> ReadError {
    place.error(Cause::Expected("a solution or 0"))
}

/// Blanks out what stands before each row of a grid, if anything does before the first. Gives the
/// length of that first prompt.
fn drop_prompts(lines: &mut Lines<'_>, side: usize) -> usize {
    let mut first: Option<usize> = None;
    for ahead in 0..2 * side {
        let Some(line) = lines.peek(ahead) else { break };
        match prompt::length(&line, side) {
            Some(length) => {
                lines.blank_start(ahead, length);
                first.get_or_insert(length);
            }
            None if ahead > 0 && matches!(line.kind(), Kind::Divider(_) | Kind::Empty) => {}
            None => break,
        }
        if line.content().len() >= first.unwrap_or(0) + side * side {
            break;
        }
    }
    first.unwrap_or(0)
}

/// Whether a line is too little to be a row, or the header of the puzzle's format.
fn is_slight(line: &Line, puzzle: &Record) -> bool {
    let words: Vec<&str> = line.content().split_whitespace().collect();
    let is_header = puzzle.style.format == Format::Blocks
        && words.len() == 2
        && words.iter().all(|word| word.parse::<u8>().is_ok());
    let is_a_time = matches!(words[..], [word] if word.parse::<f64>().is_ok() && word.len() < puzzle.grid.shape().side() * 3 && word.starts_with("0.0"));
    let symbols = line.content().matches(char::is_alphanumeric).count();
    let is_menu =
        words.first().is_some_and(|word| word.ends_with([')', '.', ':', ']']) && word.len() <= 3)
            && line.text.contains(char::is_lowercase);
    !line.is_empty()
        && !is_header
        && line.text.is_ascii()
        && (is_a_time
            || is_menu
            || (symbols <= puzzle.grid.shape().side() / 2
                && line.content().trim().len() < puzzle.grid.shape().side()))
}

/// Moves past an unreadable answer, so that those after it still meet their puzzles.
fn skip_damaged(lines: &mut Lines<'_>, puzzle: Option<&Record>) {
    let is_header =
        |line: &Line| line.text.split_whitespace().count() == 2 && line.text.trim().len() <= 5;
    let Some(first) = lines.peek(0) else { return drop(lines.take_failure()) };
    let format = puzzle.map_or(Format::Line, |puzzle| puzzle.style.format);
    let mut rows_left = match puzzle {
        Some(puzzle) if first.text.len() < puzzle.grid.shape().cell_count() => {
            puzzle.grid.shape().side() + usize::from(is_header(&first))
        }
        _ => 1,
    };
    let mut has_started = false;
    while let Some(line) = lines.peek(0).filter(|_| rows_left > 0) {
        let is_whole = puzzle.is_some_and(|puzzle| {
            line.text.trim().len() >= puzzle.grid.shape().cell_count().max(16)
                && !line.text.contains(' ')
        });
        let starts_next = line.kind() == Kind::Prose
            || is_whole
            || verdict_in(line.content()).is_some()
            || is_header(&line)
            || (line.is_empty() && format != Format::Blocks);
        if has_started && starts_next {
            break;
        }
        has_started = true;
        rows_left -= usize::from(matches!(line.kind(), Kind::Cells | Kind::Prose));
        lines.advance(1);
    }
    if lines.peek(0).is_none() {
        lines.take_failure();
    }
}
