//! Which flag is likely to help a program that fails every puzzle in the same way.

use itertools::Itertools;
use satoku::Grade;

use super::examiner::Graded;

/// Words that a program prints when it is handed its puzzle in the wrong way, and the way out.
const SYMPTOMS: [(&[&str], &str); 4] = [
    (&["p cnf"], "it prints a formula: try --protocol cnf"),
    (
        &["usage", "argv", "argument", "args["],
        "it may want arguments: put {} for the puzzle's file, {puzzle} for its text, and {out} for an answer file",
    ),
    (
        &["no such file", "filenotfound", "file not found", "not open", "cannot open", "to open"],
        "it may read a fixed file: try --input-file NAME",
    ),
    (
        &["invalid literal", "numberformat", "inputmismatch", "stoi"],
        "it may read numbers only: try --blank 0, and --give spaced, rows or line",
    ),
];
const LAYOUT: &str = "it may expect another layout: try --give line, rows or spaced, and --blank 0";

/// Advice, if at least two puzzles failed, all with one grade, and no grid was right.
pub fn advice(results: &[Graded]) -> Option<&'static str> {
    let failures = results.iter().filter(|graded| !graded.decision.is_right()).collect_vec();
    let grade =
        failures.iter().map(|graded| graded.decision.assessment.grade).all_equal_value().ok()?;
    // A program that cannot read its puzzle may still be right to say that there is no solution.
    if failures.len() < 2 || results.iter().any(|graded| graded.has_solved) {
        return None;
    }
    let Graded { evidence, decision, .. } = failures[0];
    let printed = [evidence.part("output"), evidence.part("errors")].concat().to_lowercase();
    let reason = decision.assessment.reason.as_deref().unwrap_or_default();
    let symptom =
        SYMPTOMS.iter().find(|(words, _)| words.iter().any(|word| printed.contains(word)));
    Some(match (grade, symptom) {
        (Grade::NotBuilt | Grade::NotRun | Grade::Unknown, _) => return None,
        // An audit that names a clause or a numbering has understood the program.
        _ if reason.contains("numbering") => return None,
        // No flag turns what it wrote into DIMACS.
        _ if reason.contains("no `p cnf`") && !evidence.part("answer_file").is_empty() => {
            return None;
        }
        (Grade::TimedOut, _) => {
            "it may be misreading its puzzle, or be slow: try --give, --blank 0 or --timeout"
        }
        (_, Some((_, advice))) if !reason.starts_with("the formula") => advice,
        (Grade::Wrong, _) if printed.trim().is_empty() || reason.contains("no `p cnf`") => {
            "it may write to a file: try --answer-file NAME, or {out} as an argument"
        }
        _ => LAYOUT,
    })
}
