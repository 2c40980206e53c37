//! The cells on one line of text, in the symbols of a known puzzle.
//!
//! A *word* is a stretch of symbols and of signs that may be blanks. Other punctuation only parts
//! words, so frames and brackets need no code. Prose ends a *run* of words. A run can be read in a
//! few ways, and the way that gives a whole grid or a whole row wins.

use itertools::{Itertools, iproduct};

use crate::format::{Record, Symbols};
use crate::grid::{BLANK, Shape};

/// These are blanks to some programs, and part of the frame to others.
const SIGNS: [char; 5] = ['.', '_', '-', '*', '?'];
/// The tags that may stand between two cells. Any other tag is prose.
const CELL_TAGS: [&str; 9] = ["td", "th", "tr", "br", "b", "i", "em", "strong", "span"];
/// The LaTeX commands whose first argument is a colour or a measure, and no cell.
const LATEX_SETTINGS: [&str; 8] =
    ["color", "textcolor", "cellcolor", "rowcolor", "colorbox", "hspace", "cline", "cmidrule"];
/// A cell that holds a number which is no value.
pub(super) const NO_VALUE: u8 = u8::MAX;

/// What a run of words says.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub values: Vec<u8>,
    /// How many cells each word has.
    pub width: usize,
    /// Whether every cell is a value or a blank, and no word is wider than another. That is how a
    /// number is taken whole: among single digits, `10` is not a 1 and a blank.
    pub is_sound: bool,
    /// A number in front that may be the row's.
    pub label: Option<u8>,
    /// Whether a word stands right before it, as in `Puzzle 1`.
    pub follows_a_word: bool,
    /// Whether it has signs and nothing else, so that it may be part of a frame.
    pub is_drawn: bool,
    /// Whether prose stands before it on its line.
    pub is_led: bool,
    /// Where it starts and ends on its line, in bytes.
    pub span: (usize, usize),
}

/// The symbols and the size that an answer must have.
#[derive(Clone, Copy)]
pub(super) struct Lexicon {
    pub shape: Shape,
    pub symbols: Symbols,
}

impl Lexicon {
    pub fn of(puzzle: &Record) -> Self {
        Self { shape: puzzle.grid.shape(), symbols: puzzle.style.symbols() }
    }

    /// Each run on a line that has cells, and whether the line has prose too.
    pub fn read(self, line: &str) -> (Vec<Cells>, bool) {
        let side = self.shape.side();
        // Nearly every answer in a large table is one such word.
        if line.len() == side * side && line.bytes().all(|byte| matches!(byte, b'1'..=b'9')) {
            return (vec![self.cells_of(&[line], line, false)], false);
        }
        // In a large grid most letters are symbols. Only their case sets them apart from prose.
        let has_letters = side > 9 || self.symbols == Symbols::Letters;
        let cases = [char::is_ascii_uppercase, char::is_ascii_lowercase];
        let readings =
            cases[..1 + usize::from(has_letters)].iter().rev().map(|&case| self.runs(line, case));
        let merit = |run: &Cells| (self.rank(run).0, run.values.len());
        readings.max_by_key(|(runs, _)| runs.iter().map(merit).max()).unwrap_or_default()
    }

    /// How much some cells look like an answer. Higher is better.
    pub fn rank(self, cells: &Cells) -> (bool, bool, bool, bool, usize) {
        let (side, count) = (self.shape.side(), cells.values.len());
        let (is_grid, is_row) =
            (cells.is_sound && count == side * side, cells.is_sound && count == side);
        let is_full = (is_grid || is_row) && !cells.values.contains(&BLANK);
        (is_grid, is_row, is_full, cells.is_sound, if count > side { count } else { 0 })
    }

