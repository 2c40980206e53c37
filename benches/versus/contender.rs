//! A program in the race: how it is given an input, and how its answers are checked.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use itertools::Itertools;
use satoku::{
    AnswerReader, Drawing, Format, Grid, Rating, ReadOptions, Reader, Rubric, Shape, Solver, Style,
    Verdict,
};
use satoku_encodings::{Formula, Options};

use crate::measure::{self, Usage};
use crate::workload::Input;
use crate::{Arguments, Task, stuck};

pub struct Contender {
    pub name: String,
    words: Vec<String>,
    manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Plain,
    TakesDimacs,
    TimesItself,
}

impl Contender {
    pub fn satoku(spec: &str, arguments: &Arguments) -> anyhow::Result<Self> {
        let (task, limit) = (arguments.task, arguments.limit.to_string());
        let subcommand: &[&str] = match task {
            Task::Solve | Task::Refute => &["solve"],
            Task::Count => &["count", "--limit", &limit],
            Task::Rate => &["rate", "--classic"],
            Task::Hint => &["hint", "-", "--json"],
            Task::List => &["hint", "-", "--json", "--list"],
            Task::Canonical => &["canonical"],
            Task::Generate => &["generate", "--count", "{count}"],
        };
        let mut own = Self::peer(spec, Manner::Plain)?;
        own.words.retain(|word| {
            !matches!(task, Task::Generate | Task::Canonical | Task::Hint | Task::List)
                || word != "--no-oracle"
        });
        own.words.splice(
            ..0,
            [&[env!("CARGO_BIN_EXE_satoku")], subcommand].concat().into_iter().map(String::from),
        );
        Ok(own)
    }

    pub fn peer(spec: &str, manner: Manner) -> anyhow::Result<Self> {
        let parts =
            spec.split_once('=').and_then(|(name, command)| Some((name, shlex::split(command)?)));
        let (name, words) =
            parts.with_context(|| format!("expected NAME=COMMAND, found {spec}"))?;
        Ok(Self { name: name.into(), words, manner })
    }

    /// `right` holds the outputs for this input that have passed, as checking is slower than solving.
    pub fn run(
        &self,
        input: &Input,
        arguments: &Arguments,
        cap: Duration,
        right: &mut HashSet<Vec<u8>>,
    ) -> anyhow::Result<Usage> {
        let folder = tempfile::tempdir()?;
        let [given, named, printed] = ["in", "out", "stdout"].map(|name| folder.path().join(name));
        self.write(input, &given)?;
        let fill = |word: &String| {
            let word = word
                .replace("{in}", &given.to_string_lossy())
                .replace("{out}", &named.to_string_lossy());
            word.replace("{count}", &input.size.to_string())
        };
        let mut usage =
            measure::run(&self.words.iter().map(fill).collect_vec(), &given, &printed, cap)?;
        let answers = if named.exists() { &named } else { &printed };
        if usage.capped == 0 && self.manner == Manner::TimesItself {
            usage.cpu =
                take_seconds(answers).with_context(|| format!("{} gave no time", self.name))?;
            usage.wall = usage.cpu;
        }
        if usage.capped == 0 && right.insert(fs::read(answers)?) {
            self.check(input, arguments, &given, answers)
                .with_context(|| format!("{} answered wrongly", self.name))?;
        }
        Ok(usage)
    }

    fn write(&self, input: &Input, path: &Path) -> anyhow::Result<()> {
        if let Some(file) = &input.file {
            return Ok(fs::copy(file, path).map(drop)?);
        }
        let mut text: Vec<u8> = Vec::new();
        for puzzle in &input.puzzles {
            if self.manner == Manner::TakesDimacs {
                let mut options = Options::default();
                options.reduce = true;
                Formula::new(puzzle.into(), options)?.write_dimacs(&mut text)?;
            } else {
                let format = match puzzle.shape() {
                    _ if self.manner == Manner::TimesItself => Format::Fpuzzles,
                    _ if !Format::Marks.states_rules_of(puzzle) => Format::Fpuzzles,
                    _ if puzzle.is_variant() => Format::Marks,
                    Shape::CLASSIC => Format::Line,
                    _ => Format::Blocks,
                };
                Style::new(format).draw(Drawing::new(puzzle), &mut text);
            }
        }
        Ok(fs::write(path, text)?)
    }

    fn check(
        &self,
        input: &Input,
        arguments: &Arguments,
        given: &Path,
        answers: &Path,
    ) -> anyhow::Result<()> {
        // The rules alone show a solution right; the oracle would only slow the benchmark down.
        let solver = Solver::new().with_oracle(false);
        let counts = |puzzles: &[Grid]| -> anyhow::Result<Vec<u64>> {
            solver
                .count_all(&puzzles.iter().collect_vec(), arguments.limit)
                .into_iter()
                .map(|count| Ok(count?.found))
                .collect()
        };
        match arguments.task {
            Task::Solve | Task::Refute if self.manner == Manner::TakesDimacs => {
                let decoding = solver.decode(
                    BufReader::new(File::open(given)?),
                    BufReader::new(File::open(answers)?),
                )?;
                ensure!(decoding.verdict != Verdict::Unknown, "it gave up");
            }
            Task::Solve | Task::Refute => {
                let mut answers = AnswerReader::new(File::open(answers)?);
                for puzzle in Reader::new(File::open(given)?, ReadOptions::default()) {
                    let puzzle = puzzle?;
                    let answer = answers.next_for(&puzzle);
                    let assessment =
                        solver.assess(&puzzle.grid, answer.as_ref(), Rubric::default())?;
                    ensure!(assessment.is_right(), "{assessment} for {}", puzzle.grid);
                }
            }
            Task::Count => {
                let expected = counts(&input.puzzles)?.into_iter().map(|count| {
                    format!("{count}{}", if count == arguments.limit { "+" } else { "" })
                });
                ensure!(fs::read_to_string(answers)?.lines().eq(expected), "the counts differ");
            }
            Task::Rate => {
                let has_rating = |line: &&str| {
                    let mut words = line.split([' ', '/', '=']).filter(|word| word.contains('.'));
                    words.any(|word| word.parse::<Rating>().is_ok())
                };
                let rated = fs::read_to_string(answers)?.lines().filter(has_rating).count();
                ensure!(rated == input.size, "it rated {rated} of {} puzzles", input.size);
            }
            Task::Hint | Task::List => {
                stuck::check(&input.puzzles[0], &fs::read_to_string(answers)?)?
            }
            Task::Canonical => {
                let forms = Reader::new(File::open(answers)?, ReadOptions::default())
                    .map(|record| record.ok().map(|record| record.grid));
                ensure!(
                    forms.eq(input.puzzles.iter().map(|puzzle| puzzle.canonical().ok())),
                    "the forms differ"
                );
            }
            Task::Generate => {
                let made: Vec<Grid> = Reader::new(File::open(answers)?, ReadOptions::default())
                    .map_ok(|record| record.grid)
                    .try_collect()?;
                ensure!(
                    counts(&made)? == vec![1; input.size],
                    "expected {} proper puzzles",
                    input.size
                );
            }
        }
        Ok(())
    }
}

/// Removes a file's last line, and reads it as seconds.
fn take_seconds(path: &Path) -> anyhow::Result<Duration> {
    let text = fs::read_to_string(path)?;
    let (answers, seconds) = text.trim_end().rsplit_once('\n').context("it printed one line")?;
    fs::write(path, format!("{answers}\n"))?;
    Ok(Duration::try_from_secs_f64(seconds.trim().parse()?)?)
}
