//! The parts of a puzzle as values, for a front end that shows or edits it.

use super::{Cell, Grid, Kind, Rule, RuleError, Unit};

impl Grid {
    /// The values that a cell's given and its pencil marks allow. Its peers are not looked at.
    /// A [`RuleKind::Candidates`](crate::RuleKind::Candidates) rule strikes some.
    ///
    /// ```
    /// use satoku::{Cell, Grid};
    ///
    /// let mut grid: Grid = "1..4..1..3..4..3".parse()?;
    /// grid.add_rule("candidates 2 4 r1c2".parse()?)?;
    /// assert_eq!(grid.candidates(Cell::new(0, 0)), [1]);
    /// assert_eq!(grid.candidates(Cell::new(0, 1)), [2, 4]);
    /// assert_eq!(grid.candidates(Cell::new(0, 2)), [1, 2, 3, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self, cell: Cell) -> Vec<u8> {
        self.shape.index_of(cell).into_iter().flat_map(|index| self.allowed(index).iter()).collect()
    }

    /// The rows, the columns and the blocks, each with its cells in reading order. In a jigsaw the
    /// regions are the blocks, in the order of their first cells.
    ///
    /// ```
    /// use satoku::{Cell, Grid, Unit};
    ///
    /// let (unit, cells) = Grid::empty("2x2".parse()?).units().remove(11);
    /// assert_eq!((unit, cells[0]), (Unit::Block(3), Cell::new(2, 2)));
    /// # Ok::<(), satoku::ShapeError>(())
    /// ```
    pub fn units(&self) -> Vec<(Unit, Vec<Cell>)> {
        let (shape, units) = (self.shape, self.shape.units());
        let cells = |indices: &[usize]| indices.iter().map(|&index| shape.cell_at(index)).collect();
        let lines = (0..2 * shape.side()).map(|unit| (units.name(unit), cells(units.cells(unit))));
        let regions = self.regions().into_iter().enumerate();
        lines.chain(regions.map(|(nth, region)| (Unit::Block(nth), cells(&region)))).collect()
    }

    /// Takes out one of the [`rules`](Self::rules), and says whether the puzzle had it.
    pub fn remove_rule(&mut self, rule: &Rule) -> bool {
        let mut rules = self.rules();
        let Some(index) = rules.iter().position(|own| own == rule) else { return false };
        rules.remove(index);
        *self = self.under(rules);
        true
    }

    /// Puts a new rule in the place of one of the [`rules`](Self::rules), or after them if the puzzle lacks
    /// the old one. After an error the grid is unchanged.
    ///
    /// ```
    /// let mut grid: satoku::Grid = "................\nodd r1c1\neven r1c2".parse()?;
    /// grid.replace_rule(&"odd r1c1".parse()?, "odd r2c2".parse()?)?;
    /// assert_eq!(grid.rules()[0].to_string(), "odd r2c2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replace_rule(&mut self, old: &Rule, new: Rule) -> Result<(), RuleError> {
        let mut rules = self.rules();
        match rules.iter_mut().find(|own| *own == old) {
            Some(own) => *own = new,
            None => return self.add_rule(new),
        }
        let mut edited = self.under([]);
        rules.into_iter().try_for_each(|rule| edited.restate_rule(rule))?;
        *self = edited;
        Ok(())
    }

    /// This grid as a solution of a puzzle: in its symbols, and with its regions if it is a jigsaw,
    /// since the blocks would clash without them.
    #[inline]
    pub(crate) fn into_solution_of(self, puzzle: &Grid) -> Self {
        if self.shape != puzzle.shape {
            return self;
        }
        let mut solution = Self { spelling: puzzle.spelling, ..self };
        solution.set_caption(None);
        match puzzle.rule_of(Kind::Regions) {
            Some(regions) => solution.under([regions.clone()]),
            None => solution,
        }
    }
}
