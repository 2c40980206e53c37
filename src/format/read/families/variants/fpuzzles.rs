//! f-puzzles JSON: its grid, and which of its fields are rules.

use itertools::Itertools;
use serde::Deserialize;

use super::patches::regions;
use crate::format::fpuzzles::{COLOURS, GridCell, LOOKS, Name, Scenery, Value, rules_in};
use crate::format::read::beside::says_more_than_usual;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::json;
use crate::format::read::families::node::Node;
use crate::format::read::families::rows::matrix::{Matrix, Row};
use crate::format::read::families::typed::Typed;
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Request, Wanted};
use crate::format::read::text::Line;
use crate::format::{Format, own_words};
use crate::grid::{Caption, Form, Grid, Kind, Rule, Shape, Spot, ValueSet};

const NO_RULES: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "metadata",
];
/// A drawing with one of these only shows a rule that has a field of its own.
const KEYS_OF_A_COPY: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

pub(super) fn line(line: &Line, request: &Request) -> Option<Result<Reading, ReadError>> {
    let text = line.original().trim_start_matches('\u{feff}');
    let could_be = text.trim_start().starts_with('{') && text.contains("\"size\"");
    let node = could_be.then(|| json::parse(text, line.place_of(&line.text)))??;
    is_one(&node).then(|| read(&node, request))
}

/// A grid of numbers, or of objects with just a `value`, is a plain list of rows, unless rules go with it.
pub fn is_one(node: &Node) -> bool {
    let (Some(_), Some(grid)) = (node.member("size"), node.member("grid")) else { return false };
    let cells = || grid.children().iter().flat_map(Node::children);
    let is_object =
        |cell: &Node| cell.scalar().is_none() && cell.children().iter().all(|it| it.key.is_some());
    let is_wrapped = |cell: &Node| matches!(cell.children(), [only] if only.name() == "value" || grid_cell(cell).is_err_and(|error| matches!(error.why(), Cause::OtherRules(_))));
    // A figure under a key such as `ratio` is no rule.
    let is_stated = |field: &Node| field.scalar().map_or(field.is_set(), |word| word == "true");
    let has_rules =
        || node.children().iter().any(|field| is_stated(field) && is_rule(field.name()));
    let are_objects = 2 * cells().filter(|cell| is_object(cell)).count() > cells().count();
    (are_objects && !cells().all(is_wrapped)) || (cells().count() > 0 && has_rules())
}

fn is_rule(field: &str) -> bool {
    Kind::fields().any(|(name, ..)| name == field)
}

fn typed(node: &Node) -> Typed<'_> {
    Typed { node, skips: |member| LOOKS.contains(&member.name()) }
}

fn grid_cell(node: &Node) -> Result<GridCell, ReadError> {
    // A region of 0 or null says something, and any other member that is not set does not.
    let skips = |member: &Node| {
        GridCell::NOTES.contains(&member.name())
            || COLOURS.contains(&member.name())
            || !(member.is_set() || member.name() == "region")
    };
    Typed { node, skips }.read(GridCell::deserialize)
}

