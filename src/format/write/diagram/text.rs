//! A diagram in box characters.

use itertools::Itertools;

use super::{Badge, Diagram, Role};
use crate::format::Style;
use crate::format::write::walls::{JUNCTIONS, Walls};
use crate::grid::{BLANK, Candidate};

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
        let walls = Walls::of(self.drawing.rules());
        let divider = |row: usize| {
            let strokes =
                (0..side).map(|it| if walls.is_above(row, it) { "━" } else { "─" }.repeat(width));
            let joints = (0..=side).map(|column| joint(&walls, [row, column], side).to_string());
            format!("    {}\n", joints.interleave(strokes).join(""))
        };
        let numbers =
            (1..=side).map(|column| format!("{:^width$}", format!("c{column}"))).join(" ");
        let mut text = format!("     {}\n{}", numbers.trim_end(), divider(0));
        for row in 0..side {
            for line in 0..slot_rows {
                let label = if line == (slot_rows - 1) / 2 {
                    format!("r{}", row + 1)
                } else {
                    String::new()
                };
                let bars = (0..=side)
                    .map(|it| if walls.is_left_of(row, it) { "┃" } else { "│" }.to_string());
                let parts = (0..side).map(|column| part(row * side + column, line));
                text += &format!("{label:>3} {}\n", bars.interleave(parts).join(""));
            }
            text += &divider(row + 1);
        }
        let mut parts = self
            .key
            .iter()
            .map(|(badge, part)| format!("{}5 {part}", look(Role::Pattern(*badge)).0));
        let parts =
            if self.key.is_empty() { "*5 in the pattern".into() } else { parts.join("   ") };
        format!("{text}    [5] filled   {parts}   x5 struck   =5 placed\n")
    }
}

/// What stands at a cell's upper left corner. Lines that are no walls are thin.
fn joint(walls: &Walls, [row, column]: [usize; 2], side: usize) -> char {
    const INSIDE: [char; 16] =
        ['┼', '╀', '┾', '╄', '╁', '╂', '╆', '╊', '┽', '╃', '┿', '╇', '╅', '╉', '╈', '╋'];
    let arms = walls.junction(row, column);
    match (JUNCTIONS[arms], row % side, column % side) {
        (_, 1.., 1..) => INSIDE[arms],
        ('━', ..) => {
            if row == 0 {
                '┯'
            } else {
                '┷'
            }
        }
        ('┃', ..) => {
            if column == 0 {
                '┠'
            } else {
                '┨'
            }
        }
        (joint, ..) => joint,
    }
}

/// A role's sign, and its terminal colour.
fn look(role: Role) -> (char, &'static str) {
    match role {
        Role::Plain => (' ', ""),
        Role::Pattern(Badge::Ring) => ('*', "\x1b[1;34m"),
        Role::Pattern(Badge::Diamond) => ('+', "\x1b[1;33m"),
        Role::Pattern(Badge::Triangle) => ('^', "\x1b[1;35m"),
        Role::Pattern(Badge::Bars) => ('~', "\x1b[1;36m"),
        Role::Struck => ('x', "\x1b[1;31m"),
        Role::Undecided => ('?', ""),
        Role::Placed => ('=', "\x1b[1;32m"),
    }
}
