//! What the prose around an answer means: a denial, an excuse, or a count of assignments.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;

use super::vocabulary::{Phrases, Vocabulary, Words, split_words};

/// The ways to say that a puzzle has no solution, as phrases of a [`Vocabulary`]. `^` and `$` are the
/// ends of a clause. The words of [`FILLERS`] may stand anywhere between.
const DENIALS: [&str; 11] = [
    "no|not|zero|0|without|ei|keine|pas|sin|sem solution*|answer|soluc*|soluç*|ratkai*|lösung",
    "solution*|answer not found|exist*|possible",
    "not|nicht solvable|satisfiable|lösbar",
    "unsolvable|unsolveable|insoluble|insolvable|unsat|unsatisfiable|infeasible|unlösbar",
    "^ impossible|inconsistent|contradiction $",
    "impossible|invalid|illegal|inconsistent puzzle|sudoku|board|grid|solve",
    "puzzle|sudoku|board|grid|givens|clues impossible|invalid|illegal|inconsistent|contradict*",
    "^ not|unable|fail* solve|solved",
    "puzzle|sudoku|board|grid|it|this not solved|completed",
    "unable|fail* solution*",
    "answer|output|result 0|none $",
];
const FILLERS: &str = "a|an|any|the|is|are|was|be|to|has|have|does|do|can|could|find|valid|legal|\
                       feasible|such|de|tiene|hay";
/// Denials where nothing else is said.
const CURT: &str = "no|none|nope|false|fail|failed|failure|0|-1";
/// With these, a sentence is about something else than this puzzle, or only supposes.
const HEDGES: &str = "if|unless|whether|would|might|may|maybe|assum*|suppos*|otherwise|branch*|\
                      more|other|further|second|unique|multiple|guess*|using|by|never|thought|initially|\
                      doubt|claim*|seem*";
/// With these, a sentence takes back or doubts what it goes on to say.
const NEGATIONS: [&str; 2] = [
    "not true|case|mean|think|believe|say*|sure|certain|conclude|show*|prove*|imply|follow",
    "false|untrue|wrong|incorrect|mistake that|say|conclude",
];
/// With these anywhere on its line, a denial reports a search that was cut short, or a crash.
const GIVING_UP: [&str; 7] = [
    "timeout|abort*|interrupted|traceback|panicked|*exception|valueerror|runtimeerror|assertionerror",
    "timed|time|ran out",
    "time|step|depth|iteration|node|search limit",
    "give|gave|giving up",
    "after|within * iterations|generations|attempts|tries|restarts",
    "within * s|ms|seconds|minutes|steps",
    "so far",
];
/// A line that ends in one of these goes on in the next.
const UNFINISHED: [&str; 20] = [
    "no", "not", "a", "an", "any", "the", "this", "is", "are", "be", "has", "have", "does", "can",
    "cannot", "valid", "that", "there", "to", "if",
];
/// With this, the writer speaks of what they could not do, and not of the puzzle.
const INABILITY: &str = "i|we not|no|unable|fail*|am|m|did";
/// With these, a program says that it did not try, or that it stopped.
const EXCUSES: [&str; 2] = [
    "open*|read|usage|*exception|traceback|*support*|*implement*|timeout|timed|memory|too|\
     idea|denied|bad|yet|todo|limit",
    "file|no|in|give|gave not|such|time|up",
];
/// After one of these in a prompt or a heading, the answer is expected.
const CUES: &str = "solution*|solv*|answer|file*|name|path|result|output|puzzle|sudoku|after|enter";
/// After one of these, a prompt or a heading asks for something else.
const OTHER_CUES: &str = "assign*|time|quit|exit";
/// These are excuses too, but may stand before a denial, as in `Error: no solution`.
const ERRORS: &str = "error|crashed|skipped";

/// The lists above, ready for use.
struct Language {
    denials: Phrases,
    fillers: Phrases,
    curt: Phrases,
    not: Phrases,
    hedges: Phrases,
    negations: Phrases,
    giving_up: Phrases,
    excuses: Phrases,
    errors: Phrases,
    cues: Phrases,
    other_cues: Phrases,
    vocabulary: Vocabulary,
}

