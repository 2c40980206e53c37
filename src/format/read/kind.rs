//! Telling rows from what stands around them: titles, rules and pencil marks.

use itertools::Itertools;

use super::entry::Glyph;
use super::lines::Line;
use super::row::{Border, is_bar};
use crate::grid::MAX_SIDE;

pub(super) const PENCIL_MARKS: &str = "this is a pencil-mark grid, \
    whose candidates cannot be told from givens: export the givens alone";

/// Whether a line is text for people. When in doubt it is not, so a damaged row gets an error.
pub(super) fn is_title(line: &Line) -> bool {
    let text = line.content();
    let is_separator = |character: char| {
        character.is_whitespace() || is_bar(character) || ",;:\"'".contains(character)
    };
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_prose = |word: &&str| {
        let runs =
            word.split(|character: char| !character.is_alphabetic() || "xX".contains(character));
        Glyph::of_word(word).is_none() && runs.into_iter().any(|run| run.chars().count() >= 2)
    };
    if words.iter().any(|word| looks_like_a_puzzle(word)) {
        return false;
    }
    if is_labels(&words) || is_date(&words) {
        return true;
    }
    let cells: usize = words.iter().filter(|word| Glyph::of_word(word).is_some()).count();
    let is_mostly_cells = cells >= 4 && 3 * cells >= 2 * words.len();
    words.iter().any(is_prose) && !is_mostly_cells && !could_be_cells(&words)
}

/// Whether a word is as long as a one-line puzzle, and made like one.
pub(super) fn looks_like_a_puzzle(word: &str) -> bool {
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let is_plain =
        count(|byte| Glyph::of_character(char::from(*byte)).is_none()) <= word.len() / 10;
    let mixes_case = count(u8::is_ascii_lowercase).min(count(u8::is_ascii_uppercase)) > 1;
    let is_words = count(u8::is_ascii_lowercase) > word.len() / 2
        && word.len() < 100
        && !could_be_cells(&[word]);
    word.len() > MAX_SIDE && is_plain && !mixes_case && !is_words
}

/// Whether the words are even groups of symbols in one case, none too high for their number.
fn could_be_cells(words: &[&str]) -> bool {
    let glyphs: Option<Vec<Glyph>> =
        words.iter().flat_map(|word| word.chars()).map(Glyph::of_character).collect();
    let Some(glyphs) = glyphs else { return false };
    let letters = glyphs.iter().filter_map(|&glyph| match glyph {
        Glyph::Letter(letter) if !glyph.is_x() => Some(letter.is_ascii_lowercase()),
        _ => None,
    });
    let side = if glyphs.len() > MAX_SIDE { glyphs.len().isqrt() + 1 } else { glyphs.len() };
    // A row that is mostly digits and blanks is a row, even with a stray letter or two.
    let is_mostly_digits = glyphs.len() >= 6 && 4 * letters.clone().count() <= glyphs.len();
    let is_even = words.iter().map(|word| word.len()).all_equal();
    is_even
        && letters.clone().all_equal()
        && (is_mostly_digits || glyphs.iter().all(|glyph| glyph.least_side() <= side))
}

/// Column labels such as `c1, c2, c3`.
fn is_labels(words: &[&str]) -> bool {
    let is_label = |(word, number): (&&str, usize)| {
        word.strip_suffix(&number.to_string())
            .is_some_and(|stem| stem.len() == 1 && stem.chars().all(char::is_alphabetic))
    };
    words.len() >= 4
        && words.iter().zip(1..).all(is_label)
        && words.iter().map(|word| word.chars().next()).all_equal()
}

/// A line such as `2024-01-31`.
fn is_date(words: &[&str]) -> bool {
    let shape = |word: &str| {
        word.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte }).collect_vec()
    };
    matches!(words, [word] if word.starts_with("20") && shape(word) == b"9999-99-99")
}

/// How strong a horizontal rule the line is, if it could be one.
pub(super) fn rule_strength(line: &Line) -> Option<Border> {
    let text = line.content().trim();
    let is_drawing = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let has_stroke = text.contains(['=', '~'])
        || text.contains(|character| is_drawing(character) && !is_bar(character))
        || ["--", "- -", "-+", "+-", "|-|", ":-", "-:", "**", "++"]
            .iter()
            .any(|stroke| text.contains(stroke));
    let is_rule = has_stroke
        && text
            .chars()
            .all(|character| is_drawing(character) || " \t-=~+*|!:.'".contains(character));
    is_rule.then(|| if text.contains(['━', '═', '=']) { Border::Heavy } else { Border::Light })
}

/// The sign that fills a rule, if the rule could also be a row of blanks.
pub(super) fn sole_sign(line: &Line) -> Option<char> {
    let signs = line
        .content()
        .chars()
        .filter(|&character| !character.is_whitespace() && !is_bar(character));
    signs.dedup().exactly_one().ok().filter(|&sign| Glyph::of_character(sign).is_some())
}

/// Whether a line holds nine lists of candidates, such as `2 679 u1 4679`.
pub(super) fn is_pencil_row(line: &Line) -> bool {
    let words = line.content().split(|character: char| {
        character.is_whitespace() || is_bar(character) || ",;".contains(character)
    });
    let lists: Vec<&str> = words
        .filter(|word| !word.is_empty())
        .map(|word| word.trim_start_matches('u'))
        .take(10)
        .collect();
    let ascends = |list: &&str| {
        list.bytes().all(|digit| matches!(digit, b'1'..=b'9'))
            && list.bytes().is_sorted_by(|a, b| a < b)
    };
    let is_no_value = |list: &&str| !list.parse().is_ok_and(|number: usize| number <= MAX_SIDE);
    let longer = lists.iter().filter(|list| list.len() > 1).count();
    lists.len() == 9 && lists.iter().all(ascends) && longer >= 2 && lists.iter().any(is_no_value)
}

/// Whether 729 symbols are nine slots a cell, each holding its own digit or a blank.
pub(super) fn is_pencil_line(glyphs: impl ExactSizeIterator<Item = Glyph> + Clone) -> bool {
    let in_own_slot = |(index, glyph): (usize, Glyph)| {
        glyph.looks_blank() || glyph == Glyph::Number((index % 9) as u8 + 1)
    };
    glyphs.len() == 729
        && glyphs.clone().filter(|glyph| !glyph.looks_blank()).count() >= 81
        && glyphs.enumerate().all(in_own_slot)
}