pub fn read(node: &Node, request: &Request) -> Result<Reading, ReadError> {
    let rows = node.member("grid").filter(|rows| !rows.children().is_empty());
    let (Some(size), Some(rows)) = (node.member("size"), rows) else {
        return Err(node.place.error(Cause::Expected("`size` and `grid`")));
    };
    let usual = Shape::squarest(typed(size).read(u32::deserialize)? as usize)
        .or(Err(size.place.error(Cause::Expected("a size from 1 to 32"))))?;
    let usual = request.options.shape.unwrap_or(usual);
    let blank = |cell: &Node| Entry { glyph: Glyph::Absent, place: cell.place };
    let row = |row: &Node| Row::of(row.children().iter().map(blank).collect(), row.place);
    let matrix = Matrix { rows: rows.children().iter().map(row).collect(), broken_off: None };
    matrix.side(Some(usual.side()))?;

    let nodes = rows.children().iter().flat_map(Node::children).collect_vec();
    let cells: Vec<GridCell> = nodes.iter().copied().map(grid_cell).try_collect()?;
    let mut grid = frame(&cells, usual).map_err(|cause| nodes[0].place.error(cause))?;
    let (mut doubts, mut rules): (Vec<Doubt>, Vec<(Rule, &Node)>) = Default::default();
    for (index, (cell, node)) in cells.iter().zip(nodes.iter().copied()).enumerate() {
        let at_cell = |cause: Cause| node.place.error(cause);
        doubts.extend(fill(&mut grid, index, cell, request.wanted).map_err(at_cell)?);
        let kinds = kinds_in(cell).map_err(at_cell)?.into_iter();
        rules.extend(kinds.map(|kind| (Rule::new(kind, [], [Spot::of(index, usual)]), node)));
    }
    if let Some(solution) = node.member("solution").filter(|_| request.wanted == Wanted::Solution) {
        fill_from_solution(&mut grid, solution)?;
    }
    for field in node.children().iter().filter(|field| field.is_set()) {
        if !NO_RULES.contains(&field.name()) && Scenery::of_field(field.name()).is_none() {
            rules.extend(rules_of(field)?);
        }
    }
    if rules.iter().any(|(rule, _)| rule.kind == Kind::NegativeXv) {
        refuse_blank_xv(node)?;
    }
    join_up(&mut rules, &grid, node);
    // The order of an object's fields means nothing.
    // Those that stand as text share one field, and keep their order.
    rules.sort_by_key(|(rule, _)| (rule.kind as usize).min(Kind::Given as usize));
    for (rule, item) in rules {
        grid.add_rule(rule).map_err(|error| item.place.error(error.into()))?;
    }
    grid.complete_caption(caption(node, &nodes, &grid));
    let progress = progress(&grid, &cells, &nodes);
    let mut reading =
        Reading::plain(grid, Format::Fpuzzles, node.place.line).with_progress(progress);
    reading.doubts = doubts.into_iter().unique_by(std::mem::discriminant).collect();
    Ok(reading)
}

/// A mark without a letter states nothing, but it may be meant to exempt its edge from the negative rule.
fn refuse_blank_xv(node: &Node) -> Result<(), ReadError> {
    let mut marks = node.member("xv").into_iter().flat_map(Node::children);
    let blank = marks.find(|mark| !mark.member("value").is_some_and(Node::is_set));
    let expected =
        Cause::Expected("X or V on this mark: under the negative rule, a blank one is unclear");
    blank.map_or(Ok(()), |mark| Err(mark.place.error(expected)))
}

/// The entries and the centre marks of a player, if the file has any.
fn progress(puzzle: &Grid, cells: &[GridCell], nodes: &[&Node]) -> Option<Grid> {
    let (mut progress, side) = (puzzle.under([]), puzzle.shape().side());
    for (index, (cell, node)) in cells.iter().zip(nodes).enumerate().filter(|(_, it)| !it.0.given) {
        let marks = node.member("centerPencilMarks").into_iter().flat_map(Node::children);
        let marks = marks.filter_map(|mark| typed(mark).read(Value::deserialize).ok());
        let marks: ValueSet = marks.filter_map(|mark| value(mark, side).ok()).collect();
        match cell.value.and_then(|entry| value(entry, side).ok()) {
            Some(entry) => progress.set_at(index, entry),
            None if !marks.is_empty() => progress.confine(index, marks),
            None => {}
        }
    }
    // A file whose cells hold the whole solution stores the answer there.
    (progress != puzzle.under([]) && progress.check_solves(puzzle).is_err()).then_some(progress)
}

