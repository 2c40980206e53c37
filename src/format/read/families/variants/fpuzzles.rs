//! f-puzzles JSON: its grid, and which of its fields are rules.

use itertools::Itertools;

use super::fields::{self, number};
use super::patches::regions;
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::json;
use crate::format::read::families::node::Node;
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Request, Wanted};
use crate::format::read::text::Line;
use crate::grid::{Grid, Kind, Rule, Shape, Spot, ValueSet};

const NO_RULES: [&str; 13] = [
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
    "triggereffect",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// A drawing with one of these only shows a rule that has a field of its own.
const KEYS_OF_A_COPY: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];
const IN_A_CELL: [&str; 10] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "highlight",
    "parity",
    "extreme",
];
/// Older files state these rules in the cell itself, by a field and its value.
const RULES_IN_A_CELL: [(&str, [Kind; 2]); 2] =
    [("parity", [Kind::Odd, Kind::Even]), ("extreme", [Kind::Minimum, Kind::Maximum])];
const COLOURS: [&str; 2] = ["c", "cArray"];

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
    let is_wrapped = |cell: &Node| matches!(cell.children(), [only] if only.name() == "value" || !IN_A_CELL.contains(&only.name()));
    // A figure under a key such as `ratio` is no rule.
    let is_stated = |field: &Node| field.scalar().map_or(field.is_set(), |word| word == "true");
    let has_rules =
        || node.children().iter().any(|field| is_stated(field) && fields::is_rule(field.name()));
    let are_objects = 2 * cells().filter(|cell| is_object(cell)).count() > cells().count();
    (are_objects && !cells().all(is_wrapped)) || (cells().count() > 0 && has_rules())
}

pub fn read(node: &Node, request: &Request) -> Result<Reading, ReadError> {
    let (size, cells) = (node.needed("size")?, node.needed("grid")?);
    let usual = Shape::squarest(number(size)? as usize)
        .or(Err(size.place.error(Cause::Expected("a size from 1 to 32"))))?;
    let usual = request.options.shape.unwrap_or(usual);
    let cells = square(cells, usual.side())?;
    let mut grid = frame(&cells, usual).map_err(|cause| cells[0].place.error(cause))?;
    let mut doubts: Vec<Doubt> = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        doubts.extend(fill(&mut grid, index, cell, request.wanted)?);
    }
    if request.wanted == Wanted::Solution {
        fill_from_solution(&mut grid, node)?;
    }

    let mut rules: Vec<(Rule, &Node)> = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        rules.extend(rules_in_cell(cell, Spot::of(index, usual))?);
    }
    for field in node.children().iter().filter(|field| field.is_set()) {
        let is_copy = |item: &Node| KEYS_OF_A_COPY.iter().any(|key| item.member(key).is_some());
        match field.name() {
            name if DRAWINGS.contains(&name) => {
                doubts.extend((!field.children().iter().all(is_copy)).then_some(Doubt::Drawings))
            }
            "ruleset" => {
                doubts.extend(field.scalar().filter(|prose| says_more(prose)).map(|_| Doubt::Prose))
            }
            // SudokuPad keeps its prose there.
            "metadata" => {
                let prose =
                    field.member("rules").filter(|rules| rules.scalar().is_none_or(says_more));
                let has_rules =
                    field.children().iter().any(|it| it.is_set() && fields::is_rule(it.name()));
                doubts.extend((prose.is_some() || has_rules).then_some(Doubt::Prose))
            }
            name if NO_RULES.contains(&name) => {}
            _ => rules.extend(fields::rules_in(field)?),
        }
    }
    join_up(&mut rules, &grid, node);
    // The order of an object's fields means nothing.
    rules.sort_by_key(|(rule, _)| rule.kind as usize);
    for (rule, item) in rules {
        grid.add_rule(rule).map_err(|error| item.place.error(error.into()))?;
    }
    let doubts = doubts.into_iter().unique_by(std::mem::discriminant).collect();
    Ok(Reading { doubts, ..Reading::plain(grid, Format::Fpuzzles, node.place.line) })
}

