//! A deliberately faulty engine behind each command that says that its results are confirmed.

use crate::*;

const SMALL: &str = "puzzles/ohj-6x6.txt";
const SEVERAL: &str = "puzzles/several.txt";
const SEVERAL_SMALL: &str = ".....1..1.43.31.";

/// The command must be content with sound engines, and with the fault exit 4 and print no result.
fn assert_objects(fault: &str, arguments: &[&str], input: &str) {
    assert!(satoku(arguments, input).code < 2, "{arguments:?}");
    let ran =
        finish(Command::new(SATOKU).env("SATOKU_FAULT", fault).args(arguments).write_stdin(input));
    let is_withheld = |line: &str| {
        line.is_empty() || line.starts_with("unknown") || line.starts_with("total: 0 of")
    };
    assert!(ran.code == 4 && ran.out.lines().all(is_withheld), "{fault} {arguments:?} {ran:?}");
    assert!((ran.err + &ran.out).contains("please report it with the puzzle"));
}

#[test]
fn a_wrong_solution_and_a_false_zero_never_get_out() {
    let folder = Folder::new();
    let (cnf, proof) = (folder.path("cnf"), folder.path("proof"));
    for (fault, puzzle) in itertools::iproduct!(
        ["wrong-solution", "false-zero"],
        ["puzzles/ohj-9x9.txt", SMALL, "puzzles/letters-12x12.txt"]
    ) {
        let formula = folder.file("formula", satoku(&["encode", puzzle], "").out);
        let commands: [&[&str]; _] = [
            &["solve", puzzle],
            &["solve", puzzle, "--engine", "sat"],
            &["solve", puzzle, "--strategy", "3"],
            &["count", puzzle],
            &["count", puzzle, "--limit", "99999"],
            &["count", puzzle, "--list"],
            &["explain", puzzle],
            &["rate", puzzle],
            &["hint", puzzle],
            &["minimal", puzzle],
            &["compare", puzzle],
            &["prove", puzzle, "--cnf", &cnf, "--proof", &proof],
            &["verify", puzzle, "0"],
            #[cfg(unix)]
            &["grade", puzzle, "--", "echo", "0"],
        ];
        commands.into_iter().for_each(|arguments| assert_objects(fault, arguments, ""));
        assert_objects(fault, &["decode", &formula], "UNSAT");
        assert_objects(fault, &["interactive"], &format!("2\n{puzzle}\n"));
    }
}

#[test]
fn a_missed_or_repeated_solution_never_gets_out() {
    let folder = Folder::new();
    let (cnf, proof) = (folder.path("cnf"), folder.path("proof"));
    for (fault, puzzle) in
        itertools::iproduct!(["missed-solution", "repeated-solution"], [SEVERAL, SEVERAL_SMALL])
    {
        assert_objects(fault, &["count", puzzle], "");
        assert_objects(fault, &["count", puzzle, "--limit", "2"], "");
        assert_objects(fault, &["explain", puzzle], "");
        assert_objects(fault, &["rate", puzzle], "");
        assert_objects(fault, &["prove", puzzle, "--cnf", &cnf, "--proof", &proof], "");
    }
    assert_eq!(folder.len(), 0);
}

#[test]
fn a_count_is_held_to_the_solutions_that_were_confirmed() {
    assert_objects("wrong-number", &["count", SEVERAL], "");
    assert_objects("wrong-number", &["count", &".".repeat(81), "--limit", "2000"], "");
}

#[test]
fn generate_has_each_puzzle_confirmed() {
    for (fault, blocks) in
        itertools::iproduct!(["wrong-solution", "missed-solution"], ["3x3", "2x3"])
    {
        assert_objects(fault, &["generate", "--blocks", blocks, "--seed", "1"], "");
    }
}

#[test]
fn a_false_step_never_gets_out() {
    let commands: [&[&str]; _] = [
        &["hint", PUZZLE],
        &["hint", PUZZLE, "--all"],
        &["rate", PUZZLE],
        &["rate", PUZZLE, "--no-oracle"],
        &["explain", PUZZLE],
        &["generate", "--rating", "1..9"],
    ];
    commands.into_iter().for_each(|arguments| assert_objects("false-step", arguments, ""));
}

#[test]
fn a_variants_results_are_checked_too() {
    for fault in ["wrong-solution", "false-zero"] {
        assert_objects(fault, &["solve", "puzzles/killer.txt"], "");
        assert_objects(fault, &["count", "--rule", "candidates 1 2 r1c1"], &".".repeat(81));
    }
    for fault in ["missed-solution", "repeated-solution"] {
        assert_objects(fault, &["count", "--rule", "diagonal"], &".".repeat(16));
    }
    assert_objects("wrong-solution", &["generate", "--blocks", "2x3", "--rule", "diagonal"], "");
}
