//! A puzzle as a text from which a person or a model can solve it, with no picture.

use itertools::Itertools;

use super::Drawing;
use crate::format::{Style, looks};
use crate::grid::{BLANK, Grid, Kind, Numbers, Reach, Rule, article};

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

    let rules = puzzle.rules();
    for kind in rules.iter().map(|rule| rule.kind).unique() {
        lines.push(format!("Rule \"{kind}\": {}", kind.meaning_in(side)));
        let clues =
            rules.iter().filter(|rule| rule.kind == kind).flat_map(|rule| clues(rule, puzzle));
        lines.extend(clues.map(|clue| format!("- {clue}")));
    }
    lines.extend(looks::on_missing_marks(puzzle));
    lines.join("\n") + "\n"
}

/// A line for each thing that a rule would draw.
fn clues(rule: &Rule, puzzle: &Grid) -> Vec<String> {
    let shape = puzzle.shape();
    let named = |cells: &[usize]| cells.iter().map(|&cell| shape.cell_at(cell)).join(", ");
    if rule.body().is_some() {
        let words = rule.setters_words().map(|words| format!(" In the setter's words: {words}"));
        return vec![format!(
            "`{}`, in Python's arithmetic.{}",
            rule.undressed(),
            words.unwrap_or_default()
        )];
    } else if rule.kind.reach() == Reach::Whole {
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
        (_, Reach::Outside | Reach::Slant) => format!("from the nearest cell: {}", named(&cells)),
        (Kind::Lunchbox, _) | (_, Reach::Line(_)) => format!("in order: {}", named(&cells)),
        _ => named(&cells),
    };
    vec![match (rule.kind.numbers(), &rule.numbers[..]) {
        (_, []) => places,
        (Numbers::Values, values) => format!("values {}: {places}", values.iter().join(", ")),
        (_, [number, ..]) => format!(
            "number {number}, {}{places}",
            if places.starts_with('r') { "cells " } else { "" }
        ),
    }]
}
