//! Telling lines that may hold cells from what stands around them.
//!
//! When in doubt a line holds cells, so that a damaged row gets an error and is not skipped.

use itertools::Itertools;

use crate::format::read::glyph::Glyph;
use crate::grid::{MAX_SIDE, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Comment,
    /// A horizontal border. One of dashes may also be a row of blanks.
    Divider(Border),
    /// Text for people: a title, a header, a sentence.
    Prose,
    Cells,
}

/// How strongly a gap between cells or rows is drawn. Block borders are the strongest drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Border {
    #[default]
    None,
    Space,
    Light,
    Heavy,
}

pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┆' | '┊' | '╎' | '┃' | '║' | '‖')
}

pub(super) fn of(text: &str, content: &str) -> Kind {
    if content.bytes().all(|byte| byte == b' ') {
        return if content.len() == text.len() { Kind::Empty } else { Kind::Comment };
    }
    match divider_strength(content.trim()) {
        Some(strength) => Kind::Divider(strength),
        None if is_prose(content) => Kind::Prose,
        None => Kind::Cells,
    }
}

fn divider_strength(text: &str) -> Option<Border> {
    let is_drawing = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    if !text.chars().all(|character| is_drawing(character) || " \t-=~+*|!:.'".contains(character)) {
        return None;
    }
    let has_stroke = text.contains(['=', '~'])
        || text.contains(|character| is_drawing(character) && !is_bar(character))
        || ["--", "- -", "-+", "+-", "|-|", ":-", "-:", "**", "++"]
            .iter()
            .any(|stroke| text.contains(stroke));
    // Some frames show only the corners of the cells within a block.
    let is_corners = text.contains("+   +") && text.chars().all(|sign| "+ ".contains(sign));
    match has_stroke {
        true if text.contains(['━', '═', '=']) => Some(Border::Heavy),
        true => Some(Border::Light),
        false => is_corners.then_some(Border::None),
    }
}

fn words(text: &str) -> Vec<&str> {
    let separates = |character: char| {
        character.is_whitespace()
            || is_bar(character)
            || matches!(character, ',' | ';' | ':' | '"' | '\'')
    };
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

fn is_prose(text: &str) -> bool {
    let words = words(text);
    if words.iter().any(|word| looks_like_a_puzzle(word)) {
        return false;
    }
    let is_wordy = |word: &&str| {
        let mut runs = word.split(|character: char| !character.is_alphabetic());
        let has_letters = runs.any(|run| {
            run.chars().count() >= 2 && !run.chars().all(|letter| "xXoO".contains(letter))
        });
        has_letters && Glyph::of_word(word).is_none()
    };
    let cells = words.iter().filter(|word| Glyph::of_word(word).is_some()).count();
    let is_mostly_cells = cells >= 4 && 3 * cells >= 2 * words.len();
    let is_sentence = words.iter().any(is_wordy)
        && !is_mostly_cells
        && !are_symbols(&words)
        && !is_framed_row(text);
    // The rules `x` and `v` have no word that is longer than a symbol.
    let is_rule =
        matches!(words[..], ["x" | "X" | "v" | "V", cell, ..] if Spot::named(cell).is_some());
    is_sentence
        || is_rule
        || are_column_names(&words)
        || is_date(text.trim())
        || is_setting(text.trim())
}

/// Whether a word is as long as a one-line puzzle, and made like one.
pub fn looks_like_a_puzzle(word: &str) -> bool {
    if word.len() <= MAX_SIDE {
        return false;
    }
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    if count(|byte| matches!(byte, b'0'..=b'9' | b'.')) == word.len() {
        return true;
    }
    let is_plain =
        count(|byte| Glyph::of_character(char::from(*byte)).is_none()) <= word.len() / 10;
    let mixes_case = count(|byte| byte.is_ascii_lowercase() && !b"xo".contains(byte))
        .min(count(u8::is_ascii_uppercase))
        > 1;
    let is_words =
        count(u8::is_ascii_lowercase) > word.len() / 2 && word.len() < 100 && !are_symbols(&[word]);
    is_plain && !mixes_case && !is_words
}

/// Whether the words are even groups of symbols in one case, none too high for their number.
fn are_symbols(words: &[&str]) -> bool {
    let glyphs: Option<Vec<Glyph>> =
        words.iter().flat_map(|word| word.chars()).map(Glyph::of_character).collect();
    let Some(glyphs) = glyphs else { return false };
    let letters = glyphs.iter().filter_map(|glyph| Some(glyph.letter()?.is_ascii_lowercase()));
    let side = if glyphs.len() > MAX_SIDE { glyphs.len().isqrt() + 1 } else { glyphs.len() };
    // A row that is mostly digits and blanks is a row, even with a stray letter or two.
    let is_mostly_digits = glyphs.len() >= 6 && 4 * letters.clone().count() <= glyphs.len();
    words.iter().map(|word| word.len()).all_equal()
        && letters.clone().all_equal()
        && (is_mostly_digits || glyphs.iter().all(|glyph| glyph.least_side() <= side))
}

/// Whether bars at even distances hold only spaces and symbols, and no words.
fn is_framed_row(text: &str) -> bool {
    let text = text.trim();
    let blocks: Vec<&str> = text.split_terminator(is_bar).skip(1).collect();
    let is_even = text.starts_with(is_bar)
        && blocks.len() > 1
        && blocks.iter().map(|block| block.len()).all_equal();
    let is_symbols = |word: &str| {
        word.chars().all(|sign| Glyph::of_character(sign).is_some())
            && (word.len() == 1 || !word.contains(char::is_lowercase))
    };
    is_even && blocks.iter().flat_map(|block| block.split_whitespace()).all(is_symbols)
}

/// Such as `c1, c2, c3`.
fn are_column_names(words: &[&str]) -> bool {
    let is_name = |(word, number): (&&str, usize)| {
        word.get(1..) == Some(&number.to_string()) && word[..1] == words[0][..1]
    };
    words.len() >= 4
        && words[0].starts_with(|stem: char| stem.is_ascii_alphabetic())
        && words.iter().zip(1..).all(is_name)
}

/// Such as `2024-01-31`.
fn is_date(text: &str) -> bool {
    let pattern = text.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte });
    text.starts_with("20") && pattern.eq(*b"9999-99-99")
}

