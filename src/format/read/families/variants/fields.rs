//! The rules in one field of f-puzzles JSON.

use itertools::Itertools;

use crate::format::fpuzzles::{DIRECTIONS, FIELDS, Form};
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::node::{Node, Value};
use crate::grid::{Kind, Numbers, Rule, Spot};

/// A clone of more cells is split, to stay within the length of a rule.
const CLONED_AT_ONCE: usize = 64;

/// The members of an item that only say how it is drawn.
const LOOKS: [&str; 9] = [
    "angle",
    "baseC",
    "fontC",
    "fromConstraint",
    "height",
    "isNewConstraint",
    "outlineC",
    "size",
    "width",
];

pub(super) fn is_rule(field: &str) -> bool {
    FIELDS.iter().any(|(name, ..)| *name == field)
}

/// The members that state an item's rule, and those that only repeat them. Any other is refused.
fn members_of(kind: Kind, form: Form) -> &'static [&'static str] {
    match (kind, form) {
        (_, Form::Cells) | (Kind::X, _) => &["cells", "value"],
        (_, Form::Cell) => &["cell", "cells", "value"],
        (Kind::Renban | Kind::Arrow, _) => &["lines", "cells"],
        (_, Form::Lines) => &["lines", "cells", "value"],
        (Kind::LittleKiller, _) => &["cell", "cells", "direction", "value"],
        (Kind::Quadruple, _) => &["cells", "values"],
        (Kind::Clone, _) => &["cells", "cloneCells"],
        _ => &[],
    }
}

/// Each rule, with the item that states it. An unknown field may be a rule, and so is refused.
pub(super) fn rules_in(field: &Node) -> Result<Vec<(Rule, &Node)>, ReadError> {
    let known = FIELDS.iter().find(|(name, ..)| *name == field.name());
    let &(_, kind, form) = known.ok_or_else(|| unknown(field, field.name()))?;
    if form == Form::Flag {
        let rule = (field.scalar() == Some("true")).then(|| vec![(Rule::whole(kind), field)]);
        return rule.ok_or_else(|| field.place.error(Cause::Expected("true or false")));
    }
    let with_item =
        |item| Ok(rules_of(item, kind, form)?.into_iter().map(move |rule| (rule, item)));
    list(field)?.iter().map(with_item).flatten_ok().collect()
}

