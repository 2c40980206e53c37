//! The items of a field, from rules and to rules.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::de::{Error, IgnoredAny, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Form, Kind, Numbers, Offset, Rule, Shape, Spot};

/// The members of an item that only say how it is drawn.
pub const LOOKS: [&str; 9] = [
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
/// A clone of more cells is split, to stay within the length of a rule.
const CLONED_AT_ONCE: usize = 64;
const DIRECTIONS: [(&str, Offset); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Item {
    Word(&'static str),
    Text(Rule),
    Cells(OnCells<Clue>),
    Letter(OnCells<String>),
    Cell(OnCell),
    Lines(OnLines),
    Arrow(Arrow),
    LittleKiller(LittleKiller),
    Quadruple(Quadruple),
    Clone(Copies),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OnCells<Value> {
    cells: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OnCell {
    cell: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Clue>,
    #[serde(skip_serializing, rename = "cells")]
    _repeated: Option<IgnoredAny>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OnLines {
    lines: Vec<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Clue>,
    /// Some editors repeat the lines' cells here, and some put the one line here alone.
    #[serde(default, skip_serializing)]
    cells: Vec<Name>,
}

impl OnLines {
    fn into_lines<E: Error>(self) -> Result<Vec<Vec<Spot>>, E> {
        let (lines, cells) = (drawn(self.lines).collect_vec(), spots(self.cells));
        let on_lines: FxHashSet<&Spot> = lines.iter().flatten().collect();
        match cells.len() < 2 || cells.iter().all(|cell| on_lines.contains(cell)) {
            true => Ok(lines),
            false if lines.is_empty() => Ok(vec![cells]),
            false => Err(E::custom("expected `cells` that lie on this item's `lines`")),
        }
    }
}

/// Each line starts in the bulb, which is `cells`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Arrow {
    cells: Vec<Name>,
    lines: Vec<Vec<Name>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct LittleKiller {
    cell: Name,
    direction: String,
    /// These follow from the cell and the direction.
    #[serde(default)]
    cells: Vec<Name>,
    value: Option<Clue>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Quadruple {
    cells: Vec<Name>,
    #[serde(default)]
    values: Vec<u32>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Copies {
    cells: Vec<Name>,
    clone_cells: Vec<Name>,
}

/// A clue's number, which is written as a string.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct Clue(u32);

impl Serialize for Clue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A cell's name, such as `R3C7`.
pub struct Name(pub Spot);

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{}C{}", self.0.row, self.0.column)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(name: D) -> Result<Self, D::Error> {
        let name = String::deserialize(name)?;
        Spot::named(&name).map(Self).ok_or_else(|| refusal(&name, "a cell such as R3C7"))
    }
}

fn refusal<E: Error>(found: &str, expected: &str) -> E {
    E::invalid_value(Unexpected::Str(found), &expected)
}

fn spots(names: Vec<Name>) -> Vec<Spot> {
    names.into_iter().map(|name| name.0).collect()
}

fn names(spots: &[Spot]) -> Vec<Name> {
    spots.iter().copied().map(Name).collect()
}

/// The editor leaves lines of one cell behind, which state nothing.
fn drawn(lines: Vec<Vec<Name>>) -> impl Iterator<Item = Vec<Spot>> {
    lines.into_iter().filter(|line| line.len() > 1).map(spots)
}

/// Whether f-puzzles means no clue by a 0 on this kind of rule, which no solution could have.
fn takes_zero_for_blank(kind: Kind) -> bool {
    matches!(kind, Kind::LittleKiller | Kind::XSum | Kind::Skyscraper)
}

/// The rules in an item of the field whose first row in the table has this kind and form.
pub fn rules_in<'de, D: Deserializer<'de>>(
    item: D,
    kind: Kind,
    form: Form,
) -> Result<Vec<Rule>, D::Error> {
    // A clue that was left blank states nothing, unless its rule needs no number.
    let rule = |value: Option<Clue>, spots: Vec<Spot>| {
        let value = value.filter(|clue| clue.0 > 0 || !takes_zero_for_blank(kind));
        (value.is_some() || kind.numbers() != Numbers::One)
            .then(|| Rule::new(kind, value.map(|clue| clue.0), spots))
    };
    Ok(match (kind, form) {
        (_, Form::Cells) => {
            let OnCells { cells, value } = OnCells::deserialize(item)?;
            Vec::from_iter(rule(value, spots(cells)))
        }
        (_, Form::Cell) => {
            let OnCell { cell, value, .. } = OnCell::deserialize(item)?;
            Vec::from_iter(rule(value, vec![cell.0]))
        }
        (_, Form::Lines) => {
            let item = OnLines::deserialize(item)?;
            let value = item.value;
            let cells = |line: Vec<Spot>| match kind {
                Kind::Renban | Kind::Nabner => line.into_iter().unique().collect(),
                _ => line,
            };
            item.into_lines()?.into_iter().filter_map(|line| rule(value, cells(line))).collect()
        }
        (_, Form::Text) => vec![String::deserialize(item)?.parse().map_err(Error::custom)?],
        (Kind::NegativeRatio, _) => match &*String::deserialize(item)? {
            "ratio" => vec![Rule::whole(Kind::NegativeRatio)],
            "xv" => vec![Rule::whole(Kind::NegativeXv)],
            "foglight" => Vec::new(),
            other => return Err(Error::unknown_field(&format!("negative {other}"), &[])),
        },
        (Kind::Arrow, _) => Arrow::deserialize(item)?.rules()?,
        (Kind::X, _) => {
            let OnCells { cells, value } = OnCells::<String>::deserialize(item)?;
            match value.as_deref() {
                None => Vec::new(),
                Some("X" | "x") => vec![Rule::new(Kind::X, [], spots(cells))],
                Some("V" | "v") => vec![Rule::new(Kind::V, [], spots(cells))],
                Some(other) => return Err(refusal(other, "X or V")),
            }
        }
        (Kind::LittleKiller, _) => {
            let LittleKiller { cell, direction, value, .. } = LittleKiller::deserialize(item)?;
            let known = DIRECTIONS.iter().find(|(name, _)| *name == direction);
            let (_, offset) = known.ok_or_else(|| refusal(&direction, "UL, UR, DL or DR"))?;
            Vec::from_iter(rule(value, vec![cell.0, cell.0.moved(*offset)]))
        }
        (Kind::Quadruple, _) => {
            let Quadruple { cells, values } = Quadruple::deserialize(item)?;
            Vec::from_iter((!values.is_empty()).then(|| Rule::new(kind, values, spots(cells))))
        }
        _ => Copies::deserialize(item)?.rules()?,
    })
}

impl Arrow {
    fn rules<E: Error>(self) -> Result<Vec<Rule>, E> {
        let bulb = spots(self.cells);
        let digits = (bulb.len() != 1).then_some(bulb.len() as u32);
        let kind = if digits.is_some() { Kind::Pill } else { Kind::Arrow };
        let rule = |line: Vec<Spot>| match bulb.contains(&line[0]) {
            true => Ok(Rule::new(kind, digits, [&bulb, &line[1..]].concat())),
            false => Err(E::custom("expected lines that start in the arrow's bulb")),
        };
        drawn(self.lines).map(rule).collect()
    }
}

impl Copies {
    fn rules<E: Error>(self) -> Result<Vec<Rule>, E> {
        let (cells, copies) = (spots(self.cells), spots(self.clone_cells));
        if cells.len() != copies.len() {
            return Err(E::custom("expected as many cloneCells as cells"));
        }
        let parts = cells.chunks(CLONED_AT_ONCE).zip(copies.chunks(CLONED_AT_ONCE));
        Ok(parts
            .map(|(cells, copies)| Rule::new(Kind::Clone, [], [cells, copies].concat()))
            .collect())
    }
}

/// The items that state a rule, in a field of this form.
pub fn items_of(rule: &Rule, form: Form, shape: Shape) -> Vec<Item> {
    let (spots, cells) = (&rule.spots, names(&rule.spots));
    let value = rule.numbers.first().copied().map(Clue);
    vec![match (rule.kind, form) {
        (_, Form::Text) => Item::Text(rule.clone()),
        (Kind::NegativeRatio, _) => Item::Word("ratio"),
        (Kind::NegativeXv, _) => Item::Word("xv"),
        (_, Form::Cell) => {
            let item = |cell: Name| Item::Cell(OnCell { cell, value, _repeated: None });
            return cells.into_iter().map(item).collect();
        }
        (_, Form::Lines) => Item::Lines(OnLines { lines: vec![cells], value, cells: Vec::new() }),
        (Kind::X | Kind::V, _) => {
            Item::Letter(OnCells { cells, value: Some(rule.kind.name().to_uppercase()) })
        }
        (Kind::Quadruple, _) => Item::Quadruple(Quadruple { cells, values: rule.numbers.clone() }),
        (Kind::Clone, _) => {
            let (cells, copies) = spots.split_at(spots.len() / 2);
            Item::Clone(Copies { cells: names(cells), clone_cells: names(copies) })
        }
        (Kind::Arrow | Kind::Pill, _) => {
            let (bulb, line) = rule.bulb_and_shaft();
            Item::Arrow(Arrow { cells: names(bulb), lines: vec![names(&line)] })
        }
        (Kind::LittleKiller, _) => {
            let known = DIRECTIONS.iter().find(|(_, offset)| spots[0].moved(*offset) == spots[1]);
            let direction = known.map_or("", |(name, _)| name).into();
            let cells =
                rule.cells(shape).into_iter().map(|cell| Name(Spot::of(cell, shape))).collect();
            Item::LittleKiller(LittleKiller { cell: Name(spots[0]), direction, cells, value })
        }
        _ => Item::Cells(OnCells { cells, value }),
    }]
}