/// All that a file has beyond its givens and its rules, which are in `puzzle`.
fn caption(node: &Node, cells: &[&Node], puzzle: &Grid) -> Caption {
    // SudokuPad keeps its title and its prose under `metadata`.
    let metadata = node.member("metadata");
    let text = |key: &str| {
        let members = [Some(node), metadata].into_iter().flatten().filter_map(|it| it.member(key));
        members.filter(|it| it.is_set()).find_map(Node::scalar).unwrap_or_default().into()
    };
    let mut caption =
        Caption { title: text("title"), author: text("author"), ..Caption::default() };

    let rulesets = [node.member("ruleset"), metadata.and_then(|it| it.member("rules"))];
    for ruleset in rulesets.into_iter().flatten().filter(|it| it.is_set()) {
        let prose = ruleset.scalar().map_or_else(|| ruleset.to_json(), String::from);
        let lines = own_words::other_than_own_words(&prose, puzzle);
        caption.unread.extend(lines.filter(|it| says_more_than_usual(it)).map(String::from));
    }
    let misplaced = metadata.into_iter().flat_map(Node::children);
    let misplaced = misplaced.filter(|member| member.is_set() && is_rule(member.name()));
    caption.unread.extend(misplaced.map(|it| format!("{}: {}", it.name(), it.to_json())));

    let object = |name: &str, json: String| format!("{{\"{name}\":{json}}}");
    for field in node.children().iter().filter(|field| field.is_set()) {
        let is_own = |item: &&Node| KEYS_OF_A_COPY.iter().all(|key| item.member(key).is_none());
        let own = || field.children().iter().filter(is_own).map(Node::to_json).join(",");
        match Scenery::of_field(field.name()) {
            Some(Scenery::Fog) => caption.fog.push(object(field.name(), field.to_json())),
            Some(Scenery::Drawing) if !own().is_empty() => {
                caption.drawings.push(object(field.name(), format!("[{}]", own())))
            }
            _ => {}
        }
    }
    for name in COLOURS {
        let colour = |(index, cell): (usize, &&Node)| {
            let colour = cell.member(name).filter(|it| it.is_set())?.to_json();
            Some(format!("\"{}\":{colour}", Name(Spot::of(index, puzzle.shape()))))
        };
        let members = cells.iter().enumerate().filter_map(colour).join(",");
        caption
            .drawings
            .extend((!members.is_empty()).then(|| object(name, format!("{{{members}}}"))));
    }
    caption
}

/// Each rule, with the item that states it. An unknown field may be a rule, and so is refused.
fn rules_of(field: &Node) -> Result<Vec<(Rule, &Node)>, ReadError> {
    let known = Kind::fields().find(|(name, ..)| *name == field.name());
    let (_, kind, form) =
        known.ok_or_else(|| field.place.error(Cause::other_rules(field.name())))?;
    let is_list = field.scalar().is_none() && field.children().iter().all(|it| it.key.is_none());
    let rules = |item| typed(item).read(|item| rules_in(item, kind, form));
    let with_item = |item| Ok(rules(item)?.into_iter().map(move |rule| (rule, item)));
    match form {
        Form::Flag if field.scalar() == Some("true") => Ok(vec![(Rule::whole(kind), field)]),
        Form::Flag => Err(field.place.error(Cause::Expected("true or false"))),
        _ if is_list => field.children().iter().map(with_item).flatten_ok().collect(),
        _ => Err(field.place.error(Cause::instead_of("a list", field.scalar()))),
    }
}

/// The empty grid with the cells' regions, as its blocks if they are some shape's.
fn frame(cells: &[GridCell], usual: Shape) -> Result<Grid, Cause> {
    let label = |(cell, block): (&GridCell, u32)| {
        cell.region.unwrap_or(Some(block as i32 - 1)).filter(|&region| region != -1)
    };
    let labels = cells.iter().zip(Grid::empty(usual).region_labels()).map(label).collect_vec();
    let (stated, side) = (regions(&labels), usual.side());
    let shapes = (1..=side).filter_map(|rows| Shape::new(rows, side / rows).ok());
    let mut blocked = [usual].into_iter().chain(shapes).map(Grid::empty);
    blocked.find(|grid| grid.region_labels() == stated.numbers).map(Ok).unwrap_or_else(|| {
        let mut grid = Grid::empty(usual);
        Ok(grid.add_rule(stated).map(|()| grid)?)
    })
}

