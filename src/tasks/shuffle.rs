//! Equivalent puzzles, in another arrangement.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::grid::{Flaw, Grid, Kind, Rule, Spot};

impl Grid {
    /// An equivalent puzzle: its values renamed, and its rows and columns moved within the rules.
    /// One with further rules is only mirrored, where they allow that, and has them in another
    /// order. The same seed gives the same result, within a release.
    pub fn shuffled(&self, seed: u64) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        if self.further_rules().is_empty() {
            shuffled(self, random).presented_as(self)
        } else {
            mirrored(self, random)
        }
    }

    /// This solution, moved as [`shuffled`](Self::shuffled) moves its puzzle with the same seed. It
    /// need not be right or full, but it must be of the puzzle's shape.
    ///
    /// ```
    /// use satoku::Grid;
    ///
    /// let (puzzle, solution): (Grid, Grid) = ("1..4..1..3..4..3".parse()?, "1234341223414123".parse()?);
    /// solution.shuffled_like(&puzzle, 7)?.check_solves(&puzzle.shuffled(7))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shuffled_like(&self, puzzle: &Grid, seed: u64) -> Result<Self, Flaw> {
        if self.shape() != puzzle.shape() {
            self.check_solves(puzzle)?;
        }
        // The puzzle's rules decide which moves are allowed, so the values are shuffled under them.
        let moved = self.under(puzzle.further_rules().iter().cloned()).shuffled(seed);
        Ok(moved.under([]))
    }
}

pub(super) fn shuffled(grid: &Grid, random: &mut impl Rng) -> Grid {
    let shape = grid.shape();
    let rows = shuffled_lines(shape.block_rows(), shape.side(), random);
    let columns = shuffled_lines(shape.block_columns(), shape.side(), random);
    let mut names: Vec<u8> = (0..=shape.side() as u8).collect();
    names[1..].shuffle(random);

    let mut result = Grid::empty(shape);
    for (index, (row, column)) in itertools::iproduct!(&rows, &columns).enumerate() {
        let source = row * shape.side() + column;
        result.set_at(index, names[usize::from(grid.values()[source])]);
        if let Some(marks) = grid.marks().get(source) {
            result.confine(index, marks.iter().map(|value| names[usize::from(value)]).collect());
        }
    }
    result
}

/// An order of the lines that keeps each band of `thickness` together.
fn shuffled_lines(thickness: usize, side: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut bands: Vec<Vec<usize>> =
        (0..side).step_by(thickness).map(|first| (first..first + thickness).collect()).collect();
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.shuffle(random);
    bands.concat()
}

fn mirrored(grid: &Grid, random: &mut impl Rng) -> Grid {
    let (shape, has) = (grid.shape(), |kind: Kind| grid.rule_of(kind).is_some());
    // These rules count lines or cells from the top left, or name cells in a text.
    let is_fixed =
        grid.further_rules().iter().any(|rule| rule.kind.is_indexer() || rule.body().is_some())
            || (has(Kind::Disjoint) && has(Kind::Regions));
    let [flips_rows, flips_columns] = [(); 2].map(|()| random.random::<bool>() && !is_fixed);
    let flip = |line: u8, flips: bool| if flips { shape.side() as u8 + 1 - line } else { line };
    let moved = |spot: Spot| Spot {
        row: flip(spot.row, flips_rows),
        column: flip(spot.column, flips_columns),
    };
    let source = |cell: usize| moved(Spot::of(cell, shape)).index(shape).expect("it stays inside");

    let mut rules = grid.rules();
    rules.shuffle(random);
    for Rule { kind, numbers, spots, .. } in &mut rules {
        spots.iter_mut().for_each(|spot| *spot = moved(*spot));
        match (*kind, flips_rows != flips_columns) {
            (Kind::Regions, _) => {
                *numbers = (0..numbers.len()).map(|cell| numbers[source(cell)]).collect()
            }
            (Kind::RisingDiagonal, true) => *kind = Kind::FallingDiagonal,
            (Kind::FallingDiagonal, true) => *kind = Kind::RisingDiagonal,
            _ => {}
        }
    }
    let mut result = grid.under(rules);
    (0..shape.cell_count()).for_each(|cell| result.set_at(cell, grid.values()[source(cell)]));
    result
}
