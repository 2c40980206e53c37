//! The block shape that a grid's borders draw.

use super::matrix::Row;
use crate::format::read::cause::Cause;
use crate::format::read::text::Border;
use crate::grid::Shape;

#[derive(Default)]
pub(super) struct Drawn {
    /// `None` if no blocks are drawn.
    pub shape: Option<Shape>,
    /// Whether one slip could have changed the shape.
    pub is_doubtful: bool,
    /// Whether there are dividers between rows that draw no bands.
    pub has_stray_dividers: bool,
}

/// The rows make a square.
pub(super) fn drawn_shape(rows: &[Row]) -> Result<Drawn, Cause> {
    let side = rows.len();
    let dividers: Vec<Border> = rows.iter().map(|row| row.above).collect();
    let weakest = |column: usize| {
        rows.iter().map(|row| row.borders.get(column).copied()).min().flatten().unwrap_or_default()
    };
    let mut bars: Vec<Border> = (0..side).map(weakest).collect();
    // Aligned numbers leave wide gaps anywhere, so gaps count only if nearly all rows have no others.
    let has_other_gaps = |row: &&Row| row.borders.get(1..) != Some(&bars[1..]);
    if !bars[1..].iter().any(|&bar| bar >= Border::Light)
        && rows.iter().filter(has_other_gaps).count() > 1
    {
        bars.fill(Border::None);
    }
    let periods = (period(&dividers), period(&bars));
    let shape = match periods {
        (Some(1), Some(1)) | (None, None) => None,
        (Some(rows), Some(columns)) if rows * columns != side => {
            return Err(Cause::Borders { rows, columns, side });
        }
        (Some(rows), _) => Shape::new(rows, side / rows).ok(),
        (None, Some(columns)) => Shape::new(side / columns, columns).ok(),
    };
    let is_uneven = dividers[1..].iter().any(|&divider| divider != dividers[1]);
    let squarest = Shape::squarest(side).ok();
    let has_other_shapes =
        squarest.is_some_and(|shape| ![1, shape.block_columns()].contains(&shape.block_rows()));
    let is_doubtful = match periods {
        (None, None) => is_uneven && has_other_shapes,
        (Some(rows), None) => 2 * rows == side && shape != squarest,
        _ => false,
    };
    Ok(Drawn { shape, is_doubtful, has_stray_dividers: is_uneven && periods.0.is_none() })
}

/// The size of the groups that the strongest borders divide a row or a column into, if they are
/// regular. `borders[i]` comes before item i.
fn period(borders: &[Border]) -> Option<usize> {
    let strongest = *borders.get(1..)?.iter().max()?;
    let is_edge = |at: usize| borders[at] == strongest;
    let period = (1..borders.len()).find(|&at| is_edge(at))?;
    let is_regular = borders.len().is_multiple_of(period)
        && (1..borders.len()).all(|at| is_edge(at) == at.is_multiple_of(period));
    // A border at every gap draws cells, not blocks, unless it is heavy.
    (is_regular && (period > 1 || strongest == Border::Heavy)).then_some(period)
}
