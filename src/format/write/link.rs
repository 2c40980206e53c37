//! A SudokuPad link: f-puzzles JSON, with all that a player needs to see added to it.
//!
//! SudokuPad draws only the fields that f-puzzles itself has. So each other rule stands twice: in its
//! field, for solvers, and as cosmetic shapes, which `fromConstraint` marks as mere copies.

use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::ornament::{Label, Medium, Ornaments, Pen, Point, Stroke};
use super::{Drawing, fpuzzles};
use crate::format::fpuzzles::{Fields, MOST_LINK_UNITS, Name, Value};
use crate::format::looks::{self, Colour};
use crate::format::own_words;
use crate::grid::{Grid, Kind, Rule, Spot};

const ADDRESS: &str = "https://sudokupad.app/fpuzzles";
/// The size of a text and the width of a line are in half cells.
const HALVES: f64 = 2.0;
/// A shape lies at the average of the cells that it names. With this many it can lie nearly anywhere.
const MOST_NAMES: u8 = 24;
/// This is appended to the colour of a tint, since it lies above the lines.
const TRANSLUCENT: &str = "90";

#[derive(Serialize)]
struct Published {
    #[serde(flatten)]
    puzzle: fpuzzles::Puzzle,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Value>>,
    #[serde(flatten)]
    cosmetics: Cosmetics,
}

