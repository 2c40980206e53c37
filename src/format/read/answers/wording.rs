//! What a program's words mean: a denial, an excuse, or a count of assignments.

pub(super) const COUNT_LINE: &str = "partial assignments";

/// The `t` is that of "can't" and "doesn't".
const NEGATIONS: [&str; 18] = [
    "no", "not", "t", "cannot", "cant", "unable", "failed", "fails", "none", "without", "zero",
    "0", "ei", "keine", "nicht", "pas", "sin", "nao",
];
const SOLVING_STEMS: [&str; 9] =
    ["solution", "soluc", "solve", "solvab", "satisfiab", "answer", "ratkai", "lösung", "lösbar"];
const DENIAL_STEMS: [&str; 8] = [
    "impossible",
    "unsolv",
    "insolub",
    "unsat",
    "infeasible",
    "inconsistent",
    "contradict",
    "unlösbar",
];
/// Denials if nothing else is said.
const CURT_DENIALS: [&str; 9] =
    ["no", "none", "nope", "false", "fail", "failed", "failure", "0", "-1"];
/// With these, a program says that it did not try, or that it stopped.
const EXCUSES: [&str; 20] = [
    "file not",
    "no such",
    "open",
    "read",
    "usage",
    "exception",
    "traceback",
    "support",
    "implement",
    "timeout",
    "timed out",
    "in time",
    "time limit",
    "memory",
    "too ",
    "give up",
    "gave up",
    "no idea",
    "denied",
    "bad ",
];

fn words(clause: &str) -> Vec<&str> {
    clause
        .split(|sign: char| !sign.is_alphanumeric() && sign != '-')
        .filter(|word| !word.is_empty())
        .collect()
}

fn is_of_solving(word: &str) -> bool {
    SOLVING_STEMS.iter().any(|stem| word.starts_with(stem)) && !word.starts_with("solver")
}

fn has_excuse(text: &str) -> bool {
    EXCUSES.iter().any(|excuse| {
        text.match_indices(excuse).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphabetic)
                || *excuse == "support"
                || *excuse == "exception"
        })
    })
}

/// Whether a line reports an error, or some other reason for giving no answer.
pub(super) fn is_excuse(line: &str) -> bool {
    let text = line.to_lowercase();
    let is_a_figure = text.trim_end().ends_with(char::is_numeric);
    !is_a_figure
        && !text.contains("reading")
        && (has_excuse(&text)
            || words(&text).iter().any(|word| ["error", "crashed", "skipped"].contains(word)))
}

/// Whether a line says that the puzzle has no solution. Prompts may stand before that.
pub(super) fn is_denial(line: &str) -> bool {
    let text = line.to_lowercase();
    let clauses: Vec<&str> = text
        .split([':', '?', '!', '>', '=', ';'])
        .filter(|clause| !words(clause).is_empty())
        .collect();
    let denies = |at: usize| {
        let own = words(clauses[at]);
        let has = |list: &[&str]| own.iter().any(|word| list.contains(word));
        let is_a_figure =
            clauses.get(at + 1).is_some_and(|next| next.trim().starts_with(char::is_numeric));
        if has(&["if", "more", "other", "further", "unique", "whether"])
            || is_a_figure
            || clauses[at..].iter().any(|clause| has_excuse(clause))
        {
            return false;
        }
        let is_curt =
            matches!(own[..], [word] if CURT_DENIALS.contains(&word)) && at + 1 == clauses.len();
        let is_invalid =
            has(&["invalid", "illegal"]) && has(&["puzzle", "sudoku", "board", "grid"]);
        (is_curt && (at == 0 || announces_the_answer(clauses[at - 1])))
            || is_invalid
            || own.iter().any(|word| DENIAL_STEMS.iter().any(|stem| word.starts_with(stem)))
            || (own.iter().any(|word| is_of_solving(word)) && is_negated(&own))
    };
    (0..clauses.len()).any(denies)
}

