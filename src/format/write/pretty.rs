//! A grid drawn with box characters.

use itertools::Itertools;

use super::walls::{JUNCTIONS, Walls};
use super::{Drawing, Pencil};
use crate::format::Style;
use crate::grid::BLANK;

const RED: &str = "\x1b[31m";
const REVERSED: &str = "\x1b[7m";
const PLAIN: &str = "\x1b[0m";

pub(super) fn draw(style: Style, drawing: Drawing<'_>) -> String {
    let (shape, side) = (drawing.grid.shape(), drawing.grid.shape().side());
    let spellings = style.spellings(drawing.grid, ".");
    let symbol_width = spellings.iter().map(String::len).max().unwrap_or(1);
    let text = |(index, &value): (usize, &u8)| match drawing.pencil {
        Some(pencil) if value == BLANK && !pencil.marks[index].is_empty() => {
            listed(pencil, index, &spellings)
        }
        _ => format!("{:>symbol_width$}", spellings[usize::from(value)]),
    };
    let texts = drawing.grid.values().iter().enumerate().map(text).collect_vec();
    let widest =
        |column: usize| texts[column..].iter().step_by(side).map(String::len).max().unwrap_or(1);
    let widths = (0..side).map(widest).collect_vec();

    // Brackets take the place of the gaps, so if any cell is bracketed, each brings its own margins.
    let (gap, margins) = if drawing.marked.is_empty() { (" ", 0) } else { ("", 2) };
    let cell = |index: usize| {
        let symbol = format!("{:1$}", texts[index], widths[index % side]);
        let (text, colour) = match drawing.marked {
            [] => (symbol, None),
            marked if marked.contains(&shape.cell_at(index)) => {
                (format!("[{symbol}]"), Some(REVERSED))
            }
            _ => (format!(" {symbol} "), None),
        };
        match colour.or(drawing.is_filled_in(index).then_some(RED)) {
            Some(colour) if drawing.has_colour => format!("{colour}{text}{PLAIN}{gap}"),
            _ => text + gap,
        }
    };
    let walls = Walls::of(drawing.rules());
    // A line between two rows or columns takes up room only if it has a wall somewhere.
    let is_ruled =
        (0..=side).map(|column| (0..side).any(|row| walls.is_left_of(row, column))).collect_vec();
    let mut picture = String::new();
    for row in 0..=side {
        let (mut divider, mut cells) = (String::new(), String::new());
        for column in 0..=side {
            let across = if walls.is_above(row, column) { "━" } else { " " };
            if is_ruled[column] {
                divider.push(JUNCTIONS[walls.junction(row, column)]);
                cells.push(if walls.is_left_of(row, column) { '┃' } else { ' ' });
            }
            if column < side {
                let before = if is_ruled[column] { gap } else { "" };
                divider += &across.repeat(before.len() + widths[column] + margins + gap.len());
                cells
                    .extend((row < side).then(|| format!("{before}{}", cell(row * side + column))));
            }
        }
        picture.extend(divider.contains('━').then(|| divider + "\n"));
        picture.extend((row < side).then(|| cells + "\n"));
    }
    picture
}

/// A cell's candidates, as forums list them.
fn listed(pencil: &Pencil, cell: usize, spellings: &[String]) -> String {
    let mark = |value: u8| match &spellings[usize::from(value)] {
        symbol if pencil.settling[cell].contains(value) => format!("[{symbol}]"),
        symbol if pencil.undecided[cell].contains(value) => format!("{symbol}?"),
        symbol => symbol.clone(),
    };
    let needs_commas = spellings.iter().any(|symbol| symbol.len() > 1);
    pencil.marks[cell].iter().map(mark).join(if needs_commas { "," } else { "" })
}
