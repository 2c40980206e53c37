//! ISS's items that name no cells.

use itertools::{Itertools, iproduct};

use super::item::Item;
use super::setting::Setting;
use crate::format::read::error::ReadError;
use crate::grid::{Grid, Spot};

/// The rules for such an item. `None` for any other.
pub(super) fn rules(item: &Item, setting: Setting<'_>) -> Option<Result<Vec<String>, ReadError>> {
    let (shape, side) = (setting.boxes, setting.side());
    let named = |name: &str| vec![name.to_string()];
    let region = |cells: Vec<usize>| {
        format!("extra-region {}", cells.into_iter().map(|cell| Spot::of(cell, shape)).format(" "))
    };
    let has_dots = || {
        setting
            .items
            .iter()
            .any(|it| it.find(&|it| ["WhiteDot", "BlackDot"].contains(&&*it.name)).is_some())
    };
    Some(Ok(match &*item.name {
        "AntiKnight" => named("anti-knight"),
        "AntiKing" => named("anti-king"),
        "GlobalEntropy" => named("global-entropy"),
        "Diagonal" => return Some(item.number(item.argument(0)).map(|slope: i8| named(if slope > 0 { "diagonal+" } else { "diagonal-" }))),
        // These two follow the boxes, even where those are switched off.
        "Windoku" | "DisjointSets" if shape.block_rows() == 1 => Vec::new(),
        "Windoku" if setting.has_boxes && shape.block_rows() == shape.block_columns() => named("windoku"),
        "Windoku" => {
            let windows = |size: usize| (1..side - size).step_by(size + 1).map(move |start| start..start + size);
            let window = |(rows, columns)| iproduct!(rows, columns).map(|(row, column): (usize, usize)| row * side + column).collect();
            iproduct!(windows(shape.block_rows()), windows(shape.block_columns())).map(window).map(region).collect()
        }
        "DisjointSets" if setting.has_boxes => named("disjoint"),
        "DisjointSets" => {
            let boxes = Grid::empty(shape).regions();
            (0..side).map(|nth| region(boxes.iter().map(|cells| cells[nth]).collect())).collect()
        }
        // A dot exempts its edge from our rule, and not from ISS's.
        "AntiConsecutive" if !has_dots() && !setting.is_within_or => named("non-consecutive"),
        "AntiConsecutive" => ["r1c2", "r2c1"]
            .map(|next| format!("everywhere abs(r1c1 - {next}) != 1 as \"Cells that share an edge do not differ by 1.\""))
            .into(),
        "AntiTaxicab" => {
            let words = "No two cells with a value X are exactly X steps apart, along rows and columns.";
            let moves = iproduct!(1..side, 1..side).filter(|(down, across)| down + across <= side);
            let pairs = moves.flat_map(|(down, across)| [(1, across + 1), (across + 1, 1)].map(|(from, to)| (from, down + 1, to, down + across)));
            pairs.map(|(from, row, to, steps)| format!("everywhere not r1c{from} == r{row}c{to} == {steps} as \"{words}\"")).collect()
        }
        "GlobalMod" => named(
            "everywhere distinct(r1c1 % 3, r1c2 % 3, r2c1 % 3, r2c2 % 3) == 3 \
             as \"Every 2x2 square has all three remainders on division by 3.\"",
        ),
        "DutchFlatmates" if side == 9 => {
            // With its top and bottom rows in it, an expression moves only sideways.
            let words = "as \"Each 5 has a 1 right above it, or a 9 right below it.\"";
            let ends = "(r1c1 != 5 or r2c1 == 9) and (r9c1 != 5 or r8c1 == 1)";
            ["r2c1 != 5 or r1c1 == 1 or r3c1 == 9", ends].map(|test| format!("everywhere {test} {words}")).into()
        }
        // One only steers ISS's search, and the other says what full regions say already.
        "SearchPriority" | "RegionSameValues" => Vec::new(),
        "RegionSize" if item.argument(0) == side.to_string() => Vec::new(),
        _ => return None,
    }))
}
