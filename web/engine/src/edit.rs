//! A setter's changes to a puzzle.

use anyhow::{Context, ensure};
use satoku::{Cell, Grid, Rule, RuleKind, Spot};
use serde::Deserialize;

use crate::own::Own;
use crate::puzzle::{Puzzle, cells};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    puzzle: Puzzle,
    change: Change,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
enum Change {
    /// Puts a given in some cells. The value 0 empties them.
    Given { cells: Vec<usize>, value: u8 },
    /// Adds a rule on some cells, in the order in which they were selected.
    Add { kind: String, numbers: String, cells: Vec<usize> },
    /// Adds a rule of the setter's own on some cells.
    AddOwn { kind: String, numbers: String, cells: Vec<usize>, own: Own },
    /// Adds a rule that names these places, each a row and a column from 1.
    AddAt { kind: String, numbers: String, spots: Vec<(u8, u8)> },
    /// Puts the rule in `text` in the place of the rule `old`. An empty text only removes that.
    Replace { old: String, text: String },
    /// Gives the rule `old` other numbers.
    Renumber { old: String, numbers: String },
    /// Sets the title. An empty text removes it.
    Title { text: String },
    /// Sets the author. An empty text removes it.
    Author { text: String },
    /// Takes the givens and the rules of the finished puzzle. The title and the author stay, as they may have been
    /// typed in the meantime.
    Finished { puzzle: Puzzle },
    /// Drops the unread texts, to go on with the puzzle as it was read.
    AsRead,
}

/// The puzzle after a change.
pub fn edit(Edit { puzzle, change }: Edit) -> anyhow::Result<Puzzle> {
    let mut grid = puzzle.grid()?;
    let all: Vec<Cell> = cells(&grid).collect();
    let cells_at = |indices: &[usize]| -> Vec<Cell> {
        indices.iter().filter_map(|&index| all.get(index).copied()).collect()
    };
    match change {
        Change::Given { cells, value } => {
            for cell in cells_at(&cells) {
                grid.set(cell, (value > 0).then_some(value))?;
            }
        }
        Change::Add { kind, numbers, cells } => {
            grid.add_rule_on(kind_named(&kind)?, &parse_numbers(&numbers)?, &cells_at(&cells))?;
        }
        Change::AddOwn { kind, numbers, cells, own } => {
            let spots: Vec<Spot> = cells_at(&cells).into_iter().map(Spot::from).collect();
            grid.add_rule(own.rule(kind_named(&kind)?, &parse_numbers(&numbers)?, &spots)?)?;
        }
        Change::AddAt { kind, numbers, spots } => {
            let spots: Vec<Spot> =
                spots.iter().map(|&(row, column)| Spot { row, column }).collect();
            grid.add_rule(Rule::from_parts(
                kind_named(&kind)?,
                &parse_numbers(&numbers)?,
                &spots,
            )?)?;
        }
        Change::Replace { old, text } if text.trim().is_empty() => {
            grid.remove_rule(&old.parse()?);
        }
        Change::Replace { old, text } => {
            grid.replace_rule(&present_rule(&old, &grid)?, text.parse()?)?
        }
        Change::Renumber { old, numbers } => {
            let old = present_rule(&old, &grid)?;
            grid.replace_rule(&old, old.with_numbers(&parse_numbers(&numbers)?)?)?;
        }
        Change::Title { text } => grid.set_title(&text),
        Change::Author { text } => grid.set_author(&text),
        Change::Finished { puzzle } => {
            let draft = std::mem::replace(&mut grid, puzzle.grid()?);
            grid.set_title(draft.title().unwrap_or_default());
            grid.set_author(draft.author().unwrap_or_default());
        }
        Change::AsRead => grid.clear_unread(),
    }
    Ok(Puzzle::of(&grid))
}

/// Another tab may have changed the rule since the setter chose it.
fn present_rule(text: &str, grid: &Grid) -> anyhow::Result<Rule> {
    let rule: Rule = text.parse()?;
    ensure!(grid.rules().contains(&rule), "the puzzle no longer has `{rule}`");
    Ok(rule)
}

fn kind_named(name: &str) -> anyhow::Result<RuleKind> {
    let kind = RuleKind::ALL.iter().copied().find(|kind| kind.to_string() == name);
    kind.with_context(|| format!("there is no rule `{name}`"))
}

/// Parses the numbers that a setter has typed for a rule, such as `1, 2 5`.
fn parse_numbers(text: &str) -> anyhow::Result<Vec<u32>> {
    text.split(|sign: char| sign.is_whitespace() || sign == ',')
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().with_context(|| format!("expected a number, found `{word}`")))
        .collect()
}
