//! `satoku hint`.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use itertools::Itertools;
use satoku::{Advice, Cell, Drawing, Format, Improper, Record, Step, Style, Tile};
use serde_json::json;

use super::{explain, rate};
use crate::options::{Common, Reading, Writing, one_of};
use crate::status::Status;
use crate::stream::input::Location;
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::progress::Progress;
use crate::stream::source::Source;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(mut_arg("to", |to| {
    to.help("Draw each step").value_parser(one_of(&[Format::Pretty, Format::Svg]))
}))]
pub struct Hint {
    /// A file, `-` for standard input, or a one-line puzzle
    puzzle: OsString,
    /// The grid as far as it is filled in
    progress: Option<OsString>,
    /// Give every step to the end
    #[arg(long)]
    all: bool,
    /// Print a JSON object for each step
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    writing: Writing,
}

impl Hint {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let names = [&self.puzzle].into_iter().chain(&self.progress);
        let sources = names.map(|name| Source::new(name)).collect_vec();
        Source::check_standard_input(&sources)?;
        let mut output = Output::new(common.output.as_deref(), &sources)?;
        let record = sources[0].only_puzzle(&self.reading.how(common))?;
        let progress = match sources.get(1) {
            Some(source) => self.read_progress(source, &record, common)?,
            None => record.clone(),
        };

        let solver = common.solver_within(DEFAULT_TIMEOUT);
        let working = Progress::start(&solver, "steps");
        let advice = match self.all {
            true => solver.hint_all(&record.grid, &progress.grid),
            false => solver.hint(&record.grid, &progress.grid),
        };
        drop(working);
        let (style, location) =
            (self.writing.style_for(record.style), Location(&sources[0], &record));
        output.print_with(|page| match advice {
            Ok(Advice::Steps(steps)) if steps.is_empty() => {
                page.note(Status::Done, "The grid is full, and right.")
            }
            Ok(Advice::Steps(steps)) => self.write_steps(&steps, style, page),
            Ok(Advice::Mistakes(cells)) => self.write_mistakes(&cells, &progress, style, page),
            Ok(Advice::Stuck(steps)) => {
                self.write_steps(&steps, style, page);
                page.note(Status::Negative, format_args!("{location}: no technique gets further"));
            }
            Ok(Advice::OutOfTime(steps)) => {
                self.write_steps(&steps, style, page);
                self.write_unknown(style, page);
                page.out_of_time(location);
            }
            Ok(Advice::Improper(improper @ (Improper::NoSolution | Improper::Several))) => {
                page.raise(Status::Negative);
                match style.format() {
                    Format::Svg => {
                        page.tiles.push(Tile::note(&improper.to_string()));
                        page.notes
                            .push(format!("{location}: {improper}: `satoku explain` says why"));
                    }
                    _ => explain::explain(&solver, location, self.json, page),
                }
            }
            Ok(_) => {
                self.write_unknown(style, page);
                page.out_of_time(location);
            }
            Err(disagreement) => page.note(Status::Bug, format_args!("{location}: {disagreement}")),
        })?;
        output.finish()
    }

    /// The progress may be in another format, and takes its blocks from the puzzle.
    fn read_progress(
        &self,
        source: &Source,
        puzzle: &Record,
        common: &Common,
    ) -> anyhow::Result<Record> {
        let mut how = self.reading.how(common);
        how.options.format = None;
        let (found, shape) = (source.only_puzzle(&how)?, puzzle.grid.shape());
        let (side, expected) = (found.grid.shape().side(), shape.side());
        ensure!(
            side == expected,
            "{}: it is {side}x{side}, and the puzzle is {expected}x{expected}",
            Location(source, &found)
        );
        let grid =
            satoku::Grid::from_values(shape, found.grid.values()).expect("the sides are equal");
        let mut progress = found;
        progress.grid = grid;
        Ok(progress)
    }

    fn write_steps(&self, steps: &[Step], style: Style, page: &mut Page) {
        for step in steps {
            let named = |(cell, value): (Cell, u8)| format!("{cell}={value}");
            let line = || format!("{} ({}). {}", step.technique(), step.rating(), step.text(style));
            match self.writing.to {
                _ if self.json => page.line(json!({
                    "technique": step.technique().to_string(),
                    "rating": rate::number(step.rating()),
                    "text": step.text(style),
                    "place": step.place().into_iter().map(named).collect_vec(),
                    "strike": step.strikes().into_iter().map(named).collect_vec(),
                })),
                Some(Format::Svg) => page.tiles.push(step.tile(style)),
                Some(_) => {
                    page.gap();
                    page.line(step.draw(style, page.has_colour) + &line());
                }
                None => page.line(line()),
            }
        }
    }

    fn write_mistakes(&self, cells: &[Cell], progress: &Record, style: Style, page: &mut Page) {
        page.raise(Status::Negative);
        let text = format!("Wrong: {}.", cells.iter().join(", "));
        let mut drawing = Drawing::new(&progress.grid);
        drawing.marked = cells;
        match self.writing.to {
            _ if self.json => {
                page.line(json!({ "mistakes": cells.iter().map(Cell::to_string).collect_vec() }))
            }
            Some(Format::Svg) => page.tiles.push(Tile::grid(style, drawing).with_caption(&text)),
            Some(_) => {
                page.draw(style, drawing);
                page.line(text);
            }
            None => page.line(text),
        }
    }

    fn write_unknown(&self, style: Style, page: &mut Page) {
        match self.json {
            true => page.line(json!({ "verdict": "unknown" })),
            false => page.in_place_of_grid(style.format(), "unknown"),
        }
    }
}