    fn runs(self, line: &str, is_in_case: fn(&char) -> bool) -> (Vec<Cells>, bool) {
        let (mut runs, mut words): (Vec<Cells>, Vec<&str>) = Default::default();
        let (mut rest, mut has_prose) = (line, false);
        // Signs such as `=` stand for words in `row 1 => 123`, but not in `-=-=-` or `|:-:|`.
        let is_frame = !line.contains(char::is_alphanumeric);
        let mut close = |words: &mut Vec<&str>, is_led: bool| {
            // After prose, a few numbers that cannot fill a row are part of the sentence.
            let least = if is_led { self.shape.side() } else { 1 };
            if words.iter().map(|word| word.len()).sum::<usize>() >= least {
                runs.push(self.cells_of(words, line, is_led));
            }
            words.clear();
        };
        while let Some(first) = rest.chars().next() {
            if first == ' ' {
                rest = &rest[1..];
                continue;
            }
            let (markup, word) = (markup_length(rest), self.word_length(rest, is_in_case));
            let is_spaced = line[..line.len() - rest.len()].ends_with(' ');
            let is_pointer = "=>→".contains(first) || (first == ':' && !is_spaced);
            let length = if markup > 0 {
                markup
            } else if word >= self.shape.cell_count().max(4) {
                // A word that could be a whole grid has nothing to do with its neighbours.
                close(&mut words, has_prose);
                close(&mut vec![&rest[..word]], has_prose);
                word
            } else if word > 0 {
                words.push(&rest[..word]);
                word
            } else if first.is_alphabetic() || (is_pointer && !is_frame) {
                close(&mut words, has_prose);
                has_prose = true;
                letters_length(rest).max(first.len_utf8())
            } else {
                first.len_utf8()
            };
            rest = &rest[length..];
        }
        close(&mut words, has_prose);
        (runs, has_prose)
    }

    /// The length of the word that starts a text. Letters are symbols only if those beside them are.
    fn word_length(self, text: &str, is_in_case: fn(&char) -> bool) -> usize {
        let is_symbol = |letter: char| is_in_case(&letter) && self.value_of(letter) != NO_VALUE;
        let mut length: usize = 0;
        while let Some(next) = text[length..].chars().next()
            && (!next.is_alphabetic() || is_symbol(next))
        {
            length += match letters_length(&text[length..]) {
                0 if next.is_ascii_digit() || SIGNS.contains(&next) => 1,
                letters @ 1.. if text[length..][..letters].chars().all(is_symbol) => letters,
                _ => break,
            };
        }
        length
    }

    /// The best way to read some words, which are slices of `line`.
    fn cells_of(self, words: &[&str], line: &str, is_led: bool) -> Cells {
        let side = self.shape.side();
        let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        let last = words[words.len() - 1];
        let has_symbols = |word: &&str| word.contains(char::is_alphanumeric);
        let is_drawn = !words.iter().any(has_symbols);
        let mut best = self.best_way(words);
        if let Some((first, word)) = words.iter().find_position(|word| has_symbols(word))
            && !(best.is_sound && [side, side * side].contains(&best.values.len()))
            && let Ok(label) = word.trim_matches(SIGNS).trim_start_matches(['R', 'r']).parse()
            && let row = self.best_way(&words[first + 1..])
            && row.is_sound
            && row.values.len() == side
        {
            best = Cells { label: Some(label), ..row };
        }
        let span = (offset(words[0]), offset(last) + last.len());
        let follows_a_word =
            line[..span.0].trim_end_matches([' ', '#']).ends_with(char::is_alphabetic);
        Cells { is_drawn, is_led, follows_a_word, span, ..best }
    }

    /// A word may be one number or a symbol for each cell, and signs may be blanks or a frame.
    fn best_way(self, words: &[&str]) -> Cells {
        let mut best = Cells::default();
        let is_framed = |word: &&str| word.matches(char::is_alphanumeric).count() == 1;
        // In `|_7_|_1_|` each word holds one value, so its signs are no blanks.
        let ways = if words.iter().all(is_framed) && words.len() > 1 { 1 } else { 2 };
        for (has_blanks, is_packed) in
            iproduct!([false, true].into_iter().take(ways), [false, true])
        {
            let mut cells = Cells { is_sound: true, ..Cells::default() };
            for word in
                words.iter().filter(|word| has_blanks || word.contains(char::is_alphanumeric))
            {
                let before = cells.values.len();
                self.append(word, is_packed, has_blanks, &mut cells.values);
                let width = cells.values.len() - before;
                cells.is_sound &= before == 0 || width == cells.width;
                cells.width = width;
            }
            cells.is_sound &= !cells.values.contains(&NO_VALUE) && !cells.values.is_empty();
            if best.values.is_empty() || self.rank(&cells) > self.rank(&best) {
                best = cells;
            }
        }
        best
    }