/// Such as `n = 9;`.
fn is_setting(text: &str) -> bool {
    let Some((name, value)) = text.split_once('=') else { return false };
    let is_name = name.trim().len() == 1 && name.starts_with(char::is_alphabetic);
    is_name && value.trim_matches([' ', ';']).parse::<u8>().is_ok()
}

/// Whether a title or a comment has what could be a puzzle, or a row of one.
pub fn could_hold_cells(text: &str) -> bool {
    let words = words(text.trim_start_matches(['#', '%', '/', ' ']));
    let is_run = |word: &&str| {
        let symbols =
            word.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).count();
        looks_like_a_puzzle(word)
            || (symbols >= 9 && 4 * symbols >= 3 * word.len() && !word.contains(['-', '/']))
    };
    let are_cells = |words: &[&str]| {
        let glyphs: Option<Vec<Glyph>> = words.iter().map(|word| Glyph::of_word(word)).collect();
        glyphs.is_some_and(|glyphs| {
            glyphs.iter().filter(|glyph| glyph.letter().is_none()).count() >= 2
        })
    };
    let is_fact = |part: &str| {
        part.split(')').next().is_some_and(|inside| {
            inside.split(',').filter(|number| number.trim().parse::<u8>().is_ok()).count() == 3
        })
    };
    text.contains(char::is_alphanumeric)
        && (words.iter().any(is_run)
            || words.windows(4).any(are_cells)
            || text.split('(').skip(1).any(is_fact)
            || is_like_a_game_id(text))
}

/// Whether text starts much as Solo's `3x3:` does.
fn is_like_a_game_id(text: &str) -> bool {
    let start: String = text.chars().take(6).collect();
    let signs = start.matches(|sign: char| sign.is_ascii_digit() || "x:".contains(sign)).count();
    signs >= 3 && start.contains(['x', ':']) && text.split_whitespace().count() <= 2
}

/// Whether a line holds nine lists of candidates, such as `2 679 u1 4679`.
pub fn is_pencil_row(text: &str) -> bool {
    let lists: Vec<&str> =
        words(text).into_iter().map(|word| word.trim_start_matches('u')).collect();
    let ascends = |list: &&str| {
        list.bytes().all(|digit| matches!(digit, b'1'..=b'9'))
            && list.bytes().is_sorted_by(|a, b| a < b)
    };
    let is_no_value = |list: &&str| !list.parse().is_ok_and(|number: usize| number <= MAX_SIDE);
    let longer = lists.iter().filter(|list| list.len() > 1).count();
    lists.len() == 9 && lists.iter().all(ascends) && longer >= 2 && lists.iter().any(is_no_value)
}

/// Whether prose among one-line puzzles is a heading or a remark. Bare lower-case words are more
/// likely what a program printed where it had no puzzle to give.
pub fn is_heading(text: &str) -> bool {
    const WORDS: [&str; 9] =
        ["easy", "medium", "hard", "expert", "evil", "level", "puzzle", "sudoku", "grid"];
    !text.chars().all(|sign| sign.is_lowercase() || sign == ' ')
        || WORDS.iter().any(|word| text.contains(word))
}
