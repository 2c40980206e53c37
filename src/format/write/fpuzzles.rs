//! f-puzzles JSON.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Drawing;
use crate::format::fpuzzles::{COLOURS, Fields, GridCell, Item, Name, Scenery, Value, items_of};
use crate::grid::{BLANK, Form, Grid, Kind, Rule, Shape, Spot};

#[derive(Serialize)]
pub(super) struct Puzzle {
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    pub grid: Vec<Vec<GridCell>>,
    #[serde(flatten, serialize_with = "in_order")]
    fields: Vec<(&'static str, Field)>,
    /// The rules in words. Here those are the puzzle's unread texts, a line each.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ruleset: String,
    #[serde(flatten)]
    pub scenery: Fields,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Field {
    Flag(bool),
    Items(Vec<Item>),
}

fn in_order<S: Serializer>(fields: &[(&str, Field)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, field)| (name, field)))
}

pub(super) fn write(drawing: Drawing<'_>) -> String {
    serde_json::to_string(&puzzle(drawing)).expect("every key is a string") + "\n"
}

pub(super) fn puzzle(drawing: Drawing<'_>) -> Puzzle {
    let shape = drawing.grid.shape();
    let rules =
        drawing.rules().rules().into_iter().flat_map(|rule| in_parts(rule, shape)).collect_vec();
    let field = |alike: &[(&'static str, Kind, Form)]| {
        let (name, _, form) = alike[0];
        let own = alike.iter().flat_map(|field| rules.iter().filter(|rule| rule.kind == field.1));
        let own: Vec<&Rule> = match form {
            Form::Text => rules.iter().filter(|rule| rule.kind.is_passed_as_text()).collect(),
            _ => own.collect(),
        };
        let items = own.into_iter().flat_map(|rule| items_of(rule, form, shape)).collect_vec();
        (!items.is_empty()).then(|| {
            (name, if form == Form::Flag { Field::Flag(true) } else { Field::Items(items) })
        })
    };
    let known = Kind::fields().collect_vec();
    let fields = known.chunk_by(|one, other| one.0 == other.0).filter_map(field).collect();
    let [title, author] =
        [drawing.rules().title(), drawing.rules().author()].map(|text| text.map(String::from));
    let ruleset = drawing.rules().caption().map(|it| it.unread.join("\n")).unwrap_or_default();
    let mut scenery = Scenery::fields_of(drawing.rules());
    let colours = COLOURS.map(|name| {
        let by_cell = scenery.remove(name).and_then(|it| serde_json::from_str(it.get()).ok());
        by_cell.unwrap_or_default()
    });
    let grid = grid(drawing, colours);
    Puzzle { size: shape.side(), title, author, grid, fields, ruleset, scenery }
}

fn grid(drawing: Drawing<'_>, [colour, colours]: [Fields; 2]) -> Vec<Vec<GridCell>> {
    let (shape, labels) = (drawing.grid.shape(), drawing.rules().region_labels());
    let usual = Shape::squarest(shape.side()).map(|usual| Grid::empty(usual).region_labels());
    let lists_regions = usual.as_ref() != Ok(&labels);
    let numbered = labels.iter().filter(|&&label| label > 0).unique().collect_vec();
    let cell = |index: usize| {
        let value = drawing.grid.values()[index];
        let marks = drawing.rules().marks().get(index).filter(|marks| marks.len() < shape.side());
        let region = numbered.iter().position(|&&label| label == labels[index]);
        let name = Name(Spot::of(index, shape)).to_string();
        GridCell {
            colour: colour.get(&name).cloned(),
            colours: colours.get(&name).cloned(),
            value: (value != BLANK).then_some(Value::Number(value.into())),
            given: value != BLANK && !drawing.is_filled_in(index),
            given_pencil_marks: marks
                .iter()
                .flat_map(|marks| marks.iter())
                .map(|mark| Value::Number(mark.into()))
                .collect(),
            region: lists_regions.then_some(region.map(|region| region as i32)),
            ..GridCell::default()
        }
    };
    let row = |row: usize| (row * shape.side()..).take(shape.side()).map(cell).collect();
    (0..shape.side()).map(row).collect()
}

/// The rules that f-puzzles has no one field for.
fn in_parts(rule: Rule, shape: Shape) -> Vec<Rule> {
    let window = |cells: Vec<usize>| {
        Rule::new(Kind::ExtraRegion, [], cells.into_iter().map(|cell| Spot::of(cell, shape)))
    };
    match rule.kind {
        Kind::Diagonal => [Kind::RisingDiagonal, Kind::FallingDiagonal].map(Rule::whole).into(),
        Kind::Windoku => rule.distinct_sets(shape, &[]).into_iter().map(window).collect(),
        _ => vec![rule],
    }
}