fn fill(
    grid: &mut Grid,
    index: usize,
    cell: &GridCell,
    wanted: Wanted,
) -> Result<Option<Doubt>, Cause> {
    let side = grid.shape().side();
    if !cell.given_pencil_marks.is_empty() {
        let marks = cell.given_pencil_marks.iter().map(|&mark| value(mark, side));
        grid.confine(index, marks.collect::<Result<ValueSet, Cause>>()?);
    }
    match cell.value {
        Some(entry) if cell.given || wanted == Wanted::Solution => {
            grid.set_at(index, value(entry, side)?)
        }
        Some(_) => return Ok(Some(Doubt::Progress)),
        None => {}
    }
    Ok(None)
}

/// The rules that older files state in the cell itself.
fn kinds_in(cell: &GridCell) -> Result<Vec<Kind>, Cause> {
    let members =
        [(&cell.parity, [Kind::Odd, Kind::Even]), (&cell.extreme, [Kind::Minimum, Kind::Maximum])];
    let kind = |(name, [one, other]): (&Option<String>, [Kind; 2])| {
        let kind = Kind::named(name.as_ref()?).filter(|kind| [one, other].contains(kind));
        Some(kind.ok_or_else(|| Cause::instead_of(&format!("{one} or {other}"), name.as_deref())))
    };
    members.into_iter().filter_map(kind).collect()
}

/// An answer whose cells are not all filled in may be in the field `solution`.
fn fill_from_solution(grid: &mut Grid, solution: &Node) -> Result<(), ReadError> {
    let shape = grid.shape();
    if grid.blank_count() > 0 && solution.children().len() == shape.cell_count() {
        for (index, entry) in typed(solution).read(Vec::deserialize)?.into_iter().enumerate() {
            grid.set_at(index, value(entry, shape.side()).map_err(|it| solution.place.error(it))?);
        }
    }
    Ok(())
}

fn value(value: Value, side: usize) -> Result<u8, Cause> {
    let number = value.number();
    let (expected, found) = (format!("a value from 1 to {side}"), number.to_string());
    let is_value = (1..=side).contains(&(number as usize));
    is_value.then_some(number as u8).ok_or(Cause::Unexpected { expected, found })
}

/// Both diagonals, and all the windows of a windoku, are one rule each.
fn join_up<'a>(rules: &mut Vec<(Rule, &'a Node)>, grid: &Grid, node: &'a Node) {
    let shape = grid.shape();
    let has_windows = shape.side() > 1 && shape.block_rows() == shape.block_columns();
    for kind in [Kind::Diagonal].into_iter().chain(has_windows.then_some(Kind::Windoku)) {
        let parts = Rule::whole(kind).distinct_sets(shape, &[]);
        let part_of = |rule: &Rule| {
            let may_be = match kind {
                Kind::Diagonal => matches!(rule.kind, Kind::RisingDiagonal | Kind::FallingDiagonal),
                _ => rule.kind == Kind::ExtraRegion && rule.spots.len() == shape.side(),
            };
            let cells = may_be.then(|| {
                rule.distinct_sets(shape, &[]).concat().into_iter().sorted().collect_vec()
            })?;
            parts.iter().position(|part| *part == cells)
        };
        if rules.iter().filter_map(|(rule, _)| part_of(rule)).unique().count() == parts.len() {
            rules.retain(|(rule, _)| part_of(rule).is_none());
            rules.push((Rule::whole(kind), node));
        }
    }
}
