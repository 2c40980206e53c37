//! A prompt or a label that stands before an answer's row, on the same line.

use crate::format::read::glyph::Glyph;
use crate::format::read::text::{Line, is_bar};

/// How many bytes of words stand before a whole row of `side` cells, a whole grid, or a list.
pub(super) fn length(line: &Line, side: usize) -> Option<usize> {
    let text = line.content();
    // The fields of f-puzzles JSON are no prompts.
    if text.trim_start().starts_with('{') && text.contains("\"size\"") {
        return None;
    }
    let list = text.find('[').filter(|&at| text[..at].trim_end().ends_with(':'));
    let start = list.or_else(|| {
        [side, side * side].into_iter().find_map(|cells| start_of_last(line, cells, side))
    })?;
    let has_a_word = text[..start]
        .split(|sign: char| !sign.is_alphabetic())
        .any(|word| word.len() > 2 && word.contains(char::is_lowercase));
    // A frame's bar belongs to the row.
    let start = text[..start].trim_end().strip_suffix(is_bar).map_or(start, str::len);
    (side >= 4 && has_a_word).then_some(start)
}

/// Where the line's last `cells` cells start.
fn start_of_last(line: &Line, cells: usize, side: usize) -> Option<usize> {
    let separates = |sign: char| sign.is_whitespace() || is_bar(sign) || sign == ',';
    let mut missing = cells;
    for word in line.content().split(separates).filter(|word| !word.is_empty()).rev() {
        let is_symbol = |sign: char| {
            Glyph::of_character(sign).is_some_and(|glyph| glyph.least_side() <= side)
                && !sign.is_lowercase()
        };
        // The prompt may touch the first cell.
        let symbols = &word[word.trim_end_matches(is_symbol).len()..];
        let is_number = side > 9
            && symbols.len() == 2
            && symbols.parse().is_ok_and(|number: usize| number <= side);
        missing = missing.checked_sub(if is_number { 1 } else { symbols.len() })?;
        if missing == 0 {
            return Some(line.offset_of(symbols));
        }
        if symbols.len() < word.len() {
            break;
        }
    }
    None
}
