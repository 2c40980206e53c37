//! `satoku booklet`.

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use anyhow::{Context, anyhow, ensure};
use clap::{Args, ValueEnum};
use satoku::{
    Booklet, BookletError, Format, Improper, Length, PageLayout, Paper, PerPage, Printable, Solver,
};

use crate::options::{Common, Inputs};
use crate::status::Status;
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::{Pipeline, lock};

#[derive(Args)]
pub struct BookletCommand {
    #[command(flatten)]
    inputs: Inputs,
    /// Puzzles on a page, up to 20; a grid above 12x12 always gets its own [default: as many as print well, up to 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    per_page: Option<u8>,
    /// Answers on a page, up to 40 [default: as many as print well, up to 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=40))]
    answers_per_page: Option<u8>,
    /// The paper size: a4, a5, letter, or any, such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    /// The blank space at each edge, such as 12mm [default: 0.5in]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// Further blank space on the side of the binding
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
    /// What stands above a puzzle
    #[arg(long, value_enum, default_value_t)]
    label: Label,
    /// The heading of every page that is in no section
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", allow_hyphen_values = true)]
    title: String,
    /// Make each input a section, which opens with its rules under its title
    #[arg(long)]
    sections: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Label {
    #[default]
    Rating,
    Level,
    None,
}

/// A booklet in the making.
struct Draft {
    booklet: Booklet,
    /// The name of the input that its latest puzzle is from.
    latest_input: String,
    /// Where each of its puzzles was read.
    locations: Vec<String>,
}

impl Draft {
    fn to_pdf(&self) -> anyhow::Result<Vec<u8>> {
        let location = |number: usize| &self.locations[number - 1];
        self.booklet.to_pdf().map_err(|error| match error {
            BookletError::Repeated(one, other) => {
                anyhow!("{error}: {} and {}", location(one), location(other))
            }
            BookletError::TooSmall(number) | BookletError::AnswerTooSmall(number) => {
                anyhow!("{}: {error}", location(number))
            }
            _ => error.into(),
        })
    }
}

impl BookletCommand {
    fn layout(&self) -> PageLayout {
        let exactly = |count: Option<u8>| Some(PerPage::Exactly(NonZeroUsize::new(count?.into())?));
        let mut layout = PageLayout::default();
        layout.paper = self.paper;
        layout.margin = self.margin.unwrap_or(layout.margin);
        layout.gutter = self.gutter.unwrap_or(layout.gutter);
        layout.puzzles = exactly(self.per_page).unwrap_or(layout.puzzles);
        layout.answers = exactly(self.answers_per_page).unwrap_or(layout.answers);
        layout
    }

    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        ensure!(
            common.output.is_some() || !std::io::stdout().is_terminal(),
            "a PDF is not for a terminal: name a file with -o"
        );
        let booklet =
            Booklet::with_layout(&self.title, self.layout()).context("cannot print the title")?;
        let draft = Arc::new(Mutex::new(Draft {
            booklet,
            latest_input: String::new(),
            locations: Vec::new(),
        }));
        let (solver, sources) = (common.solver(), self.inputs.sources()?);
        let add = |items: &[Item<'_>], page: &mut Page| {
            let Some((record, location)) = page.puzzle_of(&items[0], |_| {}) else { return };
            let Some(Printable { solution, label, level, .. }) = prepare(&solver, location, page)
            else {
                return;
            };
            let label = match self.label {
                Label::Rating => label,
                Label::Level => level.to_string(),
                Label::None => String::new(),
            };
            let (draft, record, location) = (draft.clone(), record.clone(), location.to_string());
            let input = self.sections.then(|| items[0].source.name.clone());
            page.in_turn(move |page| {
                let Draft { booklet, latest_input, locations } = &mut *lock(&draft);
                let mut added = Ok(());
                if let Some(input) = input.filter(|input| input != latest_input) {
                    added = booklet.start_section(record.grid.title().unwrap_or_default());
                    *latest_input = input;
                }
                let style = record.style.with_format(Format::Svg);
                let added =
                    added.and_then(|()| booklet.add(&record.grid, &solution, style, &label));
                page.failure =
                    added.err().map(|error| anyhow!("{location}: cannot print its words: {error}"));
                locations.push(location);
            });
        };
        let pipeline = Pipeline::new(
            Output::new(common.output.as_deref(), &sources)?,
            common.threads(),
            &solver,
            1,
        );
        let mut output =
            pipeline.run_on(&sources, self.inputs.reading.how(common).taking_variants(), add)?;
        if output.totals.status != Status::Done {
            return output.abandon("a puzzle is not fit to print");
        }
        let pdf = lock(&draft).to_pdf()?;
        output.write_all(&pdf).context("cannot write the booklet")?;
        output.finish()
    }
}

/// The puzzle's only solution, and its label. If there is none, the page says why.
fn prepare(
    solver: &Solver,
    location @ Location(_, record): Location<'_>,
    page: &mut Page,
) -> Option<Printable> {
    match solver.printable(&record.grid) {
        Ok(Ok(printable)) => return Some(printable),
        Ok(Err(Improper::Unknown)) => page.out_of_time(location),
        Ok(Err(improper)) => {
            page.note(Status::Negative, format_args!("{location}: it has {improper}"))
        }
        Err(error) => _ = page.withhold(location, &error),
    }
    None
}