    fn append(self, word: &str, is_packed: bool, has_blanks: bool, values: &mut Vec<u8>) {
        let bare = word.trim_matches(SIGNS);
        let is_fraction =
            word.starts_with("0.") && !word.ends_with('.') && word.matches('.').count() == 1;
        // Programs write -1 for a blank, and print their time as 0.000123.
        if word.len() <= 3
            && word.parse::<i8>().is_ok_and(|number| number < 0)
            && !(is_packed && has_blanks)
        {
            values.push(BLANK);
        } else if is_packed && !(is_fraction && self.value_of('0') == BLANK) {
            let signs = word.chars().filter(|sign| has_blanks || !SIGNS.contains(sign));
            values.extend(
                signs.map(|sign| if SIGNS.contains(&sign) { BLANK } else { self.value_of(sign) }),
            );
        } else if bare.is_empty() {
            values.push(if word.len() <= 2 { BLANK } else { NO_VALUE });
        } else {
            let number = bare.strip_suffix(".0").unwrap_or(bare);
            let number = number.parse().ok().filter(|_| number.len() <= 2);
            values.push(number.map_or(NO_VALUE, |number| self.value_of_number(number)));
        }
    }

    pub fn value_of(self, symbol: char) -> u8 {
        match (symbol.to_digit(36), self.symbols) {
            (Some(letter @ 10..), Symbols::Letters) if self.shape.side() <= 26 => {
                Some(letter as u8 - 9)
                    .filter(|&it| usize::from(it) <= self.shape.side())
                    .unwrap_or(NO_VALUE)
            }
            (number, _) => number.map_or(NO_VALUE, |number| self.value_of_number(number as u8)),
        }
    }

    pub fn value_of_number(self, number: u8) -> u8 {
        let from_zero = matches!(self.symbols, Symbols::FromZero | Symbols::DecimalFromZero);
        let value = number.saturating_add(u8::from(from_zero));
        if usize::from(value) <= self.shape.side() { value } else { NO_VALUE }
    }
}

fn letters_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(char::is_alphabetic).len()
}

/// The length of the markup that starts a text, if it is such as may stand between two cells: an
/// HTML tag, a LaTeX command or an escape like `\n`, or NumPy's `np.int64(`.
fn markup_length(text: &str) -> usize {
    let up_to =
        |end: char| text.bytes().take(80).position(|byte| byte == end as u8).map_or(0, |at| at + 1);
    if let Some(gap) = text.strip_prefix("\\\\[") {
        // The end of a row, with the gap to the next one, as in `\\[2pt]`.
        let is_measure =
            gap.trim_start_matches(|it: char| it.is_ascii_digit() || ".-".contains(it));
        if is_measure.starts_with(char::is_alphabetic) { up_to(']').max(1) } else { 1 }
    } else if let Some(name) = text.strip_prefix('\\') {
        let rest = name.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let has_setting = LATEX_SETTINGS.contains(&&name[..name.len() - rest.len()]);
        (text.len() - rest.len()).max(if has_setting { up_to('}') } else { 0 })
    } else if let Some(tag) = text.strip_prefix("</").or(text.strip_prefix('<')) {
        if CELL_TAGS.contains(&&tag[..letters_length(tag)]) { up_to('>') } else { 0 }
    } else if text.starts_with("np.int") || text.starts_with("np.uint") {
        up_to('(')
    } else {
        0
    }
}
