//! What a player can see without solving anything: which cells must differ, and which entries are wrong.

use crate::grid::{BLANK, Cell, Grid};
use crate::techniques::Layout;

impl Grid {
    /// The other cells whose values must differ from a cell's, by the classic rules and the puzzle's own.
    ///
    /// ```
    /// use satoku::{Cell, Grid};
    ///
    /// let grid: Grid = "rules 2x2\ncage r1c2 r1c3 r2c3".parse()?;
    /// assert!(grid.peers(Cell::new(0, 1)).contains(&Cell::new(1, 2)));
    /// assert!(!grid.peers(Cell::new(0, 0)).contains(&Cell::new(1, 2)));
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let (layout, shape) = (Layout::of(self), self.shape());
        let peers = shape.index_of(cell).into_iter().flat_map(|index| layout.peers(index));
        peers.map(|&peer| shape.cell_at(peer)).collect()
    }

    /// The filled cells that break a rule as they stand, in reading order: those with the same value as a
    /// cell that must differ, those whose marks lack their value, and those of a rule that no values in its
    /// empty cells could keep.
    ///
    /// ```
    /// use satoku::{Cell, Grid};
    ///
    /// let mut grid: Grid = "3...............".parse()?;
    /// grid.add_rule("thermo r1c1 r1c2 r1c3".parse()?)?;
    /// assert_eq!(grid.clashing_cells(), [Cell::new(0, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clashing_cells(&self) -> Vec<Cell> {
        let layout = Layout::of(self);
        let clashes = |&cell: &usize| {
            self.values()[cell] != BLANK
                && (self.allowed(cell).is_empty() || layout.breaks_a_rule(cell, self))
        };
        (0..self.values().len()).filter(clashes).map(|cell| self.shape().cell_at(cell)).collect()
    }
}
