//! What the page displays of a puzzle.

use satoku::{ClueKind, Format, Grid, Level, Rule, RuleKind, RuleShape, Strategy, Style, Symmetry};
use serde::{Deserialize, Serialize};

use crate::puzzle::{Problem, Progress, Puzzle, cells, index_of, indices_of};

/// All that the page displays of a puzzle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Board {
    title: Option<String>,
    author: Option<String>,
    problem: Problem,
    /// The texts that came with the puzzle and may state a rule, but were not read as one.
    unread: Vec<String>,
    side: usize,
    /// The block shape, such as `2x3`.
    blocks: String,
    /// The puzzle's own symbol for each value, from the first.
    symbols: Vec<String>,
    /// The given in each cell, or 0.
    givens: Vec<u8>,
    clues: Vec<Clue>,
    /// For each cell, the names and numbers of the rules that it is in, such as `cage 15`.
    rules_at: Vec<Vec<String>>,
    /// The cells that have a cage's sum in their top left corner.
    summed: Vec<usize>,
    /// The rules in words for a player.
    words: Vec<String>,
    /// Each kind of rule that could be added.
    kinds: Vec<Kind>,
    /// The colours and the figures in which a rule of one's own can be drawn.
    colours: Vec<&'static str>,
    figures: Vec<&'static str>,
    layers: Layers,
}

/// A kind of rule, as a setter is offered it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Kind {
    /// Its name in the `rules` format.
    name: String,
    title: &'static str,
    meaning: String,
    #[cfg_attr(
        test,
        ts(
            type = r#""grid" | "cell" | "area" | "line" | "edge" | "corner" | "outside" | "diagonal""#
        )
    )]
    shape: RuleShape,
    /// What its numbers stand for, if it takes any.
    numbers_title: Option<&'static str>,
    needs_numbers: bool,
    /// Whether a setter gives it words, a colour and a figure.
    is_own: bool,
    /// What its text is called, if it takes one.
    text_title: Option<&'static str>,
}

/// One of a puzzle's rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clue {
    /// Its line in the `rules` format.
    text: String,
    kind: Kind,
    /// Its numbers, with spaces between them.
    numbers: String,
    /// The row and the column of each place that it names. They count from 1, so 0 is the margin.
    spots: Vec<(u8, u8)>,
}

/// The library's picture as SVG elements, in which a cell is 100 wide.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Layers {
    below: String,
    above: String,
    givens: String,
    font_size: f64,
    /// The room that the clues need on each side of the grid.
    margin: f64,
}

impl Kind {
    fn new(kind: RuleKind, grid: &Grid) -> Self {
        Self {
            name: kind.to_string(),
            title: kind.title(),
            meaning: kind.meaning_in(grid.shape().side()),
            shape: kind.shape(),
            numbers_title: kind.numbers_title(),
            needs_numbers: kind.needs_numbers(),
            is_own: kind.is_own(),
            text_title: kind.text_title(),
        }
    }
}

impl Clue {
    fn new(rule: &Rule, grid: &Grid) -> Self {
        let numbers = rule.numbers().iter().filter(|_| rule.kind().numbers_title().is_some());
        Self {
            text: rule.to_string(),
            kind: Kind::new(rule.kind(), grid),
            numbers: numbers.map(u32::to_string).collect::<Vec<String>>().join(" "),
            spots: rule.spots().iter().map(|spot| (spot.row, spot.column)).collect(),
        }
    }
}

pub fn board(puzzle: Puzzle) -> anyhow::Result<Board> {
    let grid = puzzle.grid()?;
    let (shape, style) = (grid.shape(), Style::of(&grid, Format::Svg));
    let mut rules_at: Vec<Vec<String>> = vec![Vec::new(); shape.cell_count()];
    let (mut clues, mut summed) = (Vec::new(), Vec::new());
    for rule in grid.rules() {
        let (clue, cells) = (Clue::new(&rule, &grid), indices_of(&rule.cells_in(shape)?, &grid));
        let name = format!("{} {}", rule.kind(), clue.numbers);
        cells.iter().for_each(|&cell| rules_at[cell].push(name.trim_end().into()));
        if rule.kind() == RuleKind::Cage && !clue.numbers.is_empty() {
            summed.extend(cells.iter().min());
        }
        clues.push(clue);
    }
    let satoku::Layers { below, above, givens, font_size, margin, .. } = satoku::Layers::of(&grid);
    // Givens are typed into the grid. Their rule is for the parts of an `either`.
    let offered = RuleKind::ALL.iter().filter(|&&kind| kind != RuleKind::Given);
    Ok(Board {
        title: grid.title().map(String::from),
        author: grid.author().map(String::from),
        problem: Problem::of(&grid),
        unread: grid.unread().map(String::from).collect(),
        side: shape.side(),
        blocks: shape.to_string(),
        symbols: (1..=shape.side() as u8).map(|value| style.spell(value, shape)).collect(),
        givens: grid.values().into(),
        clues,
        rules_at,
        summed,
        words: grid.rules_in_words(),
        kinds: offered.map(|&kind| Kind::new(kind, &grid)).collect(),
        colours: Rule::colours().collect(),
        figures: Rule::figures().collect(),
        layers: Layers { below, above, givens, font_size, margin },
    })
}

/// What can be seen of the entries without solving anything.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Glance {
    /// The cells whose givens or entries break a rule.
    clashes: Vec<usize>,
    /// Whether the grid is full, and keeps every rule that was read.
    is_solved: bool,
}

pub fn glance(progress: Progress) -> anyhow::Result<Glance> {
    let puzzle = progress.puzzle.grid()?;
    let filled = progress.written_into(&puzzle)?;
    Ok(Glance {
        clashes: indices_of(&filled.clashing_cells(), &filled),
        is_solved: filled.check_solves(&puzzle).is_ok(),
    })
}

/// Some cells of a puzzle.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chosen {
    puzzle: Puzzle,
    cells: Vec<usize>,
}

/// The cells that must differ from one of the chosen ones.
pub fn peers(chosen: Chosen) -> anyhow::Result<Vec<usize>> {
    let grid = chosen.puzzle.grid()?;
    let own = cells(&grid).filter(|&cell| chosen.cells.contains(&index_of(cell, &grid)));
    let mut peers = indices_of(&own.flat_map(|cell| grid.peers(cell)).collect::<Vec<_>>(), &grid);
    peers.sort_unstable();
    peers.dedup();
    Ok(peers)
}

/// The options in the page's menus.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    formats: Vec<String>,
    levels: Vec<String>,
    /// The kinds of clue that a new puzzle can have.
    kinds: Vec<String>,
    symmetries: Vec<String>,
    strategies: Vec<u8>,
}

pub fn choices((): ()) -> anyhow::Result<Choices> {
    Ok(Choices {
        formats: Format::ALL
            .iter()
            .filter(|format| format.is_written())
            .map(Format::to_string)
            .collect(),
        levels: Level::ALL.iter().map(Level::to_string).collect(),
        kinds: ClueKind::all().iter().map(ClueKind::to_string).collect(),
        symmetries: Symmetry::ALL.iter().map(Symmetry::to_string).collect(),
        strategies: Strategy::ALL.iter().map(|strategy| strategy.number()).collect(),
    })
}
