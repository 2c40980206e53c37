//! The `rules` format.

use itertools::Itertools;

use super::{Drawing, plain};
use crate::format::Style;
use crate::format::caption::CaptionLine;
use crate::grid::{Kind, LEAPS, Rule, Spelling};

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
        // The comment tells a reader that the cells in between are not meant.
        _ if rule.leap().is_some() => format!("{rule} # {LEAPS}\n"),
        _ => format!("{rule:#}\n"),
    };
    let spelling = style.spelling().simplest_for(side);
    let mut lines = vec![format!("rules {}\n", drawing.grid.shape())];
    lines.extend(CaptionLine::all_of(drawing.rules()).map(|line| format!("{line}\n")));
    lines.extend((spelling != Spelling::default()).then(|| format!("symbols {spelling}\n")));
    lines.push(plain::rows(style.with_spelling(spelling), drawing.grid));
    lines.extend(drawing.rules().rules().iter().map(line));
    lines.concat()
}