/// A zero negates only in "0 solutions", and not in "solved in 0 ms".
fn is_negated(words: &[&str]) -> bool {
    let negates = |(at, word): (usize, &&str)| {
        let object = words.get(at + 1).copied().unwrap_or_default();
        let is_of_effort = ["guess", "backtrack", "error", "conflict", "search"]
            .iter()
            .any(|stem| object.starts_with(stem));
        NEGATIONS.contains(word) && !is_of_effort && (*word != "0" || is_of_solving(object))
    };
    words.iter().enumerate().any(negates)
}

/// Whether a prompt or a heading is one that the answer would follow, unlike `Backtracks:`.
pub(super) fn announces_the_answer(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_cue = |word: &&str| {
        is_of_solving(word)
            || ["file", "filename", "name", "path", "result", "output", "puzzle", "sudoku", "after"]
                .contains(word)
    };
    let asks_for_input =
        text.trim_start().starts_with("enter ") && !text.contains("quit") && !text.contains("exit");
    (asks_for_input || words(&text).iter().any(is_cue))
        && !text.contains("assign")
        && !text.contains("time")
}

/// The number in a line on assignments. Other words for the work done may mean something else, so
/// their number counts only if it is at least `least`.
pub(super) fn count_in(line: &str, least: u64) -> Option<u64> {
    let text = line.to_lowercase();
    let number_by = |word: &str| {
        let (before, after) = text.split_once(word)?;
        let after = after.split_once([':', '=']).map_or(after, |(_, after_colon)| after_colon);
        let just_before = before.trim_end().trim_end_matches("partial").trim_end();
        let start =
            just_before.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign == ',').len();
        let is_of_strategy = just_before[..start].trim_end().ends_with("strategy");
        first_number(&just_before[start..])
            .filter(|_| !is_of_strategy)
            .or_else(|| first_number(after))
    };
    let of_assignments =
        ["assignments", "assignment count", "placements"].into_iter().find_map(number_by);
    of_assignments.or_else(|| {
        ["nodes", "steps", "tries", "attempts", "count"]
            .into_iter()
            .find_map(number_by)
            .filter(|&count| count >= least)
    })
}

/// Perhaps as `1,200,000` or `1.2e+06`.
fn first_number(text: &str) -> Option<u64> {
    let rest = text.trim_start_matches(|character: char| !character.is_ascii_digit());
    let is_of_number = |character: char| character.is_ascii_digit() || ".,_'e+".contains(character);
    let number = &rest[..rest.len() - rest.trim_start_matches(is_of_number).len()];
    match number.parse::<f64>() {
        Ok(value) if number.contains('e') || number.ends_with(".0") => Some(value as u64),
        _ => number.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_may_be_in_any_words_and_an_error_is_none() {
        let denials = "Impossible|NO|0 solutions|Solutions found: 0|UNSAT|False|No solution.|Error: no solution|File: 0|\
            Enter the file name: This puzzle can't be solved!|Solvable? no|Invalid puzzle|Ei ratkaisua|Solution not found|-1|\
            Enter R and C: 0";
        let others = "Sudoku solver: file not found|Could not solve: cannot open p.txt|Solved in 0 ms|Backtracks: 0|\
            Unsolvable branches: 12|Prints 0 if there is no solution|No more solutions|Solved with no guesses|errors: none|\
            Size not supported by this solution|Failed to solve in time|Solving now|0.000123|Time to solution: 0|\
            Enter a strategy (quit = 0)";
        denials.split('|').for_each(|line| assert!(is_denial(line), "{line}"));
        others.split('|').for_each(|line| assert!(!is_denial(line), "{line}"));
    }

    #[test]
    fn a_count_may_be_in_other_words() {
        for line in [
            "Assignments: 46",
            "It took 46 partial assignments (3 ms)",
            "nodes explored = 46",
            "Strategy 2 assignments: 46",
        ] {
            assert_eq!(count_in(line, 45), Some(46), "{line}");
        }
        for line in ["Assignment 2: Sudoku", "steps: 3", "the fewest assignments"] {
            assert_eq!(count_in(line, 45), None, "{line}");
        }
    }
}
