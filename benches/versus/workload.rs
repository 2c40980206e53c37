//! The puzzles of one row of the table, as the inputs of one process or of many.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use itertools::Itertools;
use satoku::{Format, Grid, ReadOptions, Reader, Recipe, Shape, Solver};

use crate::{Arguments, Task, stuck, unsolvable};

const DEFAULT_COPIES: u64 = 3;

pub struct Workload {
    pub name: String,
    pub inputs: Vec<Input>,
    /// How many inputs in a row are shuffled copies of one puzzle.
    pub copies: usize,
}

/// What one process is given.
pub struct Input {
    pub puzzles: Vec<Grid>,
    /// The number of puzzles, or of those to be generated.
    pub size: usize,
    /// The file that holds them, if the process gets that as it is written.
    pub file: Option<PathBuf>,
}

impl Workload {
    pub fn all(arguments: &Arguments) -> anyhow::Result<Vec<Self>> {
        if arguments.task == Task::Generate {
            let input = |_| Input { puzzles: Vec::new(), size: arguments.at_least, file: None };
            let inputs = (0..arguments.shuffles.unwrap_or(1)).map(input).collect();
            return Ok(vec![Self { name: "9x9".into(), inputs, copies: 1 }]);
        }
        if arguments.sets.is_empty() {
            let generated = |(shape, count): (Shape, u64)| {
                let mut puzzles = Vec::new();
                Solver::new().generate(&Recipe::new(shape, arguments.seed), count, |puzzle| {
                    puzzles.push(puzzle);
                    ControlFlow::Continue(())
                });
                Ok(Self::new(
                    format!("generated {shape}"),
                    puzzles.into_iter().try_collect()?,
                    arguments,
                ))
            };
            return [(Shape::CLASSIC, 2000), (Shape::new(4, 4)?, 10)]
                .into_iter()
                .map(generated)
                .collect();
        }
        let named = |path: &PathBuf| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let inputs: Vec<Input> = files_in(path)?.into_iter().map(Input::of).try_collect()?;
            Ok(match arguments.as_written {
                true => Self { name, inputs, copies: 1 },
                false => Self::new(
                    name,
                    inputs.into_iter().flat_map(|it| it.puzzles).collect(),
                    arguments,
                ),
            })
        };
        arguments.sets.iter().map(named).collect()
    }

    fn new(name: String, mut puzzles: Vec<Grid>, arguments: &Arguments) -> Self {
        if arguments.task == Task::Refute {
            puzzles =
                puzzles.iter().filter_map(|puzzle| unsolvable::from(puzzle, arguments)).collect();
        }
        let is_hinted = matches!(arguments.task, Task::Hint | Task::List);
        if is_hinted {
            puzzles = puzzles.iter().filter_map(stuck::position_of).collect();
        }
        let is_classic = puzzles.iter().all(|puzzle| {
            puzzle.shape() == Shape::CLASSIC && Format::Marks.states_rules_of(puzzle)
        });
        let shuffled = |(puzzle, seed): (&Grid, u64)| puzzle.shuffled(seed);
        if is_classic && !is_hinted && arguments.shuffles.is_none() && arguments.sat_peer.is_empty()
        {
            let size = arguments.at_least.max(1).next_multiple_of(puzzles.len().max(1));
            let seeds = arguments.seed << 32..;
            let puzzles = puzzles.iter().cycle().zip(seeds).take(size).map(shuffled).collect();
            return Self { name, inputs: vec![Input { puzzles, size, file: None }], copies: 1 };
        }
        let copies = arguments.shuffles.unwrap_or(DEFAULT_COPIES);
        let each = puzzles.iter().cartesian_product(arguments.seed..arguments.seed + copies);
        let inputs =
            each.map(shuffled).map(|puzzle| Input { puzzles: vec![puzzle], size: 1, file: None });
        Self { name, inputs: inputs.collect(), copies: copies as usize }
    }
}

impl Input {
    fn of(file: PathBuf) -> anyhow::Result<Self> {
        let read = || -> anyhow::Result<Vec<Grid>> {
            let records = Reader::new(File::open(&file)?, ReadOptions::default());
            records.map(|record| Ok(record?.grid)).collect()
        };
        let puzzles = read().with_context(|| file.display().to_string())?;
        Ok(Self { size: puzzles.len(), puzzles, file: Some(file) })
    }
}

fn files_in(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries: Vec<PathBuf> = fs::read_dir(path)?.map_ok(|entry| entry.path()).try_collect()?;
    entries.iter().sorted().map(|entry| files_in(entry)).flatten_ok().collect()
}