static LANGUAGE: LazyLock<Language> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::new();
    Language {
        denials: vocabulary.add(&DENIALS),
        fillers: vocabulary.add(&[FILLERS]),
        curt: vocabulary.add(&[CURT]),
        not: vocabulary.add(&["not"]),
        hedges: vocabulary.add(&[HEDGES]),
        negations: vocabulary.add(&[&NEGATIONS[..], &[INABILITY]].concat()),
        giving_up: vocabulary.add(&GIVING_UP),
        excuses: vocabulary.add(&EXCUSES),
        errors: vocabulary.add(&[ERRORS]),
        cues: vocabulary.add(&[CUES]),
        other_cues: vocabulary.add(&[OTHER_CUES]),
        vocabulary,
    }
});

fn words_of(text: &str) -> Words {
    LANGUAGE.vocabulary.words_of(text)
}

/// Whether a line reports an error, or some other reason for giving no answer.
pub(super) fn is_excuse(line: &str) -> bool {
    let words = words_of(line);
    let is_a_figure = line.trim_end().ends_with(char::is_numeric);
    !is_a_figure && (LANGUAGE.excuses.occur_in(&words) || LANGUAGE.errors.occur_in(&words))
}

/// Whether a prompt or a heading is one that the answer would follow, unlike `Backtracks:`.
pub(super) fn announces_the_answer(text: &str) -> bool {
    let words = words_of(text);
    LANGUAGE.cues.occur_in(&words) && !LANGUAGE.other_cues.occur_in(&words)
}

/// Whether a line ends in the middle of a sentence.
pub(super) fn breaks_off(line: &str) -> bool {
    let last = line.trim().rsplit_once(' ').map(|(_, last)| last);
    last.is_some_and(|last| UNFINISHED.contains(&last) || last.ends_with("n't"))
}

/// Whether a line is one word such as `No`, which denies only if nothing else was asked.
pub(super) fn is_curt(line: &str) -> bool {
    split_words(line).exactly_one().is_ok_and(|word| LANGUAGE.curt.occur_in(&words_of(word)))
}

/// Whether a line is the first that Python, Java, Rust or C++ prints for an uncaught error.
pub(super) fn starts_a_stack_trace(line: &str) -> bool {
    ["Traceback (most recent", "Exception in thread", " panicked at ", "terminate called after"]
        .iter()
        .any(|start| line.contains(start))
}

/// A line with spaces in place of the quotations that it only mentions, as in `print("No solution")`
/// or `it says 'impossible'`. A quotation that stands alone or as a value, as in JSON, is kept.
fn without_mentions(line: &str) -> Cow<'_, str> {
    if !line.contains('"') && !line.contains('\'') {
        return line.into();
    }
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['"', '\'']) {
        let (before, quote, after) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
        kept += before;
        let is_apostrophe = quote == "'" && kept.ends_with(char::is_alphanumeric);
        let lead = kept.trim_end();
        let is_mention = lead.ends_with(['(', '=', '<'])
            || (lead.ends_with(char::is_alphabetic) && !lead.ends_with(" is"));
        let length = if is_apostrophe { 0 } else { after.find(quote).map_or(0, |end| end + 1) };
        match is_mention && length > 0 {
            true => kept += &" ".repeat(1 + length),
            false => kept += &rest[at..=at + length],
        }
        rest = &after[length..];
    }
    (kept + rest).into()
}

/// Where the last sentence of a line starts that says that the puzzle has no solution.
pub(super) fn denial_in(line: &str) -> Option<usize> {
    let line = &without_mentions(line);
    let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
    let sentences = line.split(". ").flat_map(|part| part.split(['!', ';', '<']));
    let last = sentences.filter(|sentence| denies(sentence)).last()?;
    (!LANGUAGE.giving_up.occur_in(&words_of(line))).then(|| offset(last))
}