#[derive(Default, Serialize)]
struct Cosmetics {
    line: Vec<Box<RawValue>>,
    circle: Vec<Box<RawValue>>,
    rectangle: Vec<Box<RawValue>>,
    text: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cosmetic<Shape> {
    #[serde(flatten)]
    shape: Shape,
    from_constraint: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    lines: [Vec<Name>; 1],
    outline_c: String,
    width: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Patch {
    cells: Vec<Name>,
    base_c: String,
    outline_c: String,
    width: f32,
    height: f32,
    angle: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Text {
    cells: Vec<Name>,
    value: String,
    font_c: String,
    size: f32,
}

/// The address of a puzzle, with its solution if it has just one. `None` if it is too large to be read back.
pub(crate) fn link_to(puzzle: &Grid, solution: Option<&Grid>) -> Option<String> {
    let fits = |json: &String| json.encode_utf16().count() <= MOST_LINK_UNITS;
    // Drawing thousands of rules is slow, so the puzzle is first measured without their drawings.
    let json =
        fits(&fpuzzles::write(Drawing::new(puzzle))).then(|| json(Drawing::new(puzzle), solution));
    json.filter(fits).map(|json| address(&json))
}

/// The link shows the drawing's values in its puzzle. It has no solution against which a player's is checked, since
/// a drawing does not say whether there is another.
pub(super) fn write(drawing: Drawing<'_>) -> String {
    address(&json(drawing, None)) + "\n"
}

fn json(drawing: Drawing<'_>, solution: Option<&Grid>) -> String {
    let puzzle = &as_shown(drawing.rules());
    let ornaments = Ornaments::of(Drawing::new(puzzle), Medium::SudokuPad);
    let mut stated = fpuzzles::puzzle(Drawing { puzzle, ..Drawing::new(drawing.grid) });
    for value in stated.grid.iter_mut().flatten().filter_map(|cell| cell.value.as_mut()) {
        *value = Value::OneCharacter(value.number());
    }
    stated.ruleset = ruleset(puzzle, &ornaments.overlapping, &stated.ruleset);
    let cosmetics = Cosmetics::of(ornaments).with_own(&mut stated.scenery);
    let solution = solution
        .map(|grid| grid.values().iter().map(|&it| Value::OneCharacter(it.into())).collect());
    let published = Published { puzzle: stated, solution, cosmetics };
    serde_json::to_string(&published).expect("every key is a string")
}

fn address(json: &str) -> String {
    let packed = lz_str::compress_to_base64(json);
    format!("{ADDRESS}{}", utf8_percent_encode(packed.trim_end_matches('='), NON_ALPHANUMERIC))
}

/// SudokuPad takes every extra region to hold the values from 1 up. A cage with no sum says what a
/// short one means.
fn as_shown(puzzle: &Grid) -> Grid {
    let shown = |rule: Rule| match rule.kind {
        Kind::ExtraRegion if rule.spots.len() < puzzle.shape().side() => {
            Rule::new(Kind::Cage, [], rule.spots)
        }
        _ => rule,
    };
    puzzle.under(puzzle.rules().into_iter().map(shown))
}

fn ruleset(puzzle: &Grid, overlapping: &[Rule], unread: &str) -> String {
    let usual = match puzzle.rule_of(Kind::Regions) {
        Some(_) => own_words::WITHOUT_BLOCKS,
        None => "Normal sudoku rules apply.",
    };
    let overlapping = overlapping.iter().map(|rule| format!("{}{rule}", own_words::OVERLAPPING));
    let own = [usual.into()]
        .into_iter()
        .chain(own_words::letters(puzzle))
        .chain(looks::sentences(puzzle))
        .chain(overlapping);
    own.chain(unread.lines().map(String::from)).join("\n")
}

impl Cosmetics {
    fn of(ornaments: Ornaments) -> Self {
        let mut cosmetics = Self::default();
        ornaments.below.iter().chain(&ornaments.above).for_each(|stroke| cosmetics.add(stroke));
        let text = |Label { text, middle, size, .. }: Label| {
            let (font_c, size) = (Colour::BLACK.to_string(), (HALVES * size) as f32);
            copy(Text { cells: names_around(middle), value: text, font_c, size })
        };
        Self { text: ornaments.labels.into_iter().map(text).collect(), ..cosmetics }
    }

    /// Moves the puzzle's own drawings into the fields that they share with these.
    fn with_own(mut self, scenery: &mut Fields) -> Self {
        let Self { line, circle, rectangle, text } = &mut self;
        for (name, shapes) in
            [("line", line), ("circle", circle), ("rectangle", rectangle), ("text", text)]
        {
            let own = scenery.remove(name).and_then(|it| serde_json::from_str(it.get()).ok());
            shapes.append(&mut own.unwrap_or_default());
        }
        self
    }

    fn add(&mut self, Stroke { points, width, colour, pen, .. }: &Stroke) {
        let colour = format!("{colour}{}", if *pen == Pen::Wash { TRANSLUCENT } else { "" });
        let patch = |from: Point, to: Point| {
            let (right, down) = (to.0 - from.0, to.1 - from.1);
            copy(Patch {
                cells: names_around((from.0 + right / 2.0, from.1 + down / 2.0)),
                base_c: colour.clone(),
                outline_c: colour.clone(),
                width: if from == to { *width } else { right.hypot(down) } as f32,
                height: *width as f32,
                angle: down.atan2(right).to_degrees().round() as f32,
            })
        };
        let cells = points.iter().map(|&point| names_around(point).into_iter().exactly_one().ok());
        match cells.collect::<Option<Vec<Name>>>() {
            _ if points.iter().all_equal() => self.circle.push(patch(points[0], points[0])),
            Some(cells) => self.line.push(copy(Line {
                lines: [cells],
                outline_c: colour,
                width: (HALVES * width) as f32,
            })),
            // A cosmetic line can only join the middles of cells.
            None => self.rectangle.extend(points.windows(2).map(|ends| patch(ends[0], ends[1]))),
        }
    }
}

fn copy(shape: impl Serialize) -> Box<RawValue> {
    to_raw_value(&Cosmetic { shape, from_constraint: "satoku" }).expect("every key is a string")
}

/// As few cells as have their average close to a point.
fn names_around((x, y): Point) -> Vec<Name> {
    // The middle of the first cell is at a half, and its row and column are 1.
    let [row, column] = [y, x].map(|length| (length + 0.5).max(0.0));
    let is_enough = |&count: &u8| {
        let totals = [row, column].map(|line| line * f64::from(count));
        totals.iter().all(|total| (total - total.round()).abs() < 0.02 * f64::from(count))
    };
    let count = u32::from((1..MOST_NAMES).find(is_enough).unwrap_or(MOST_NAMES));
    let share =
        |line: f64, nth: u32| (((line * f64::from(count)).round() as u32 + nth) / count) as u8;
    (0..count).map(|nth| Name(Spot { row: share(row, nth), column: share(column, nth) })).collect()
}
