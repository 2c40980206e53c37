//! Deciding on a mark, and on the remark that goes with it.

use std::time::Duration;

use satoku::{Answer, Audit, Effort, Engine, Grid, Judgement, Solver, Stated, Strategy, Verdict};
use satoku_encodings::Cnf;

use super::Mark;
use crate::status::Status;

/// A strategy that was not asked for is worth no long wait.
const OTHER_STRATEGY_TIMEOUT: Duration = Duration::from_secs(1);

/// What an answer is held to.
#[derive(Clone, Copy)]
pub struct Rubric<'a> {
    pub is_strict: bool,
    /// The strategies of which it is to have followed one.
    pub strategies: &'a [Strategy],
}

impl Rubric<'_> {
    pub fn mark(self, solver: &Solver, puzzle: &Grid, answer: &Answer) -> Mark {
        let mark = self.mark_without_remark(solver, puzzle, answer);
        let remark = match answer.assignments {
            _ if self.strategies.is_empty() || mark.status == Status::Negative => return mark,
            Some(stated) => self.remark_on(stated, solver, puzzle),
            None if answer.stated == Stated::NoSolution => return mark,
            None => "there is no count line".into(),
        };
        mark.remarking(remark)
    }

    /// Spares the searches that a remark on the count takes.
    pub fn mark_without_remark(self, solver: &Solver, puzzle: &Grid, answer: &Answer) -> Mark {
        let mark = match solver.judge(puzzle, answer) {
            Ok(Judgement::Right) => Mark::right(),
            Ok(Judgement::Wrong(fault)) => return Mark::wrong(fault),
            Ok(Judgement::Unknown) => {
                Mark::unknown(Status::OutOfTime, "time ran out before the 0 was confirmed")
            }
            Err(disagreement) => Mark::unknown(Status::Bug, disagreement),
        };
        let needs_count =
            self.is_strict && !self.strategies.is_empty() && answer.stated != Stated::NoSolution;
        match answer.assignments {
            None if needs_count => Mark::wrong("the count line is missing"),
            _ => mark,
        }
    }

    pub fn mark_formula(self, solver: &Solver, cnf: &Cnf) -> Mark {
        let wrong = |verb: &str, grid: Grid, reason: String| {
            Mark::wrong(format_args!(
                "with {} numbering, it {verb} {grid}: {reason}",
                cnf.numbering()
            ))
        };
        let samples = match solver.audit(cnf) {
            Ok(Audit::Right) => None,
            Ok(Audit::RightOnSamples(samples)) => Some(format!(
                "it allows only solutions, but its helper variables leave only samples to show \
                 that it forbids none: {samples} were tried"
            )),
            Ok(Audit::Allows(grid, rule)) => return wrong("allows", grid, rule),
            Ok(Audit::Forbids(grid, clause)) => return wrong("forbids the solution", grid, clause),
            Ok(_) => {
                return Mark::unknown(Status::OutOfTime, "time ran out before the audit ended");
            }
            Err(disagreement) => return Mark::unknown(Status::Bug, disagreement),
        };
        let (stated, found) = cnf.header();
        let header =
            (stated.clauses != found.clauses || stated.variables < found.variables).then(|| {
                format!(
                    "some solvers refuse its header, which should be `p cnf {} {}`",
                    found.variables.max(stated.variables),
                    found.clauses
                )
            });
        match header {
            Some(header) if self.is_strict => Mark::wrong(header),
            _ => Mark {
                remark: samples
                    .into_iter()
                    .chain(header)
                    .reduce(|one, other| format!("{one}; {other}")),
                ..Mark::right()
            },
        }
    }

    /// A count that differs is no fault, as the assignment leaves ties open.
    fn remark_on(self, stated: u64, solver: &Solver, puzzle: &Grid) -> String {
        let matching = |&(strategy, effort): &(Strategy, Effort)| {
            let conventions = [(effort.placed, "placed"), (effort.tried, "tried")];
            let (_, counted) = conventions.into_iter().find(|&(count, _)| count == stated)?;
            Some(format!("strategy {strategy}, counting values {counted}"))
        };
        let efforts: Vec<(Strategy, Effort)> =
            self.strategies.iter().filter_map(|&asked| effort_of(asked, solver, puzzle)).collect();
        if let Some(words) = efforts.iter().find_map(matching) {
            return format!("the count {stated} matches {words}");
        }
        let Some(&(asked, Effort { placed, tried, .. })) = efforts.first() else {
            let asked = self.strategies[0];
            return format!(
                "strategy {asked} ran out of time, so the count {stated} was not compared"
            );
        };
        let brief = solver.clone().with_timeout(Some(OTHER_STRATEGY_TIMEOUT));
        let other = [Strategy::FirstEmpty, Strategy::FewestValues, Strategy::HiddenSingles]
            .into_iter()
            .filter(|other| !self.strategies.contains(other))
            .find_map(|other| matching(&effort_of(other, &brief, puzzle)?));
        let is_near = stated.abs_diff(placed) == 1 || stated.abs_diff(tried) == 1;
        let near = if is_near { "; it is off by one" } else { "" };
        let other = other.map_or(String::new(), |words| format!("; it matches {words}"));
        format!(
            "the count {stated} matches neither convention for strategy {asked}: \
             {placed} placed, {tried} tried{near}{other}"
        )
    }
}

fn effort_of(strategy: Strategy, solver: &Solver, puzzle: &Grid) -> Option<(Strategy, Effort)> {
    let course = solver.clone().with_engine(Engine::Course(strategy)).with_oracle(false);
    let outcome =
        course.solve(puzzle).ok().filter(|outcome| outcome.verdict != Verdict::Unknown)?;
    Some((strategy, outcome.effort?))
}
