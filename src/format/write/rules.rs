//! The `rules` format.

use itertools::Itertools;

use super::{Drawing, plain};
use crate::format::Style;
use crate::grid::{Kind, Rule};

const LETTERS: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

/// The header states the shape, and tells a reader at the end of a pipe to wait for the rules.
pub(super) fn write(style: Style, drawing: Drawing<'_>) -> String {
    let side = drawing.grid.shape().side();
    let line = |rule: &Rule| match rule.kind {
        Kind::Regions => {
            let labels = rule.numbers.iter().filter(|&&label| label > 0).unique().collect_vec();
            let letter = |label: &u32| {
                labels.iter().position(|&it| it == label).map_or('.', |nth| LETTERS[nth].into())
            };
            let mut rows = rule.numbers.chunks(side).map(|row| row.iter().map(letter).join(""));
            format!("regions\n{}\n", rows.join("\n"))
        }
        _ => format!("{rule}\n"),
    };
    let rules = drawing.rules().rules().iter().map(line).join("");
    format!("rules {}\n{}{rules}", drawing.grid.shape(), plain::rows(style, drawing.grid))
}
