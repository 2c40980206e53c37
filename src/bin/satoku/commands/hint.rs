//! `satoku hint`.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use itertools::Itertools;
use satoku::{
    Advice, Format, Guidance, HintRequest, HintScope, Improper, Notation, Record, Reveal,
};

use super::explain;
use crate::options::{Common, Reading, Writing, one_of};
use crate::status::Status;
use crate::stream::input::Location;
use crate::stream::output::Output;
use crate::stream::page::{Form, Page};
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
    /// The grid as far as it is filled in, perhaps with pencil marks
    progress: Option<OsString>,
    /// Give every step to the end
    #[arg(long, group = "scope")]
    all: bool,
    /// Give the next step alone
    #[arg(long, group = "scope")]
    step: bool,
    /// List every step that can be taken now, short of the forcing chains
    #[arg(long, group = "scope")]
    list: bool,
    /// Take a puzzle with several solutions, and give the steps that hold in all of them
    #[arg(long)]
    draft: bool,
    /// How much to give away: the hardest step's name, also where to look, or everything
    #[arg(long, default_value_t, value_parser = one_of(Reveal::ALL))]
    reveal: Reveal,
    /// How a chain is written: in sentences, or as the forums do
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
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
        let record = sources[0].only_puzzle(&self.reading.how(common).taking_variants())?;
        let progress = match sources.get(1) {
            Some(source) => self.read_progress(source, &record, common)?,
            None => record.clone(),
        };

        let solver = common.solver_within(DEFAULT_TIMEOUT);
        let deadline = solver.deadline();
        let working = Progress::start(&solver, "steps");
        let guidance = solver.guide_with(&record.grid, progress.progress(), self.request());
        drop(working);
        let location = Location(&sources[0], &record);
        let form = self.writing.to.map_or(Form::Words, Form::Grid).or_json(self.json);
        output.print_with(|page| match guidance {
            Ok(guidance) => {
                self.account(location, &guidance, page);
                let style = self.writing.style_for_words(record.style, record.grid.shape());
                let mut view = page.view_of(&record, style);
                (view.has_diagrams, view.reveal) = (self.writing.to.is_some(), self.reveal);
                (view.notation, view.deadline) = (self.notation, deadline);
                page.show(view.show(&guidance), form, None);
                let is_cut_short =
                    view.has_diagrams && guidance.steps().len() > 1 && view.is_out_of_time();
                if is_cut_short && page.totals.unknown == 0 {
                    page.out_of_time(location);
                }
            }
            Err(error) => {
                page.withhold(location, &error);
                page.show(page.view().withheld::<Guidance>(&error), form, None);
            }
        })?;
        output.finish()
    }

    fn request(&self) -> HintRequest {
        let mut request = if self.draft { HintRequest::DRAFT } else { HintRequest::default() };
        request.scope = match self {
            Self { all: true, .. } => HintScope::All,
            Self { step: true, .. } => HintScope::Step,
            Self { list: true, .. } => HintScope::List,
            _ => request.scope,
        };
        request
    }

    /// The progress may be in another format than the puzzle.
    fn read_progress(
        &self,
        source: &Source,
        puzzle: &Record,
        common: &Common,
    ) -> anyhow::Result<Record> {
        let mut how = self.reading.how(common).taking_variants();
        how.options.format = None;
        let progress = source.only_puzzle(&how)?;
        let (side, expected) = (progress.grid.shape().side(), puzzle.grid.shape().side());
        ensure!(
            side == expected,
            "{}: it is {side}x{side}, and the puzzle is {expected}x{expected}",
            Location(source, &progress)
        );
        Ok(progress)
    }

    /// Notes what a hint means for the run.
    fn account(&self, location: Location<'_>, guidance: &Guidance, page: &mut Page) {
        let remark = guidance.remark();
        match &guidance.advice {
            Advice::Steps(_) => {
                let summary = guidance.summary.as_ref().map(ToString::to_string);
                let obstacle =
                    guidance.remark_on_the_obstacle().filter(|_| self.reveal == Reveal::Technique);
                page.notes.extend(summary.or(remark.or(obstacle).map(String::from)));
            }
            Advice::Mistakes(_) | Advice::WrongStrikes(_) | Advice::Stuck(_) => {
                page.raise(Status::Negative);
                page.notes.extend(remark.map(|remark| format!("{location}: {remark}")));
            }
            Advice::Improper(improper @ (Improper::NoSolution | Improper::Several)) => {
                page.raise(Status::Negative);
                if self.writing.to == Some(Format::Svg) {
                    page.notes.push(format!("{location}: {improper}: `satoku explain` says why"));
                } else if let Some(explanation) = &guidance.explanation {
                    explain::account(location, explanation, page);
                }
            }
            _ => page.out_of_time(location),
        }
    }
}
