//! A grid drawn with box characters.

use itertools::Itertools;

use super::{Drawing, Pencil};
use crate::format::Style;
use crate::grid::BLANK;

const RED: &str = "\x1b[31m";
const REVERSED: &str = "\x1b[7m";
const PLAIN: &str = "\x1b[0m";
/// Where walls meet. From the lowest, the bits of an index say whether one goes up, right, down and left.
const JUNCTIONS: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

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
    let walls = Walls { side, labels: drawing.rules().region_labels() };
    // A line between two rows or columns takes up room only if it has a wall somewhere.
    let is_ruled =
        (0..=side).map(|column| (0..side).any(|row| walls.is_left_of(row, column))).collect_vec();
    let mut picture = String::new();
    for row in 0..=side {
        let (mut divider, mut cells) = (String::new(), String::new());
        for column in 0..=side {
            let across = if walls.is_above(row, column) { "━" } else { " " };
            if is_ruled[column] {
                divider.push(walls.junction(row, column));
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

/// The walls between blocks or regions. Row N and column N lie just beyond the grid.
struct Walls {
    side: usize,
    labels: Vec<u32>,
}

impl Walls {
    fn label(&self, row: usize, column: usize) -> Option<u32> {
        (row.max(column) < self.side).then(|| self.labels[row * self.side + column])
    }

    fn is_left_of(&self, row: usize, column: usize) -> bool {
        self.label(row, column.wrapping_sub(1)) != self.label(row, column)
    }

    fn is_above(&self, row: usize, column: usize) -> bool {
        self.label(row.wrapping_sub(1), column) != self.label(row, column)
    }

    /// What stands at a cell's upper left corner.
    fn junction(&self, row: usize, column: usize) -> char {
        let arms = [
            self.is_left_of(row.wrapping_sub(1), column),
            self.is_above(row, column),
            self.is_left_of(row, column),
            self.is_above(row, column.wrapping_sub(1)),
        ];
        JUNCTIONS[arms.into_iter().rev().fold(0, |index, arm| 2 * index + usize::from(arm))]
    }
}
