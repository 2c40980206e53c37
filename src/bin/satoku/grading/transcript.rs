//! Finding the answer among a dialogue's prompts, menus and echoes.

use satoku::Grid;

/// Assignment 2 has no form for "no solution", so one of these in a line on solving counts as `0`.
const NEGATIONS: [&str; 10] = [
    "no",
    "not",
    "t",
    "cannot",
    "unable",
    "failed",
    "impossible",
    "unsolvable",
    "insoluble",
    "none",
];
const COUNT_WORDS: &str = "partial assignments";

/// The last grid or denial in a transcript, with the count line if one follows it.
pub fn answer_in(transcript: &str, puzzle: &Grid) -> String {
    let side = puzzle.shape().side();
    let mut rows: Vec<&str> = Vec::new();
    let mut count_line: &str = "";
    let mut is_denied = false;
    for line in transcript.split_inclusive('\n') {
        let (lower_case, cells) = (line.to_ascii_lowercase(), trailing_cells(line, side));
        if let Some(at) = lower_case.find(COUNT_WORDS) {
            count_line = &line[at..];
        } else if cells.trim() == "0" && !is_a_figure(line) || is_denial(&lower_case) {
            is_denied = true;
        } else if cells.bytes().filter(|&byte| is_cell(byte)).count() > side / 2 + 1 {
            // A program may show the puzzle before its solution.
            if rows.len() == side {
                rows.clear();
            }
            rows.push(cells);
            (is_denied, count_line) = (false, "");
        }
    }
    // What follows a filled grid is chatter, unless that grid may be the puzzle shown back.
    let is_blank = |word: &str| word == "0" || word.contains('_');
    let is_filled =
        rows.len() == side && !rows.iter().any(|row| row.split_whitespace().any(is_blank));
    let has_solved = is_filled && puzzle.clash().is_none();
    if is_denied && !has_solved { format!("0\n{count_line}") } else { rows.concat() + count_line }
}

/// The `t` among the negations is that of "can't" and "doesn't".
fn is_denial(lower_case: &str) -> bool {
    let mut words = lower_case.split(|character: char| !character.is_alphabetic());
    (lower_case.contains("solv") || lower_case.contains("solu"))
        && words.any(|word| NEGATIONS.contains(&word))
}

/// The end of a line that is made of at most `side` words of cells. A prompt without a newline
/// may stand before it.
fn trailing_cells(line: &str, side: usize) -> &str {
    let is_of_row = |character: char| {
        character.is_ascii() && (is_cell(character as u8) || " \t\r\n|".contains(character))
    };
    let prompt = line.trim_end_matches(is_of_row);
    let mut cells = &line[prompt.len()..];
    if prompt.is_empty() {
        return cells;
    }
    while cells.split_whitespace().filter(|word| *word != "|").count() > side {
        cells = cells.trim_start().trim_start_matches(|character: char| !character.is_whitespace());
    }
    // Digits that touch a word or a decimal point, as in `0.000123`, are no cells, short of a row.
    if prompt.ends_with(|last: char| last == '.' || last.is_alphanumeric())
        && !cells.starts_with(' ')
        && cells.split_whitespace().count() < side.max(2)
    {
        ""
    } else {
        cells.trim_start()
    }
}

/// Whether a line that ends in 0 reports a figure, such as `guesses: 0`, and is not a prompt.
fn is_a_figure(line: &str) -> bool {
    let lower_case = line.to_ascii_lowercase();
    line.trim() != "0" && !["file", "name"].iter().any(|word| lower_case.contains(word))
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'_'
}
