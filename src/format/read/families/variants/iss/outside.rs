//! ISS's clues outside the grid.

use itertools::Itertools;

use super::item::Item;
use super::setting::{Setting, line};
use crate::format::read::error::ReadError;
use crate::grid::{Kind, Rule, Spot, Ties, margins};

/// Each clue of such an item, as a line of the `rules` format. `None` for any other item.
pub(super) fn clues(item: &Item, setting: Setting<'_>) -> Option<Result<Vec<String>, ReadError>> {
    let kind = match &*item.name {
        "LittleKiller" => Kind::LittleKiller,
        "Sandwich" => Kind::Sandwich,
        "XSum" => Kind::XSum,
        "Skyscraper" => Kind::Skyscraper,
        "HiddenSkyscraper" => Kind::HiddenSkyscraper,
        "NumberedRoom" => Kind::NumberedRoom,
        "FullRank" => Kind::FullRank,
        _ => return None,
    };
    Some(
        rules(kind, item, setting)
            .and_then(|rules| rules.iter().map(|rule| text(rule, item, setting)).collect()),
    )
}

fn rules(kind: Kind, item: &Item, setting: Setting<'_>) -> Result<Vec<Rule>, ReadError> {
    let rule = |number: &str, spots: &[Spot]| {
        Ok(Rule::new(kind, [item.number(number)?], spots.iter().copied()))
    };
    match kind {
        _ if setting.shift.is_some() => Err(item.refusal("cannot be moved by `Replicate`")),
        Kind::LittleKiller => Ok(vec![rule(item.argument(0), &diagonal(item, setting)?)?]),
        Kind::Sandwich => {
            Ok(vec![rule(item.argument(0), &ends(item, item.argument(1), setting)?[..1])?])
        }
        _ => {
            let clues = item.rest(1).iter().zip(ends(item, item.argument(0), setting)?);
            clues
                .filter(|(number, _)| !number.is_empty())
                .map(|(number, end)| rule(number, &[end]))
                .collect()
        }
    }
}

/// Our `full-rank` ties with no other line, so where ISS allows that it becomes an expression.
fn text(rule: &Rule, item: &Item, setting: Setting<'_>) -> Result<String, ReadError> {
    if rule.kind != Kind::FullRank
        || setting.item("FullRankTies").is_none_or(|ties| ties.argument(0) != "any")
    {
        return Ok(rule.to_string());
    }
    let first = rule
        .cells_in(setting.boxes)
        .map_err(|error| item.refusal(&format!("is refused: {error}")))?[0];
    let (clue, lower) = (rule.spots[0], rule.numbers[0] - 1);
    let words = format!(
        "Of all rows and columns, read from both ends as numbers, just {lower} are lower than the one from {clue} through {first}."
    );
    Ok(format!("require {} as \"{words}\"", rule.ranking(Ties::Allowed, setting.boxes)))
}

/// The rule that no two rows or columns, read from either end, are the same.
pub(super) fn without_ties(setting: Setting<'_>) -> String {
    let shape = setting.boxes;
    let read = |&clue: &Spot| {
        Rule::new(Kind::FullRank, [], [clue])
            .cells(shape)
            .into_iter()
            .map(|it| Spot::of(it, shape))
            .collect_vec()
    };
    let [down, up, right, left] = margins(shape).map(|clues| clues.iter().map(read).collect_vec());
    // Lines from one side differ in their first cells, and each other pair is one of these read backwards.
    let pairs = down
        .iter()
        .cartesian_product(up.iter().chain(&right).chain(&left))
        .chain(right.iter().cartesian_product(&left));
    let differ = |(one, other): (&Vec<Spot>, &Vec<Spot>)| {
        format!("({})", one.iter().zip(other).map(|(a, b)| format!("{a} != {b}")).format(" or "))
    };
    format!(
        "require {} as \"No two rows or columns, read from either end, are the same.\"",
        pairs.map(differ).format(" and ")
    )
}

/// The places before and after a row or a column, such as `R3` or `C7`.
fn ends(item: &Item, name: &str, setting: Setting<'_>) -> Result<[Spot; 2], ReadError> {
    let margins = [0, setting.side() as u8 + 1];
    match *name.as_bytes() {
        [b'R', row] => line(row).map(|row| margins.map(|column| Spot { row, column })),
        [b'C', column] => line(column).map(|column| margins.map(|row| Spot { row, column })),
        _ => None,
    }
    .ok_or_else(|| item.expected("a row or a column, such as R3", name))
}

/// A little killer is named by its first cell, and each edge of the grid has one direction.
fn diagonal(item: &Item, setting: Setting<'_>) -> Result<[Spot; 2], ReadError> {
    let (first, last) = (setting.cell(item, item.argument(1))?, setting.side() as u8);
    let back = match (first.row, first.column) {
        (row, 1) if row < last => (-1, -1),
        (1, _) => (-1, 1),
        (row, column) if column == last && row < last => (1, 1),
        (row, column) if row == last && (2..last).contains(&column) => (1, -1),
        _ => return Err(item.expected("the cell at which a diagonal starts", item.argument(1))),
    };
    Ok([first.moved(back), first])
}
