//! f-puzzles JSON. It is put together as text, so that its fields keep their order.

use itertools::Itertools;

use super::Drawing;
use crate::format::fpuzzles::{DIRECTIONS, FIELDS, Form};
use crate::grid::{BLANK, Grid, Kind, Rule, Shape, Spot};

pub(super) fn write(drawing: Drawing<'_>) -> String {
    let shape = drawing.grid.shape();
    let rules =
        drawing.rules().rules().into_iter().flat_map(|rule| in_parts(rule, shape)).collect_vec();
    let mut fields =
        vec![format!("\"size\":{}", shape.side()), format!("\"grid\":{}", grid(drawing))];
    for alike in FIELDS.chunk_by(|one, other| one.0 == other.0) {
        let (name, _, form) = alike[0];
        let own = alike.iter().flat_map(|field| rules.iter().filter(|rule| rule.kind == field.1));
        let items = own.flat_map(|rule| items(rule, form, shape)).collect_vec();
        if !items.is_empty() {
            fields.push(format!(
                "\"{name}\":{}",
                if form == Form::Flag { "true".into() } else { list(items) }
            ));
        }
    }
    format!("{{{}}}\n", fields.join(","))
}

fn grid(drawing: Drawing<'_>) -> String {
    let (shape, labels) = (drawing.grid.shape(), drawing.rules().region_labels());
    let usual = Shape::squarest(shape.side()).map(|usual| Grid::empty(usual).region_labels());
    let lists_regions = usual.as_ref() != Ok(&labels);
    let numbered = labels.iter().filter(|&&label| label > 0).unique().collect_vec();
    let cell = |(index, &value): (usize, &u8)| {
        let marks = drawing
            .rules()
            .marks()
            .get(index)
            .filter(|marks| (1..shape.side()).contains(&marks.len()));
        let region =
            labels.get(index).and_then(|label| numbered.iter().position(|&it| it == label));
        let fields = [
            (value != BLANK).then(|| format!("\"value\":{value}")),
            (value != BLANK && !drawing.is_filled_in(index)).then(|| "\"given\":true".into()),
            marks.map(|marks| format!("\"givenPencilMarks\":{}", list(marks.iter()))),
            lists_regions.then(|| {
                format!("\"region\":{}", region.map_or("null".into(), |it| it.to_string()))
            }),
        ];
        format!("{{{}}}", fields.into_iter().flatten().join(","))
    };
    let cells = drawing.grid.values().iter().enumerate().map(cell).collect_vec();
    list(cells.chunks(shape.side()).map(list))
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

fn items(rule: &Rule, form: Form, shape: Shape) -> Vec<String> {
    let name = |spot: &Spot| format!("\"R{}C{}\"", spot.row, spot.column);
    let names = |spots: &[Spot]| list(spots.iter().map(name));
    let (spots, cells) = (&rule.spots, names(&rule.spots));
    let value =
        rule.numbers.first().map_or(String::new(), |value| format!(",\"value\":\"{value}\""));
    let fields = match (rule.kind, form) {
        (Kind::NegativeRatio, _) => return vec!["\"ratio\"".into()],
        (Kind::NegativeXv, _) => return vec!["\"xv\"".into()],
        (_, Form::Cell) => {
            return spots
                .iter()
                .map(|spot| format!("{{\"cell\":{}{value}}}", name(spot)))
                .collect();
        }
        (_, Form::Lines) => format!("\"lines\":[{cells}]{value}"),
        (Kind::X | Kind::V, _) => {
            format!("\"cells\":{cells},\"value\":\"{}\"", rule.kind.name().to_uppercase())
        }
        (Kind::Quadruple, _) => format!("\"cells\":{cells},\"values\":{}", list(&rule.numbers)),
        (Kind::Clone, _) => {
            let (cells, copies) = spots.split_at(spots.len() / 2);
            format!("\"cells\":{},\"cloneCells\":{}", names(cells), names(copies))
        }
        (Kind::Arrow | Kind::Pill, _) => {
            let (bulb, line) = rule.bulb_and_shaft();
            format!("\"cells\":{},\"lines\":[{}]", names(bulb), names(&line))
        }
        (Kind::LittleKiller, _) => {
            let direction =
                DIRECTIONS.iter().find(|(_, offset)| spots[0].moved(*offset) == spots[1]);
            let along =
                rule.cells(shape).into_iter().map(|cell| Spot::of(cell, shape)).collect_vec();
            let direction = direction.map_or("", |(name, _)| name);
            format!(
                "\"cell\":{},\"direction\":\"{direction}\",\"cells\":{}{value}",
                name(&spots[0]),
                names(&along)
            )
        }
        _ => format!("\"cells\":{cells}{value}"),
    };
    vec![format!("{{{fields}}}")]
}

fn list(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    format!("[{}]", items.into_iter().join(","))
}
