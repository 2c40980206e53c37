//! Running the exercises, for one program or a class, and writing the results.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use satoku::Assessment;
use serde_json::json;

use crate::grading::class::Script;
use crate::grading::roster::Submission;
use crate::grading::{Examiner, Exercise, Graded, Report, advice};
use crate::options::Marking;
use crate::stream::input::Item;
use crate::stream::output::Output;
use crate::stream::page::{Page, Totals};
use crate::stream::pipeline::{Pipeline, lock};

/// An exercise, or the unreadable puzzle in its place.
pub type Slot<'a> = Result<Exercise, Item<'a>>;

pub struct Sitting<'a> {
    pub examiner: Examiner<'a>,
    pub marking: &'a Marking,
    pub slots: Vec<Slot<'a>>,
}

impl Sitting<'_> {
    /// Writes each result as soon as it is known.
    pub fn grade_program(&self, pipeline: Pipeline) -> anyhow::Result<Output> {
        let results: Mutex<Vec<Graded>> = Mutex::default();
        let mut output = pipeline.run(self.slots.iter(), |slots, page| {
            for slot in slots {
                match slot {
                    Err(item) => {
                        let invalid = page.view().invalid::<Assessment>();
                        page.puzzle_of(item, |page| page.show(invalid, self.marking.form(), None));
                    }
                    Ok(exercise) => match self.examiner.examine(exercise, None) {
                        Ok(graded) => {
                            self.write_graded(None, exercise, &graded, page);
                            lock(&results).push(graded);
                        }
                        Err(error) => page.failure = Some(error),
                    },
                }
            }
        })?;
        let Totals { good, bad, .. } = output.totals;
        output.print_with(|page| {
            self.write_total(None, good as usize, (good + bad) as usize, page);
            advise(&lock(&results), page);
        })?;
        Ok(output)
    }

    pub fn grade_submissions(
        &self,
        submissions: &[Submission],
        build: Option<&str>,
        report: Option<Report>,
        pipeline: Pipeline,
    ) -> anyhow::Result<Output> {
        let unreadable = self.slots.iter().find_map(|slot| slot.as_ref().err()?.record().err());
        if let Some(unreadable) = unreadable {
            anyhow::bail!("{:#}", unreadable.error);
        }
        let exercises: Vec<&Exercise> = self.slots.iter().flatten().collect();
        let scripts: Mutex<Vec<Script<'_>>> = Mutex::default();
        let mut output = pipeline.run(submissions.iter(), |submissions, page| {
            for submission in submissions {
                match submission.sit(&self.examiner, &exercises, build) {
                    Err(error) => page.failure = Some(error),
                    Ok(script) if report.is_some() => {
                        script.results.iter().for_each(|graded| graded.decision.account(page));
                        let (name, right) = (script.name, script.right());
                        page.notes.push(format!("{name}: {right} of {} right", exercises.len()));
                        advise(&script.results, page);
                        lock(&scripts).push(script);
                    }
                    Ok(script) => {
                        let name = submission.origin.as_ref().map(|_| script.name);
                        for (exercise, graded) in exercises.iter().zip(&script.results) {
                            self.write_graded(name, exercise, graded, page);
                        }
                        // A build's log is shown once.
                        page.notes.dedup();
                        self.write_total(name, script.right(), exercises.len(), page);
                        advise(&script.results, page);
                    }
                }
            }
        })?;
        if let Some(report) = report {
            let mut scripts = scripts.into_inner().unwrap_or_else(PoisonError::into_inner);
            scripts.sort_by_key(|script| script.name);
            output.print_with(|page| page.line(report.of(&scripts, &exercises)))?;
        }
        Ok(output)
    }

    fn write_graded(
        &self,
        owner: Option<&str>,
        exercise: &Exercise,
        graded: &Graded,
        page: &mut Page,
    ) {
        let Graded { decision, seconds, evidence, .. } = graded;
        decision.account(page);
        if self.marking.json {
            let mut object = json!(decision.assessment);
            (object["puzzle"], object["seconds"]) = (json!(exercise.name), json!(seconds));
            owner.inspect(|name| object["submission"] = json!(name));
            evidence.add_to(&mut object);
            return page.line(object);
        }
        let names = owner.into_iter().chain([&*exercise.name]).join(", ");
        page.line(format_args!("{} ({names}, {seconds:.3} s)", decision.assessment));
        page.notes.extend(Some(evidence.to_string()).filter(|text| !text.is_empty()));
    }

    fn write_total(&self, owner: Option<&str>, right: usize, total: usize, page: &mut Page) {
        match (self.marking.json, owner) {
            (true, None) => page.line(json!({ "right": right, "total": total })),
            (true, Some(name)) => {
                page.line(json!({ "right": right, "total": total, "submission": name }))
            }
            (false, None) => page.line(format_args!("total: {right} of {total} right")),
            (false, Some(name)) => {
                page.line(format_args!("total: {right} of {total} right ({name})"))
            }
        }
    }
}

fn advise(results: &[Graded], page: &mut Page) {
    page.notes.extend(
        advice(results).map(|advice| format!("note: every puzzle fails alike, so {advice}")),
    );
}
