//! A puzzle as a text from which a person or a model can solve it, with no picture.

use itertools::Itertools;

use super::Drawing;
use crate::format::Style;
use crate::format::looks::{self, Look};
use crate::grid::{BLANK, Body, Grid, Kind, Numbers, Reach, Rule, article};

pub(super) fn write(style: Style, drawing: Drawing<'_>) -> String {
    let (puzzle, shape) = (drawing.rules(), drawing.grid.shape());
    let (side, spellings) = (shape.side(), style.spellings(drawing.grid, "."));
    let mut lines: Vec<String> = Vec::new();
    lines.extend(
        puzzle.title().map(|title| format!("Title: {}", title.split_whitespace().format(" "))),
    );
    lines.extend(
        puzzle.author().map(|author| format!("Author: {}", author.split_whitespace().format(" "))),
    );
    let blocks = match (puzzle.rule_of(Kind::Regions), shape.block_rows(), shape.block_columns()) {
        (Some(_), ..) | (_, 1, _) | (_, _, 1) => String::new(),
        (None, rows, columns) => {
            format!(" So does each block of {rows} rows by {columns} columns.")
        }
    };
    lines.push(format!(
        "This is {} {side}x{side} Sudoku. Fill each empty cell so that every row and every column holds each of {} \
         once.{blocks} The cell in row 2 from the top and column 3 from the left is called r2c3.",
        article(side),
        spellings[1..].join(", ")
    ));
    lines.extend(style.on_symbols(puzzle));
    lines.push(format!(
        "The grid, row by row, with \"{}\" for an empty cell:",
        spellings[usize::from(BLANK)]
    ));
    let rows = drawing.grid.values().chunks(side);
    lines.extend(rows.map(|row| row.iter().map(|&value| &spellings[usize::from(value)]).join(" ")));
    lines.extend(explained(&puzzle.rules(), puzzle));
    lines.extend(looks::on_missing_marks(puzzle));
    lines.join("\n") + "\n"
}

/// For each kind among these rules: a line on what it means, and then its clues.
fn explained(rules: &[Rule], puzzle: &Grid) -> Vec<String> {
    let (side, mut lines) = (puzzle.shape().side(), Vec::new());
    for kind in rules.iter().map(|rule| rule.kind).unique() {
        let rules = rules.iter().filter(|rule| rule.kind == kind).collect_vec();
        // If one clue has a number of its own, each is given the one that applies to it.
        let has_default = kind.numbers() == Numbers::Optional && kind.default_number(side) > 0;
        let are_numbered = has_default && rules.iter().any(|rule| !rule.numbers.is_empty());
        let meaning =
            if are_numbered { kind.meaning_with("the number") } else { kind.meaning(side, false) };
        // The negative rules speak of these two by their looks.
        let look = match kind {
            Kind::Difference | Kind::Ratio => format!(" ({})", Look::noun(kind)),
            _ => String::new(),
        };
        lines.push(format!("Rule \"{kind}\"{look}: {meaning}{}", notation(rules[0])));
        for rule in rules {
            let numbers = if are_numbered { vec![rule.number(side)] } else { rule.numbers.clone() };
            lines.extend(clues(rule, &numbers, puzzle));
        }
    }
    lines
}

/// How to read the text of a general rule.
fn notation(rule: &Rule) -> &'static str {
    match rule.body() {
        Some(Body::Expression(_)) => {
            " It is in Python's arithmetic, where distinct(...) is the number of different values."
        }
        Some(Body::Pattern(_)) => " Each value is one character, with A for 10 and so on.",
        Some(Body::Automaton(_)) => {
            " A transition such as `0 12 3` leads from state 0 to state 3 on a 1 or a 2: each value is one character, \
             with A for 10 and so on."
        }
        Some(Body::Either(_)) | None => "",
    }
}

/// The lines of a list, with an item for each thing that a rule would draw.
fn clues(rule: &Rule, numbers: &[u32], puzzle: &Grid) -> Vec<String> {
    let words = rule.setters_words().map(|words| format!(" In the setter's words: {words}"));
    let words = words.unwrap_or_default();
    match rule.body() {
        Some(Body::Either(parts)) => {
            let part = |(part, nth): (&Vec<Rule>, usize)| {
                let lines = explained(part, puzzle).into_iter().map(|line| format!("    {line}"));
                [format!("  Part {nth}:")].into_iter().chain(lines)
            };
            let first = format!("- {} parts.{words}", parts.len());
            [first].into_iter().chain(parts.iter().zip(1..).flat_map(part)).collect()
        }
        Some(_) => vec![format!("- `{}`.{words}", rule.undressed())],
        None => places(rule, numbers, puzzle).iter().map(|clue| format!("- {clue}")).collect(),
    }
}

/// The cells and the numbers of each thing that a named rule would draw.
fn places(rule: &Rule, numbers: &[u32], puzzle: &Grid) -> Vec<String> {
    let shape = puzzle.shape();
    let named = |cells: &[usize]| cells.iter().map(|&cell| shape.cell_at(cell)).join(", ");
    if rule.kind.reach() == Reach::Whole {
        return rule.distinct_sets(shape, &puzzle.regions()).iter().map(|set| named(set)).collect();
    }
    let cells = rule.cells(shape);
    let split = |count: usize| (named(&cells[..count]), named(&cells[count..]));
    let places = match (rule.kind, rule.kind.reach()) {
        (Kind::Pill, _) => {
            let (pill, arrow) = split(rule.numbers[0] as usize);
            return vec![format!(
                "the pill's digits, from the highest: {pill}; along the arrow: {arrow}"
            )];
        }
        (Kind::Arrow, _) => format!("the circle: {}; along the arrow: {}", split(1).0, split(1).1),
        (Kind::Clone, _) => {
            let (originals, copies) = split(cells.len() / 2);
            format!("{originals}; their copies, in the same order: {copies}")
        }
        (Kind::Thermo | Kind::SlowThermo, _) => format!("from the bulb: {}", named(&cells)),
        (Kind::SumLine, _) if rule.is_a_loop() => {
            format!("round a loop: {}", split(cells.len() - 1).0)
        }
        (_, Reach::Outside | Reach::Slant) => format!("from the nearest cell: {}", named(&cells)),
        (Kind::Lunchbox, _) | (_, Reach::Line(_)) => format!("in order: {}", named(&cells)),
        _ => named(&cells),
    };
    vec![match (rule.kind.numbers(), numbers) {
        (_, []) => places,
        (Numbers::Values, values) => format!("values {}: {places}", values.iter().join(", ")),
        (_, [number, ..]) => {
            format!("number {number}, {}{places}", if places.contains(':') { "" } else { "cells " })
        }
    }]
}
