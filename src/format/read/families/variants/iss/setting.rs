//! The grid that ISS's items are about: its size, its boxes and its regions.

use itertools::Itertools;

use super::item::Item;
use crate::format::read::error::ReadError;
use crate::grid::{Grid, Kind, Rule, Shape, Spot};

const LARGEST_SIDE: usize = 16;
/// The items that only the whole puzzle can have, and that [`Setting::of`] has dealt with.
pub(super) const OF_THE_GRID: [&str; 6] =
    ["Shape", "NoBoxes", "Jigsaw", "FullRankTies", "StrictKropki", "StrictXV"];

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub items: &'a [Item],
    /// The shape that the boxes have, or would have without `NoBoxes`.
    pub boxes: Shape,
    pub has_boxes: bool,
    /// How far `Replicate` moves the items in hand, if they are within one.
    pub shift: Option<(i8, i8)>,
    pub is_within_or: bool,
}

impl<'a> Setting<'a> {
    /// The setting, and the empty grid with its blocks or regions.
    pub fn of(items: &'a [Item]) -> Result<(Self, Grid), ReadError> {
        let mut sizes = items.iter().filter(|item| item.name == "Shape");
        let side = sizes.next().map_or(Ok(9), side_in)?;
        if let Some(second) = sizes.find(|item| side_in(item) != Ok(side)) {
            return Err(second.refusal("states a second size"));
        }
        let boxes = Shape::squarest(side).expect("the side is within ours");
        let has_boxes = boxes.block_rows() > 1 && items.iter().all(|item| item.name != "NoBoxes");
        let setting = Self { items, boxes, has_boxes, shift: None, is_within_or: false };
        let mut jigsaws = items.iter().filter(|item| item.name == "Jigsaw").peekable();
        let has_blocks = has_boxes || jigsaws.peek().is_some();
        let mut grid = Grid::empty(if has_blocks {
            boxes
        } else {
            Shape::new(1, side).expect("rows can be blocks")
        });
        for jigsaw in jigsaws {
            for rule in setting.regions(jigsaw)? {
                grid.add_rule(rule)
                    .map_err(|error| jigsaw.refusal(&format!("is refused: {error}")))?;
            }
        }
        Ok((setting, grid))
    }

    pub fn side(&self) -> usize {
        self.boxes.side()
    }

    pub fn item(&self, name: &str) -> Option<&'a Item> {
        self.items.iter().find(|item| item.name == name)
    }

    /// A jigsaw's regions take the place of the boxes, or come on top of them. One label may be for the cells
    /// that are in no region.
    fn regions(&self, jigsaw: &Item) -> Result<Vec<Rule>, ReadError> {
        let labels = jigsaw.arguments.last().map_or(&[][..], |labels| labels.as_bytes());
        let sets = labels
            .iter()
            .unique()
            .map(|label| labels.iter().positions(|it| it == label).collect_vec());
        let (regions, others): (Vec<Vec<usize>>, Vec<Vec<usize>>) =
            sets.partition(|set| set.len() == self.side());
        if labels.len() != self.boxes.cell_count() || others.len() > 1 {
            return Err(jigsaw.refusal(&format!(
                "takes a label for each cell, and regions of {} cells",
                self.side()
            )));
        }
        let label = |cell: usize| {
            regions.iter().position(|region| region.contains(&cell)).map_or(0, |nth| nth as u32 + 1)
        };
        let extra = |region: &Vec<usize>| {
            Rule::new(Kind::ExtraRegion, [], region.iter().map(|&cell| Spot::of(cell, self.boxes)))
        };
        Ok(match self.has_boxes {
            true => regions.iter().map(extra).collect(),
            false => vec![Rule::new(Kind::Regions, (0..labels.len()).map(label), [])],
        })
    }

    /// A cell such as `R3C7`, whose row and column are one digit each, up to `g` for 16.
    pub fn cell(&self, item: &Item, name: &str) -> Result<Spot, ReadError> {
        let spot = match name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => {
                line(*row).zip(line(*column)).map(|(row, column)| Spot { row, column })
            }
            _ => None,
        };
        let moved = spot.map(|spot| spot.moved(self.shift.unwrap_or_default()));
        moved
            .filter(|spot| spot.index(self.boxes).is_some())
            .ok_or_else(|| item.expected("a cell of the grid, such as R3C7", name))
    }

    pub fn cells(&self, item: &Item, names: &[String]) -> Result<Vec<Spot>, ReadError> {
        names.iter().map(|name| self.cell(item, name)).collect()
    }
}

/// The number of a row or a column.
pub(super) fn line(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(LARGEST_SIDE as u32 + 1).map(|number| number as u8)
}

fn side_in(shape: &Item) -> Result<usize, ReadError> {
    let side = shape
        .argument(0)
        .split_once('x')
        .filter(|(rows, columns)| rows == columns)
        .and_then(|(rows, _)| rows.parse().ok());
    let has_usual_values = |side: &usize| {
        [String::new(), side.to_string(), format!("1-{side}")].contains(&shape.argument(1).into())
    };
    let is_sudoku = ["", "Sudoku"].contains(&shape.argument(2));
    side.filter(|side| (1..=LARGEST_SIDE).contains(side) && has_usual_values(side) && is_sudoku)
        .ok_or_else(|| {
            shape.expected(
                "a square grid with the values from 1 to its side",
                &shape.arguments.join("~"),
            )
        })
}
