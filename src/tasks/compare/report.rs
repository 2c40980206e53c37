//! The report as text.

use super::{Contest, Trial, totals};
use crate::solve::Confirmation;

pub(super) fn report(contests: &[Contest]) -> String {
    let totals = totals(contests);
    let mut sections: Vec<String> = Vec::new();
    if let Some((best, others)) = totals.split_last()
        && best.is_finished
        && others.iter().all(|other| best.assignments < other.assignments)
    {
        sections.push(
            "Strategy 4 improves on the others: it makes the fewest assignments in this run.\n"
                .into(),
        );
    }
    sections.extend(contests.iter().map(section));
    if contests.len() > 1 {
        let mean = |total: &Trial| {
            format!("{:.1} assignments a puzzle", total.assignments as f64 / contests.len() as f64)
        };
        let bounded_mean = |total: &Trial| bounded(total, mean(total));
        sections.push(format!(
            "Summary of {} puzzles:\n{}",
            contests.len(),
            table(&totals, bounded_mean)
        ));
    }
    sections.join("\n")
}

pub(super) fn section(contest: &Contest) -> String {
    format!("Puzzle {}:\n{}", contest.label(), table(&contest.trials(), result))
}

fn table(trials: &[Trial], remark: impl Fn(&Trial) -> String) -> String {
    let count = |trial: &Trial, count: u64| bounded(trial, count.to_string());
    let width =
        trials.iter().map(|trial| count(trial, trial.assignments).len()).max().unwrap_or(0).max(11);
    let row = |trial: &Trial| {
        format!(
            "  {:>8}  {:>width$}  {:>width$}  {:>10.3} ms  {}\n",
            trial.strategy,
            count(trial, trial.assignments),
            count(trial, trial.guesses),
            trial.time.as_secs_f64() * 1e3,
            remark(trial)
        )
    };
    let heading =
        format!("  strategy  {:>width$}  {:>width$}  {:>13}\n", "assignments", "guesses", "time");
    heading + &trials.iter().map(row).collect::<String>()
}

fn bounded(trial: &Trial, figure: String) -> String {
    if trial.is_finished { figure } else { format!("more than {figure}") }
}

fn result(trial: &Trial) -> String {
    match trial.oracle {
        _ if !trial.is_finished => "out of time".into(),
        Confirmation::Confirmed => format!("{}, confirmed", trial.verdict),
        _ => format!("{}, unconfirmed", trial.verdict),
    }
}
