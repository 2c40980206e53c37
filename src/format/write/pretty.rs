//! A grid drawn with box characters.

use itertools::Itertools;

use super::Drawing;
use crate::format::Style;
use crate::grid::Kind;

const RED: &str = "\x1b[31m";
const REVERSED: &str = "\x1b[7m";
const PLAIN: &str = "\x1b[0m";

pub(super) fn draw(style: Style, drawing: Drawing<'_>) -> String {
    let shape = drawing.grid.shape();
    // A jigsaw has no blocks, and its regions are not drawn.
    let (band, stack) = match drawing.rules().rule_of(Kind::Regions) {
        Some(_) => (shape.side(), shape.side()),
        None => (shape.block_rows(), shape.block_columns()),
    };
    let spellings = style.spellings(drawing.grid, ".");
    let width = spellings.iter().map(String::len).max().unwrap_or(1);

    let cell = |index: usize| {
        let symbol = format!("{:>width$}", spellings[usize::from(drawing.grid.values()[index])]);
        let (text, colour) = match drawing.marked {
            [] => (symbol, None),
            marked if marked.contains(&shape.cell_at(index)) => {
                (format!("[{symbol}]"), Some(REVERSED))
            }
            _ => (format!(" {symbol} "), None),
        };
        match colour.or(drawing.is_filled_in(index).then_some(RED)) {
            Some(colour) if drawing.has_colour => format!("{colour}{text}{PLAIN}"),
            _ => text,
        }
    };
    // Brackets take the place of the gaps, so if any cell is bracketed, each brings its own margins.
    let (gap, block_width) = match drawing.marked {
        [] => (" ", stack * (width + 1) + 1),
        _ => ("", stack * (width + 2)),
    };
    let cells: Vec<String> = (0..shape.cell_count()).map(cell).collect();
    let row = |cells: &[String]| {
        let mut blocks = cells.chunks(stack).map(|part| format!("{gap}{}{gap}", part.join(gap)));
        format!("┃{}┃\n", blocks.join("┃"))
    };
    let divider = |left: char, crossing: &str, right: char| {
        format!(
            "{left}{}{right}\n",
            vec!["━".repeat(block_width); shape.side() / stack].join(crossing)
        )
    };
    let rows: Vec<String> = cells.chunks(shape.side()).map(row).collect();
    let bands = rows.chunks(band).map(<[String]>::concat).join(&divider('┣', "╋", '┫'));
    divider('┏', "┳", '┓') + &bands + &divider('┗', "┻", '┛')
}