fn rules_of(item: &Node, kind: Kind, form: Form) -> Result<Vec<Rule>, ReadError> {
    let is_object = item.scalar().is_none() && item.children().iter().all(|it| it.key.is_some());
    if !is_object && kind != Kind::NegativeRatio {
        return Err(unexpected(item, "an object"));
    }
    let is_read = |name: &str| members_of(kind, form).contains(&name) || LOOKS.contains(&name);
    if let Some(odd) = item.children().iter().find(|field| field.is_set() && !is_read(field.name()))
    {
        return Err(unknown(odd, odd.name()));
    }
    let value = item.member("value").filter(|value| !matches!(value.scalar(), Some("" | "null")));
    let numbers = || value.map(number).transpose();
    let cells = |name: &str| spots(item.needed(name)?);
    let lines = || -> Result<Vec<Vec<Spot>>, ReadError> {
        // The editor leaves lines of one cell behind.
        list(item.needed("lines")?)?.iter().map(spots).filter_ok(|line| line.len() > 1).collect()
    };
    Ok(match (kind, form) {
        // A clue that was left blank.
        _ if value.is_none() && (kind.numbers() == Numbers::One || kind == Kind::X) => Vec::new(),
        (_, Form::Cells) => vec![Rule::new(kind, numbers()?, cells("cells")?)],
        (_, Form::Cell) => vec![Rule::new(kind, numbers()?, [spot(item.needed("cell")?)?])],
        (Kind::Renban, _) => lines()?
            .into_iter()
            .map(|line| Rule::new(kind, [], line.into_iter().unique()))
            .collect(),
        (_, Form::Lines) => {
            let numbers = numbers()?;
            lines()?.into_iter().map(|line| Rule::new(kind, numbers, line)).collect()
        }
        (Kind::NegativeRatio, _) => match item.scalar().unwrap_or_default() {
            "ratio" => vec![Rule::whole(Kind::NegativeRatio)],
            "xv" => vec![Rule::whole(Kind::NegativeXv)],
            "foglight" => Vec::new(),
            other => return Err(unknown(item, &format!("negative {other}"))),
        },
        (Kind::Arrow, _) => {
            let bulb = cells("cells")?;
            let digits = (bulb.len() != 1).then_some(bulb.len() as u32);
            let kind = if digits.is_some() { Kind::Pill } else { Kind::Arrow };
            let lines = lines()?;
            // A line's first cell is dropped, so it must be the bulb's.
            if lines.iter().any(|line| !bulb.contains(&line[0])) {
                return Err(item
                    .place
                    .error(Cause::Expected("lines that start in the arrow's bulb")));
            }
            lines.iter().map(|line| Rule::new(kind, digits, [&bulb, &line[1..]].concat())).collect()
        }
        (Kind::X, _) => match item.needed("value")?.scalar() {
            Some("X" | "x") => vec![Rule::new(Kind::X, [], cells("cells")?)],
            Some("V" | "v") => vec![Rule::new(Kind::V, [], cells("cells")?)],
            _ => return Err(item.place.error(Cause::Expected("X or V"))),
        },
        (Kind::LittleKiller, _) => {
            let (clue, direction) = (spot(item.needed("cell")?)?, item.needed("direction")?);
            let offset = DIRECTIONS.iter().find(|(name, _)| direction.scalar() == Some(name));
            let (_, offset) =
                offset.ok_or_else(|| direction.place.error(Cause::Expected("UL, UR, DL or DR")))?;
            vec![Rule::new(kind, numbers()?, [clue, clue.moved(*offset)])]
        }
        (Kind::Quadruple, _) => {
            let values = item.member("values").map_or(Ok(&[][..]), list)?;
            let (values, cells): (Vec<u32>, _) =
                (values.iter().map(number).try_collect()?, cells("cells")?);
            Vec::from_iter((!values.is_empty()).then(|| Rule::new(kind, values, cells)))
        }
        _ => {
            let (cells, copies) = (cells("cells")?, cells("cloneCells")?);
            if cells.len() != copies.len() {
                return Err(item.place.error(Cause::Expected("as many cloneCells as cells")));
            }
            let parts = cells.chunks(CLONED_AT_ONCE).zip(copies.chunks(CLONED_AT_ONCE));
            parts
                .map(|(cells, copies)| Rule::new(Kind::Clone, [], [cells, copies].concat()))
                .collect()
        }
    })
}

fn unknown(node: &Node, name: &str) -> ReadError {
    node.place.error(Cause::OtherRules(name.chars().take(30).collect()))
}

pub(super) fn list(node: &Node) -> Result<&[Node], ReadError> {
    match &node.value {
        Value::List(items) if items.iter().all(|item| item.key.is_none()) => Ok(items),
        _ => Err(unexpected(node, "a list")),
    }
}

pub(super) fn number(node: &Node) -> Result<u32, ReadError> {
    node.scalar()
        .and_then(|text| text.trim().trim_end_matches(".0").parse().ok())
        .ok_or_else(|| unexpected(node, "a whole number"))
}

fn spot(node: &Node) -> Result<Spot, ReadError> {
    node.scalar().and_then(Spot::named).ok_or_else(|| unexpected(node, "a cell such as R3C7"))
}

fn spots(node: &Node) -> Result<Vec<Spot>, ReadError> {
    list(node)?.iter().map(spot).collect()
}

pub(super) fn unexpected(node: &Node, expected: &str) -> ReadError {
    let found = node.scalar().map_or("something else".into(), |text| format!("`{text:.20}`"));
    node.place.error(Cause::Unexpected { expected: expected.into(), found })
}
