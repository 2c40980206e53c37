//! The clue counts the values of a line that are higher than all before them.

use super::Stated;
use crate::Literal;
use crate::clauses::FALSE;
use crate::integer::Integer;
use crate::writer::Writer;

pub(super) fn encode(rule: &Stated<'_>, writer: &mut Writer<'_, '_>) {
    // For each height, the literal which says that one of the cells so far is at least that high.
    let mut reached: Vec<Literal> = vec![FALSE; rule.cells.len()];
    let mut seen: Vec<Integer> = Vec::new();
    for &cell in &rule.cells {
        let (is_seen, own) = (writer.helper(), writer.integer(cell));
        for (height, is_reached) in (1..).zip(&mut reached) {
            let stands = writer.is(cell, height);
            writer.define([-stands, *is_reached, is_seen]);
            writer.define([-stands, -*is_reached, -is_seen]);
            *is_reached = writer.any([*is_reached, own.at_least(height)]);
        }
        seen.push(Integer::flag(is_seen));
    }
    writer.add_up(&seen, rule.numbers[0]);
}
