//! Options that several subcommands share.

use std::error::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::BufRead;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use satoku::{
    Counting, Format, Grid, ReadOptions, Rubric, Rule, Shape, Solver, Strategy, Style, Symbols,
    Take,
};
use satoku_encodings::{Cnf, EncodeError, LinearNumbering, Numbering, ParseError};

use crate::idle::Idle;
use crate::status::{name_of, tell};
use crate::stream::output::Output;
use crate::stream::page::Form;
use crate::stream::source::{HowToRead, Source};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Block shape, as rows by columns; overrides what the input says
    #[arg(long, global = true, value_name = "RxC")]
    pub blocks: Option<Shape>,
    /// Write results to this file, which is replaced only on success; `-` is standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Bound the work on each puzzle, confirmation included
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Go on with a puzzle that has several solutions, though text beside it may state a rule
    #[arg(long, global = true)]
    pub as_read: bool,
    /// Threads to use [default: all cores]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

impl Common {
    pub fn threads(&self) -> usize {
        let threads = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS)
    }

    pub fn solver(&self) -> Solver {
        let solver = Solver::new().with_timeout(self.timeout).with_threads(self.threads());
        solver.with_as_read(self.as_read)
    }

    /// A solver for commands that have a time limit even when none is asked for.
    pub fn solver_within(&self, default: Duration) -> Solver {
        self.solver().with_timeout(self.timeout.or(Some(default)))
    }
}

