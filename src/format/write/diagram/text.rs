//! A diagram in box characters.

use itertools::Itertools;

use super::{Diagram, Role};
use crate::format::Style;
use crate::grid::{BLANK, Candidate};

const KEY: &str = "[5] filled   *5 in the pattern   x5 struck   =5 placed\n";
const BOLD: &str = "\x1b[1m";
const PLAIN: &str = "\x1b[0m";

impl Diagram<'_> {
    pub fn as_text(&self, style: Style) -> String {
        let (grid, (slot_rows, slot_columns)) = (self.drawing.grid, self.slots());
        let (shape, spellings) = (grid.shape(), style.spellings(grid, ""));
        let (side, symbol_width) =
            (shape.side(), spellings.iter().map(String::len).max().unwrap_or(1));
        let width = slot_columns * (symbol_width + 1) + 1;
        let roles =
            self.candidates.iter().copied().collect::<std::collections::HashMap<Candidate, Role>>();
        let coloured =
            |colour: &str, text: String| match self.drawing.has_colour && !colour.is_empty() {
                true => format!("{colour}{text}{PLAIN}"),
                false => text,
            };
        let slot =
            |cell: usize, value: usize| match roles.get(&Candidate { cell, value: value as u8 }) {
                Some(&role) => {
                    let (sign, colour) = look(role);
                    coloured(
                        colour,
                        format!("{:>1$}", format!("{sign}{}", spellings[value]), symbol_width + 1),
                    )
                }
                None => " ".repeat(symbol_width + 1),
            };
        let part = |cell: usize, line: usize| match grid.values()[cell] {
            BLANK => {
                (1..=slot_columns).map(|nth| slot(cell, line * slot_columns + nth)).join("") + " "
            }
            value if line == (slot_rows - 1) / 2 => coloured(
                BOLD,
                format!("{:^width$}", format!("[{}]", spellings[usize::from(value)])),
            ),
            _ => " ".repeat(width),
        };
        // `joints` are the left edge, those within and between blocks, and the right edge.
        let across = |parts: Vec<String>, joints: [&str; 4]| {
            let mut blocks = parts.chunks(shape.block_columns()).map(|block| block.join(joints[1]));
            format!("{}{}{}\n", joints[0], blocks.join(joints[2]), joints[3])
        };
        let divider =
            |stroke: &str, joints: [&str; 4]| across(vec![stroke.repeat(width); side], joints);
        let numbers =
            (1..=side).map(|column| format!("{:^width$}", format!("c{column}"))).join(" ");
        let mut text =
            format!("     {}\n    {}", numbers.trim_end(), divider("━", ["┏", "┯", "┳", "┓"]));
        for row in 0..side {
            for line in 0..slot_rows {
                let label = if line == (slot_rows - 1) / 2 {
                    format!("r{}", row + 1)
                } else {
                    String::new()
                };
                let parts = (0..side).map(|column| part(row * side + column, line)).collect();
                text += &format!("{label:>3} {}", across(parts, ["┃", "│", "┃", "┃"]));
            }
            text += "    ";
            text += &match row + 1 {
                below if below == side => divider("━", ["┗", "┷", "┻", "┛"]),
                below if below % shape.block_rows() == 0 => divider("━", ["┣", "┿", "╋", "┫"]),
                _ => divider("─", ["┠", "┼", "╂", "┨"]),
            };
        }
        text + "    " + KEY
    }
}

/// A role's sign, and its terminal colour.
fn look(role: Role) -> (char, &'static str) {
    match role {
        Role::Plain => (' ', ""),
        Role::Pattern => ('*', "\x1b[1;34m"),
        Role::Struck => ('x', "\x1b[1;31m"),
        Role::Placed => ('=', "\x1b[1;32m"),
    }
}
