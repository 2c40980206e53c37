//! A deliberately defective engine behind each command that says that its results are confirmed.

use crate::*;

const SMALL: &str = "puzzles/ohj-6x6.txt";
const SEVERAL: &str = "puzzles/several.txt";
const SEVERAL_SMALL: &str = ".....1..1.43.31.";

/// The command must be content with sound engines, and with the defect exit 4 and print no result.
fn assert_objects(defect: &str, arguments: &[&str], input: &str) {
    assert!(satoku(arguments, input).code < 2, "{arguments:?}");
    let ran =
        finish(Command::new(SATOKU).env("SATOKU_FAULT", defect).args(arguments).write_stdin(input));
    let is_withheld = |line: &str| {
        line.is_empty() || line.starts_with("unknown") || line.starts_with("total: 0 of")
    };
    assert!(ran.code == 4 && ran.out.lines().all(is_withheld), "{defect} {arguments:?} {ran:?}");
    assert!((ran.err + &ran.out).contains("please report it with the puzzle"));
}

#[test]
fn a_wrong_solution_and_a_false_zero_never_get_out() {
    let folder = Folder::new();
    let (cnf, proof) = (folder.path("cnf"), folder.path("proof"));
    for (defect, puzzle) in itertools::iproduct!(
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
            &["minimal", puzzle, "--strip"],
            &["candidates", puzzle],
            &["convert", puzzle, "--to", "link"],
            &["compare", puzzle],
            &["prove", puzzle, "--cnf", &cnf, "--proof", &proof],
            &["verify", puzzle, "0"],
            #[cfg(unix)]
            &["grade", puzzle, "--", "echo", "0"],
        ];
        commands.into_iter().for_each(|arguments| assert_objects(defect, arguments, ""));
        assert_objects(defect, &["decode", &formula], "UNSAT");
        assert_objects(defect, &["interactive"], &format!("2\n{puzzle}\n"));
    }
}

#[test]
fn the_score_by_cells_is_checked_too() {
    let ran = finish(
        Command::new(SATOKU)
            .env("SATOKU_FAULT", "wrong-solution")
            .args(["verify", PUZZLE, PUZZLE, "--stats"]),
    );
    assert!(ran.code == 4 && ran.out.contains("please report it"), "{ran:?}");
}

#[test]
fn a_missed_or_repeated_solution_never_gets_out() {
    let folder = Folder::new();
    let (cnf, proof) = (folder.path("cnf"), folder.path("proof"));
    for (defect, puzzle) in
        itertools::iproduct!(["missed-solution", "repeated-solution"], [SEVERAL, SEVERAL_SMALL])
    {
        assert_objects(defect, &["count", puzzle], "");
        assert_objects(defect, &["count", puzzle, "--limit", "2"], "");
        assert_objects(defect, &["explain", puzzle], "");
        assert_objects(defect, &["rate", puzzle], "");
        assert_objects(defect, &["prove", puzzle, "--cnf", &cnf, "--proof", &proof], "");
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
    for (defect, blocks) in
        itertools::iproduct!(["wrong-solution", "missed-solution"], ["3x3", "2x3"])
    {
        assert_objects(defect, &["generate", "--blocks", blocks, "--seed", "1"], "");
    }
}

#[test]
fn a_false_step_never_gets_out() {
    let commands: [&[&str]; _] = [
        &["hint", PUZZLE],
        &["hint", PUZZLE, "--all"],
        &["rate", PUZZLE],
        &["hint", "puzzles/killer.txt"],
        &["rate", PUZZLE, "--no-oracle"],
        &["explain", PUZZLE],
        &["generate", "--rating", "1..9"],
    ];
    commands.into_iter().for_each(|arguments| assert_objects("false-step", arguments, ""));
}

#[test]
fn a_variants_results_are_checked_too() {
    for defect in ["wrong-solution", "false-zero"] {
        assert_objects(defect, &["solve", "puzzles/killer.txt"], "");
        assert_objects(defect, &["count", "--rule", "candidates 1 2 r1c1"], &".".repeat(81));
    }
    for defect in ["missed-solution", "repeated-solution"] {
        let commands: [&[&str]; _] = [
            &["count"],
            &["candidates"],
            &["candidates", "--unique"],
            &["explain"],
            &["minimal", "--strip"],
        ];
        for command in commands {
            assert_objects(defect, &[command, &["--rule", "diagonal"]].concat(), &".".repeat(16));
        }
    }
    assert_objects("wrong-solution", &["generate", "--blocks", "2x3", "--rule", "diagonal"], "");
}
