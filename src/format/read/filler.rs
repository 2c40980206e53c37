//! What stands between records and means nothing: empty lines, comments, rules and margins.

use super::detect::Mode;
use super::lines::Line;
use super::one_line::is_square;
use super::{Reader, grid, kind, spreadsheet};
use crate::grid::{MAX_SIDE, Shape};

/// How many empty rows are looked at together. No grid starts with more than half of them.
const EMPTY_ROWS_AT_ONCE: usize = 2 * (MAX_SIDE + 1);

impl Reader<'_> {
    /// How many lines can be passed over, from this next one on.
    pub(super) fn filler_from(&mut self, line: &Line) -> usize {
        if line.is_empty() || line.content().trim_start().starts_with("```") {
            1
        } else if spreadsheet::is_empty_row(line) {
            self.margin_from(line)
        } else {
            usize::from(kind::rule_strength(line).is_some() && !self.is_rule_of_blanks(line))
        }
    }

    /// Empty rows are a grid's own if they lead to a filled one, or stand alone as a whole grid.
    fn margin_from(&mut self, first: &Line) -> usize {
        let rows = (0..EMPTY_ROWS_AT_ONCE).map_while(|ahead| self.lines.peek(ahead));
        let run = rows.take_while(spreadsheet::is_empty_row).count();
        if run == EMPTY_ROWS_AT_ONCE {
            return run / 2;
        }
        let is_row =
            |line: Line| spreadsheet::delimiter_of(&line).is_some() && !kind::is_title(&line);
        let width =
            spreadsheet::delimiter_of(first).map(|glyph| spreadsheet::fields(first, glyph).count());
        let stands_alone = self.record_end.is_none_or(|end| first.number > end + 1);
        let is_whole_grid = stands_alone && width == Some(run);
        if is_whole_grid || self.lines.peek(run).is_some_and(is_row) { 0 } else { run }
    }

    /// A rule of one sign may be blanks: a whole puzzle of them, or a grid's first row.
    fn is_rule_of_blanks(&mut self, line: &Line) -> bool {
        let length = line.content().trim().len();
        match (&self.mode, kind::sole_sign(line)) {
            (_, None) => false,
            (Mode::OneLine, _) => is_square(length),
            _ => {
                length == Shape::CLASSIC.cell_count()
                    || grid::starts_with_blank_row(&mut self.lines, self.options.shape)
            }
        }
    }
}