fn square(grid: &Node, side: usize) -> Result<Vec<&Node>, ReadError> {
    let rows = grid.children();
    match rows.iter().find(|row| row.children().len() != side) {
        _ if rows.len() != side => {
            Err(grid.place.error(Cause::RowCount { expected: side, found: rows.len() }))
        }
        Some(row) => {
            Err(row.place.error(Cause::RowWidth { expected: side, found: row.children().len() }))
        }
        None => Ok(rows.iter().flat_map(Node::children).collect()),
    }
}

/// The empty grid with the cells' regions, as its blocks if they are some shape's.
fn frame(cells: &[&Node], usual: Shape) -> Result<Grid, Cause> {
    let label = |(cell, block): (&&Node, u32)| match cell.member("region") {
        None => Ok(Some(block - 1)),
        Some(region) if matches!(region.scalar(), Some("null" | "-1")) => Ok(None),
        Some(region) => number(region).map(Some).map_err(|error| error.why().clone()),
    };
    let labels: Vec<Option<u32>> =
        cells.iter().zip(Grid::empty(usual).region_labels()).map(label).try_collect()?;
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
    cell: &Node,
    wanted: Wanted,
) -> Result<Option<Doubt>, ReadError> {
    let side = grid.shape().side();
    let is_known = |field: &&Node| {
        field.key.is_some() && IN_A_CELL.iter().chain(&COLOURS).contains(&field.name())
    };
    if let Some(odd) =
        cell.children().iter().find(|field| !is_known(field)).or(cell.scalar().map(|_| cell))
    {
        return Err(odd.place.error(match &odd.key {
            Some(name) => Cause::OtherRules(name.chars().take(30).collect()),
            None => Cause::Expected("an object for each cell"),
        }));
    }
    let set = |name: &str| cell.member(name).filter(|field| field.is_set());
    if let Some(marks) = set("givenPencilMarks") {
        let marks: ValueSet =
            fields::list(marks)?.iter().map(|mark| value(mark, side)).try_collect()?;
        grid.confine(index, marks);
    }
    match set("value") {
        Some(entry) if set("given").is_some() || wanted == Wanted::Solution => {
            grid.set_at(index, value(entry, side)?)
        }
        Some(_) => return Ok(Some(Doubt::Progress)),
        None => {}
    }
    Ok(COLOURS.into_iter().find_map(set).map(|_| Doubt::Drawings))
}

fn rules_in_cell(cell: &Node, spot: Spot) -> Result<Vec<(Rule, &Node)>, ReadError> {
    let stated = RULES_IN_A_CELL
        .iter()
        .filter_map(|(name, kinds)| Some((cell.member(name).filter(|it| it.is_set())?, kinds)));
    stated
        .map(|(field, [one, other])| {
            let kind =
                field.scalar().and_then(Kind::named).filter(|kind| kind == one || kind == other);
            let kind =
                kind.ok_or_else(|| fields::unexpected(field, &format!("{one} or {other}")))?;
            Ok((Rule::new(kind, [], [spot]), field))
        })
        .collect()
}

/// An answer whose cells are not all filled in may be in the field `solution`.
fn fill_from_solution(grid: &mut Grid, node: &Node) -> Result<(), ReadError> {
    let (shape, values) = (grid.shape(), node.member("solution").map_or(&[][..], Node::children));
    if grid.blank_count() > 0 && values.len() == shape.cell_count() {
        for (index, entry) in values.iter().enumerate() {
            grid.set_at(index, value(entry, shape.side())?);
        }
    }
    Ok(())
}

fn value(node: &Node, side: usize) -> Result<u8, ReadError> {
    match number(node)? as usize {
        value if (1..=side).contains(&value) => Ok(value as u8),
        found => Err(node.place.error(Cause::Unexpected {
            expected: format!("a value from 1 to {side}"),
            found: found.to_string(),
        })),
    }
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

/// Whether prose has more in it than that the usual rules apply.
fn says_more(prose: &str) -> bool {
    const USUAL: [&str; 7] = ["normal", "standard", "classic", "sudoku", "rules", "apply", ""];
    !prose
        .split(|sign: char| !sign.is_alphanumeric())
        .all(|word| USUAL.contains(&&*word.to_lowercase()))
}