fn denies(sentence: &str) -> bool {
    // A prompt, a tag or a label may stand before the words that count.
    let (prompt, last) = sentence.rsplit_once([':', '?', '>', '=', '{']).unwrap_or(("", sentence));
    if is_curt(last) {
        let label = prompt.rsplit([':', '?', '>', '=', '{', ',']).next().unwrap_or_default();
        let is_alone = prompt.is_empty() && !split_words(last).eq(["0"]);
        let is_typeset = sentence.contains("boxed{") || prompt.trim_start().starts_with("\\text");
        return is_alone || is_typeset || announces_the_answer(label);
    }
    let mut rest = sentence;
    for clause in sentence.split_inclusive([':', '?', '>', '=']) {
        let is_open = clause.ends_with('?')
            || rest[clause.len()..].trim_start().starts_with(char::is_numeric);
        if !is_open && states_a_denial(clause) {
            return !LANGUAGE.excuses.occur_in(&words_of(rest));
        }
        rest = &rest[clause.len()..];
    }
    false
}

fn states_a_denial(clause: &str) -> bool {
    let Language { denials, fillers, not, hedges, negations, vocabulary, .. } = &*LANGUAGE;
    let (words, [start, end]) = (words_of(clause), ["^", "$"].map(|it| vocabulary.word(it)));
    let kept = words.iter().copied().filter(|&word| !fillers.include(word));
    let kept: Words = [start].into_iter().chain(kept).chain([end]).collect();
    let is_negated = |at: usize| at > 0 && not.include(kept[at - 1]);
    denials.starts(&kept).any(|at| !is_negated(at))
        && !hedges.occur_in(&words)
        && !negations.occur_in(&kept)
}

/// The number in a line on assignments. Other words for the work done may mean something else, so
/// their number counts only if it is at least `least`.
pub(super) fn count_in(line: &str, least: u64) -> Option<u64> {
    let text = line.to_lowercase();
    let number_by = |word: &str| {
        // To learn that a word is absent is many times faster than to look for its place.
        let (before, after) = text.contains(word).then(|| text.split_once(word))??;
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
    fn a_denial_says_that_this_puzzle_has_no_solution() {
        let denials = "Impossible|NO|0 solutions|Solutions found: 0|UNSAT|False|No solution.|Error: no solution|File: 0|\
            Enter the file name: This puzzle can't be solved!|Solvable? no|Invalid puzzle|Ei ratkaisua|Solution not found|-1|\
            Enter R and C: 0|It doesn't have any valid solution|<answer>0</answer>|\\boxed{0}|A solution does not exist|\
            Two 5s clash. So the puzzle is unsolvable|Couldn't solve the puzzle.|Failed to find a solution|\
            I conclude that there is no solution|It has no valid solution, since I found two 1s|\
            The answer is 0|So my final answer is **0**.|{\"result\": \"no solution\"}|\"No solution\"|\
            The answer is \"no solution\"|No solution found after 4512 assignments|\\text{None}|\
            It isn't solvable, and that's final";
        let others = "Sudoku solver: file not found|Could not solve: cannot open p.txt|Solved in 0 ms|Backtracks: 0|\
            Unsolvable branches: 12|Prints 0 if there is no solution|No more solutions|Solved with no guesses|errors: none|\
            Size not supported by this solution|Failed to solve in time|Solving now|0.000123|Time to solution: 0|\
            Enter a strategy (quit = 0)|Solved without trouble|Cannot solve yet: TODO|I cannot solve this.|\
            It is not unsolvable|That leads to a contradiction|Is there no solution?|A 5 is impossible here|\
            There is no unique solution|No problem, solving it|The solution has no errors|\
            I could not find a solution|I'm unable to solve it|I have no answer|\
            It is not the case that there is no solution|I don't think that it has no solution|\
            It would be wrong to say that it is unsolvable|At first I thought it has no solution|\
            Timed out. No solution found.|No solution found within 10 seconds|Giving up: no solution|\
            No solution so far|cout << \"No solution\" << endl;|return 'unsolvable'|\
            The program prints \"No solution\" here|ValueError: No solution|The answer is 0 or a grid";
        denials.split('|').for_each(|line| assert!(denial_in(line).is_some(), "{line}"));
        others.split('|').for_each(|line| assert!(denial_in(line).is_none(), "{line}"));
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
