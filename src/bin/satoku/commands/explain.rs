//! `satoku explain`.

use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use satoku::{
    Ambiguity, Cell, Conflict, Drawing, Explanation, Finding, Format, Grid, Proper, Reason, Record,
    Repair, Rule, Solver,
};
use serde_json::{Value, json};

use super::rate;
use crate::options::{Common, Inputs, Writing};
use crate::status::Status;
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::Pipeline;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let solver = common.solver_within(DEFAULT_TIMEOUT);
        let sources = self.inputs.sources()?;
        let output = Output::new(common.output.as_deref(), &sources)?;
        let explain_each = |items: &[Item<'_>], page: &mut Page| {
            for item in items {
                if let Some((_, location)) =
                    page.puzzle_of(item, |page| only("invalid", self.json, page))
                {
                    explain(&solver, location, self.json, page);
                }
            }
        };
        let pipeline = Pipeline::new(output, common, &solver, 1);
        pipeline
            .run_on(&sources, self.inputs.reading.how(common).taking_variants(), explain_each)?
            .finish()
    }
}

pub fn explain(
    solver: &Solver,
    location @ Location(_, record): Location<'_>,
    json: bool,
    page: &mut Page,
) {
    match solver.explain(&record.grid) {
        Ok(explanation) => {
            if matches!(explanation.finding, Finding::Unsolvable(_)) {
                page.unsolvable(location);
            }
            if !explanation.is_complete {
                page.out_of_time(location);
            }
            let words = Words { record, is_complete: explanation.is_complete };
            if json { page.line(words.json(&explanation)) } else { words.write(&explanation, page) }
        }
        Err(disagreement) => {
            page.note(Status::Bug, format_args!("{location}: {disagreement}"));
            only("unknown", json, page);
        }
    }
}

/// Writes a word in place of a finding.
fn only(word: &str, json: bool, page: &mut Page) {
    if json {
        page.line(json!({ "verdict": word }))
    } else {
        page.in_place_of_grid(Format::Pretty, word)
    }
}

/// Puts findings in a puzzle's own symbols.
struct Words<'a> {
    record: &'a Record,
    is_complete: bool,
}