#[derive(Args)]
pub struct Inputs {
    /// A file, `-` for standard input, or a one-line puzzle [default: standard input]
    #[arg(value_name = "INPUT")]
    pub names: Vec<OsString>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Inputs {
    pub fn sources(&self) -> anyhow::Result<Vec<Source>> {
        Source::all(&self.names)
    }

    /// With `--append`, the rows are kept. They must be one table's, as there is one header.
    pub fn how(&self, common: &Common, appends: bool) -> anyhow::Result<HowToRead> {
        ensure!(!appends || self.names.len() <= 1, "--append takes one input");
        Ok(HowToRead { keeps_rows: appends, ..self.reading.how(common) })
    }
}

#[derive(Args, Default)]
pub struct Reading {
    /// The puzzles' format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = readable_format())]
    from: Option<Format>,
    /// The puzzles' symbols: 1-9A-W, 0-F, A-Y, decimal or decimal-0 [default: detected]
    #[arg(long)]
    symbols: Option<Symbols>,
    /// The puzzles' column in a table, by its header or its number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    #[command(flatten)]
    further: FurtherRules,
}

#[derive(Args, Default)]
pub struct FurtherRules {
    /// Add a rule to each puzzle: diagonal, windoku, disjoint, anti-knight, anti-king,
    /// non-consecutive, or any line of the `rules` format
    #[arg(id = "rule", long, value_name = "NAME")]
    pub rules: Vec<Rule>,
}

impl Reading {
    /// It refuses variants, until a command says that it takes them.
    pub fn how(&self, common: &Common) -> HowToRead {
        let mut options = ReadOptions::default();
        (options.format, options.shape, options.symbols) = (self.from, common.blocks, self.symbols);
        HowToRead {
            options,
            column: self.column.clone(),
            rules: self.further.rules.clone(),
            ..HowToRead::default()
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Writing {
    /// The results' format [default: the input's]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL.iter().filter(|format| format.is_written())))]
    pub to: Option<Format>,
    /// The results' symbols [default: the input's]
    #[arg(long, value_name = "SYMBOLS")]
    to_symbols: Option<Symbols>,
}

impl Writing {
    /// The style in which to answer input of this style and shape.
    #[inline(always)]
    pub fn style_for(self, input: Style, shape: Shape) -> Style {
        let style = self.to.map_or(input, |format| input.with_format(format));
        self.to_symbols.map_or(style, |symbols| Self::respelled(style, symbols, shape))
    }

    /// The first time in a run that a format cannot have these symbols, a note says so.
    fn respelled(style: Style, symbols: Symbols, shape: Shape) -> Style {
        static NOTE: Once = Once::new();
        let style = style.with_symbols(symbols);
        if !NOTE.is_completed() && !style.uses(symbols, shape) {
            let (format, side) = (style.format(), shape.side());
            NOTE.call_once(|| {
                tell(&format!(
                    "note: --to-symbols has no effect, as `{format}` cannot write {side}x{side} grids in {symbols}"
                ))
            });
        }
        style
    }

    /// The style of words that name values and draw no grid, for which any symbols will do.
    pub fn style_for_words(self, input: Style, shape: Shape) -> Style {
        let to = self.to.or(self.to_symbols.map(|_| Format::Pretty));
        Self { to, ..self }.style_for(input, shape)
    }

    /// The style in which to write a puzzle again. Unless a format is asked for, it is one that
    /// states the puzzle's rules and blocks.
    #[inline]
    pub fn style_for_puzzle(self, input: Style, puzzle: &Grid) -> Style {
        let needs_rules = self.to.is_none()
            && !(input.format().states_rules_of(puzzle) && input.format().keeps(puzzle.shape()));
        let input = if needs_rules { input.with_format(Format::Rules) } else { input };
        self.style_for(input, puzzle.shape())
    }

    /// Warns of an output that is named as a picture, and will not be the one that it promises.
    pub fn check_name(self, common: &Common) {
        let Some(path) = &common.output else { return };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let advice = match (&*extension, self.to) {
            ("svg", Some(Format::Svg)) => return,
            ("svg", _) => "give --to svg for a picture",
            ("pdf", _) => "`satoku booklet` makes a PDF",
            ("png" | "jpg" | "jpeg" | "gif", _) => "the only picture is --to svg",
            _ => return,
        };
        tell(&format!("note: the name {} does not choose the format: {advice}", name_of(path)));
    }

    /// The format of results for which there is no readable input to follow.
    pub fn format_or_line(self) -> Format {
        self.to.unwrap_or(Format::Line)
    }

    /// The same symbols in `line` form, as a grid has it in JSON and in a table.
    pub fn on_one_line(self) -> Self {
        Self { to: Some(Format::Line), ..self }
    }
}

#[derive(Args, Clone, Copy)]
pub struct Blank {
    /// The sign for an empty cell in the puzzles that are written [default: the format's own]
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    blank: Option<char>,
}

impl Blank {
    #[inline]
    pub fn apply(self, style: Style, shape: Shape) -> anyhow::Result<Style> {
        let Some(blank) = self.blank else { return Ok(style) };
        let (format, side) = (style.format(), shape.side());
        let style = style.with_blank(blank, shape);
        style.with_context(|| {
            format!("{blank:?} cannot be the blank of {side}x{side} grids in `{format}`")
        })
    }
}

#[derive(Args)]
pub struct Splitting {
    /// Write a numbered file for each puzzle into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
}

impl Splitting {
    /// clap refuses `-o` beside `--out-dir` only if it follows the command's name.
    pub fn idle_flags(&self) -> Idle {
        Idle::default().when(self.out_dir.is_some(), &["output"], "with --out-dir")
    }

    pub fn apply(&self, output: Output, inputs: &[Source]) -> Output {
        match &self.out_dir {
            Some(folder) => output.split_into(folder, inputs),
            None => output,
        }
    }
}

#[derive(Args)]
pub struct Marking {
    /// Hold answers to the exact layout of their format
    #[arg(long)]
    pub strict: bool,
    /// Print a JSON object for each answer
    #[arg(long)]
    pub json: bool,
}

impl Marking {
    pub fn rubric<'a>(&self, strategies: &'a [Strategy]) -> Rubric<'a> {
        let mut rubric = Rubric::default();
        (rubric.is_strict, rubric.strategies) = (self.strict, strategies);
        rubric
    }

    pub fn form(&self) -> Form {
        Form::Words.or_json(self.json)
    }
}

#[derive(Args)]
pub struct Taking {
    /// Which statement is the answer: `only` allows no second one, and `last` suits a text that
    /// thinks aloud
    #[arg(long, default_value_t, value_parser = one_of(Take::ALL))]
    pub take: Take,
}

#[derive(Args, Clone, Copy)]
pub struct Variables {
    /// The variable of value v in row r and column c, all from 1: `dense`, `rcv`, or A,B,C,K for
    /// A*r + B*c + C*v + K. Any others are helpers [default: inferred from the clauses]
    #[arg(long, value_parser = numbering, allow_hyphen_values = true)]
    numbering: Option<StatedNumbering>,
}

#[derive(Clone, Copy)]
enum StatedNumbering {
    Named(Numbering),
    Linear(LinearNumbering),
}

fn numbering(text: &str) -> Result<StatedNumbering, EncodeError> {
    text.parse().map(StatedNumbering::Named).or_else(|_| text.parse().map(StatedNumbering::Linear))
}

impl Variables {
    /// Reads anyone's formula as an encoding of a puzzle.
    pub fn read(self, formula: impl BufRead, puzzle: &Grid) -> Result<Cnf, ParseError> {
        match self.numbering {
            Some(StatedNumbering::Linear(linear)) => {
                Cnf::read_numbered(formula, puzzle.into(), linear)
            }
            Some(StatedNumbering::Named(named)) => Cnf::read(formula, puzzle.into(), Some(named)),
            None => Cnf::read(formula, puzzle.into(), None),
        }
    }
}

/// Parses what counts as an assignment.
pub fn counting() -> impl TypedValueParser<Value = Counting> {
    let choices = [
        (Counting::Placed, "Legal placements"),
        (Counting::Tried, "Every value looked at in a chosen cell, legal or not"),
    ];
    let choice = |(counting, help): (Counting, &'static str)| {
        PossibleValue::new(counting.to_string()).help(help)
    };
    PossibleValuesParser::new(choices.map(choice)).try_map(|name| name.parse::<Counting>())
}

/// Parses one of these choices by its name, and lists the names in the help.
pub fn one_of<T>(choices: impl IntoIterator<Item = &'static T>) -> impl TypedValueParser<Value = T>
where
    T: Display + FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.into_iter().map(T::to_string))
        .try_map(|name| name.parse::<T>())
}

/// Parses a format that puzzles can be read from.
pub fn readable_format() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL.iter().filter(|format| format.is_read()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