impl Words<'_> {
    fn write(&self, explanation: &Explanation, page: &mut Page) {
        page.gap();
        match &explanation.finding {
            Finding::Unsolvable(conflict) => self.write_conflict(conflict, page),
            Finding::Ambiguous(ambiguity) => self.write_ambiguity(ambiguity, page),
            Finding::Proper(proper) => self.write_proper(proper, page),
            Finding::Unknown => return page.line("unknown"),
        }
        if !self.is_complete {
            page.line("Time ran out, so this is not all there is to know.");
        }
    }

    fn write_conflict(&self, conflict: &Conflict, page: &mut Page) {
        page.line(conflict.reason.map_or("No solution.".into(), |reason| {
            format!("No solution: {}.", self.reason(reason))
        }));
        if !conflict.givens.is_empty() {
            self.draw(&self.record.grid, &conflict.givens, page);
        }
        let givens = conflict.givens.iter().join(", ");
        match (&*givens, conflict.rules.len()) {
            (_, 0) if !givens.is_empty() => {
                page.line(format_args!("These givens cannot stand together: {givens}."))
            }
            (_, 0) => page.line("No grid fits these regions."),
            ("", _) => page.line("These rules cannot stand together:"),
            _ => page
                .line(format_args!("The givens {givens} cannot stand together with these rules:")),
        }
        conflict.rules.iter().for_each(|rule| page.line(format_args!("  {rule}")));
        if conflict.is_minimal {
            page.line("The set is minimal: without any one of them, the others can be completed.");
        }
        if conflict.repairs.is_empty() && conflict.suspect_rules.is_empty() && self.is_complete {
            let part = if self.record.grid.is_variant() { "given or rule" } else { "given" };
            page.line(format_args!(
                "Removing one {part} does not mend the puzzle: more than one is wrong."
            ));
        }
        for rule in &conflict.suspect_rules {
            page.line(format_args!("Without `{rule}` it is solvable."));
        }
        for repair in &conflict.repairs {
            let cell = repair.cell;
            page.line(match self.spelled(&repair.values).join(" or ") {
                values if values.is_empty() => format!("Without {cell} it is solvable."),
                values => format!(
                    "Without {cell} it is solvable, \
                     and with {values} there it has exactly one solution."
                ),
            });
        }
    }

    fn write_ambiguity(&self, ambiguity: &Ambiguity, page: &mut Page) {
        page.line(format_args!(
            "Several solutions. These two differ in {} cells:",
            ambiguity.differing.len()
        ));
        ambiguity
            .solutions
            .iter()
            .for_each(|solution| self.draw(solution, &ambiguity.differing, page));
        if !ambiguity.additions.is_empty() {
            let mut additions = ambiguity
                .additions
                .iter()
                .map(|&(cell, value)| format!("{cell}={}", self.spell(value)));
            page.line(format_args!("To leave only the first, add: {}.", additions.join(", ")));
        }
    }

    fn write_proper(&self, proper: &Proper, page: &mut Page) {
        match self.record.grid.is_variant() {
            true => page.line("One solution."),
            false => page.line(format_args!(
                "One solution. Difficulty: {}. Rating: {} ({}).",
                proper.difficulty,
                rate::rating_text(proper.rated),
                rate::technique_text(proper.rated)
            )),
        }
        if !proper.needless.is_empty() {
            self.draw(&self.record.grid, &proper.needless, page);
            page.line(format_args!(
                "Any one of these givens is not needed: {}.",
                proper.needless.iter().join(", ")
            ));
        } else if self.is_complete && self.record.grid.values().iter().any(|&value| value != 0) {
            page.line("Every given is needed.");
        }
    }

    fn json(&self, explanation: &Explanation) -> Value {
        let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect_vec();
        let line = |grid: &Grid| Writing::default().one_line(self.record.style, grid);
        let repair =
            |repair: &Repair| json!({ "cell": repair.cell.to_string(), "values": repair.values });
        let addition =
            |(cell, value): &(Cell, u8)| json!({ "cell": cell.to_string(), "value": value });
        let mut object = match &explanation.finding {
            Finding::Unsolvable(conflict) => json!({
                "verdict": "unsolvable",
                "conflict": names(&conflict.givens),
                "minimal": conflict.is_minimal,
                "reason": conflict.reason.map(|reason| self.reason(reason)),
                "repairs": conflict.repairs.iter().map(repair).collect_vec(),
            }),
            Finding::Ambiguous(ambiguity) => json!({
                "verdict": "multiple",
                "solutions": ambiguity.solutions.each_ref().map(line),
                "differing": names(&ambiguity.differing),
                "additions": ambiguity.additions.iter().map(addition).collect_vec(),
            }),
            Finding::Proper(proper) if self.record.grid.is_variant() => json!({
                "verdict": "unique",
                "solution": line(&proper.solution),
                "needless": names(&proper.needless),
            }),
            Finding::Proper(proper) => json!({
                "verdict": "unique",
                "solution": line(&proper.solution),
                "difficulty": proper.difficulty.to_string(),
                "rating": rate::number(proper.rated.rating),
                "rating_exact": !proper.rated.is_lower_bound,
                "technique": rate::technique_text(proper.rated),
                "needless": names(&proper.needless),
            }),
            Finding::Unknown => json!({ "verdict": "unknown" }),
        };
        if let (Finding::Unsolvable(conflict), true) =
            (&explanation.finding, self.record.grid.is_variant())
        {
            let texts = |rules: &[Rule]| rules.iter().map(Rule::to_string).collect();
            (object["rules"], object["suspect_rules"]) =
                (texts(&conflict.rules), texts(&conflict.suspect_rules));
        }
        object["complete"] = self.is_complete.into();
        object
    }

    fn reason(&self, reason: Reason) -> String {
        match reason {
            Reason::Twice(value, unit) => format!("two {}s in {unit}", self.spell(value)),
            Reason::NoValue(cell) => format!("no value is left for {cell}"),
            Reason::NoPlace(value, unit) => {
                format!("no place for a {} in {unit}", self.spell(value))
            }
            _ => "the givens contradict each other".into(),
        }
    }

    fn draw(&self, grid: &Grid, marked: &[Cell], page: &mut Page) {
        let mut drawing = Drawing::new(grid);
        (drawing.puzzle, drawing.marked) = (&self.record.grid, marked);
        page.draw(self.record.style.with_format(Format::Pretty), drawing);
    }

    fn spell(&self, value: u8) -> String {
        self.record.style.spell(value, self.record.grid.shape())
    }

    fn spelled(&self, values: &[u8]) -> Vec<String> {
        values.iter().map(|&value| self.spell(value)).collect()
    }
}
