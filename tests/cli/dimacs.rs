//! `encode`, `decode` and `prove`, without any external program.

use itertools::Itertools;

use crate::*;

/// The model of the default formula that spells out a 9x9 grid.
fn literals(cells: &str) -> String {
    let literal = |variable: usize| {
        let is_true = cells.as_bytes()[variable / 9] == b'1' + (variable % 9) as u8;
        format!("{}{}", if is_true { "" } else { "-" }, variable + 1)
    };
    (0..729).map(literal).join(" ")
}

fn decode(puzzle: &str, output: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    satoku(
        &[
            "decode",
            &folder.file("formula.cnf", satoku(&["encode", puzzle], "").out),
            "--to",
            "line",
        ],
        output,
    )
}

#[test]
fn files_of_format_1_decode_for_ever() {
    let decode = |name: &str, output| {
        satoku(&["decode", &format!("tests/fixtures/format-1-{name}.cnf"), "--to", "line"], output)
    };
    assert_eq!(decode("dense", "SAT\n-1 2 3 -4 5 -6 -7 8 0\n").result(), (0, "2112\n"));
    assert_eq!(
        decode("reduced", include_str!("../fixtures/format-1-reduced.model")).result(),
        (0, "1234341223414123\n")
    );
    assert_eq!(
        decode("excluded", "UNSAT\n"),
        Ran { code: 1, out: "0\n".into(), err: String::new() }
    );
}

#[test]
fn each_solvers_way_of_printing_is_read() {
    let model = literals(SOLUTION);
    let wrapped = model
        .split(' ')
        .chunks(10)
        .into_iter()
        .map(|mut chunk| format!("v {} \n", chunk.join(" ")))
        .join("");
    for output in [
        format!("c hi\ns SATISFIABLE\nv {model} 0\n"),
        format!("s SATISFIABLE\r\n{wrapped}v 0\nc bye"),
        format!("SAT\n{model} 0"),
    ] {
        assert_eq!(decode(PUZZLE, output).result(), (0, &*format!("{SOLUTION}\n")));
    }
    for output in ["s UNSATISFIABLE", "UNSAT", "restarts : 1\n\nUNSATISFIABLE\n"] {
        assert_eq!(decode(UNSOLVABLE, output).result(), (1, "0\n"));
    }
    for output in ["c UNKNOWN", "s UNKNOWN", "INDET", "s INDETERMINATE"] {
        assert_eq!(decode(PUZZLE, output).result(), (3, "unknown\n"));
    }
}

#[test]
fn a_false_or_damaged_claim_never_gives_a_grid() {
    let model = literals(SOLUTION);
    let claims = [
        ("UNSAT".into(), 1, SOLUTION),
        (format!("SAT\n{} 0", literals(&SOLUTION.replacen('1', "5", 1))), 1, "r1c2 and r1c4 clash"),
        (format!("SAT\n{} 0", literals(&SOLUTION.replacen('7', "1", 1))), 1, "given in r1c1"),
        (format!("SAT\n{} 0", &model[1..]), 1, "r1c1 no value, or several"),
        (format!("SAT\n{model}"), 2, "cut off"),
        ("SAT\n1 -2 0".into(), 2, "variable 7 has no value"),
        (format!("SAT\n{model} 730 0"), 2, "from another"),
        (format!("SAT\n1 {model} 0"), 2, "<stdin>:2:3: the variable is both true and false"),
        ("SATISFIABLE\n".into(), 2, "result file"),
        (String::new(), 2, "no verdict"),
    ];
    for (output, code, reason) in claims {
        let ran = decode(PUZZLE, output);
        assert!(ran.result() == (code, "") && ran.err.contains(reason), "{ran:?}");
    }
}

#[test]
fn a_damaged_formula_is_refused() {
    let (folder, formula) = (Folder::new(), satoku(&["encode", UNSOLVABLE], "").out);
    let damaged = [
        (&formula[..formula.len() - 9], "cut off"),
        (&formula.replace("format 1", "format 3"), "newer"),
        ("p cnf 1 1\n1 0\n", "satoku encode"),
    ];
    for (text, reason) in damaged {
        let ran = satoku(&["decode", &folder.file("formula.cnf", text)], "UNSAT");
        assert!(ran.result() == (2, "") && ran.err.contains(reason), "{ran:?}");
    }
}

#[test]
fn many_puzzles_go_to_a_folder() {
    let folder = Folder::new();
    assert_eq!(satoku(&["encode", PUZZLE, UNSOLVABLE], "").result(), (2, ""));
    assert_eq!(
        satoku(&["encode", PUZZLE, UNSOLVABLE, "--out-dir", &folder.path("cnf")], "").result(),
        (0, "")
    );
    assert_eq!(text_of(&folder.path("cnf/000002.cnf")), satoku(&["encode", UNSOLVABLE], "").out);
}

#[test]
fn options_that_cannot_hold_are_refused() {
    let other = SOLUTION.replacen('7', "1", 1);
    let refused: [&[&str]; 3] = [
        &[PUZZLE, "--numbering", "rcv", "--reduce"],
        &["puzzles/letters-12x12.txt", "--numbering", "rcv"],
        &[PUZZLE, "--exclude", &other],
    ];
    for arguments in refused {
        assert_eq!(satoku(&[&["encode"], arguments].concat(), "").result(), (2, ""));
    }
}

#[test]
fn a_puzzle_with_two_solutions_gets_them_and_no_proof() {
    let folder = Folder::new();
    let ran = satoku(
        &[
            "prove",
            ".....1..1.43.31.",
            "--cnf",
            &folder.path("cnf"),
            "--proof",
            &folder.path("drat"),
        ],
        "",
    );
    assert_eq!(
        (ran.code, ran.out.lines().sorted().join(" "), folder.len()),
        (1, "2431312412434312 3421213412434312".into(), 0)
    );
}

#[test]
fn a_solver_is_not_blamed_for_a_formula_that_was_edited() {
    let folder = Folder::new();
    let edited = satoku(&["encode", PUZZLE], "").out.replacen("\n7 0\n", "\n8 0\n", 1);
    let ran = satoku(&["decode", &folder.file("formula.cnf", edited)], "UNSAT");
    assert!(ran.result() == (2, "") && ran.err.contains("have been edited"), "{ran:?}");
    assert_eq!(satoku(&["decode", "tests/fixtures/format-1-reduced.cnf"], "UNSAT").code, 1);
}

#[test]
fn a_model_is_read_as_each_solver_prints_it() {
    let folder = Folder::new();
    let formula = folder.file("f.cnf", satoku(&["encode", PUZZLE, "--numbering", "rcv"], "").out);
    let literals = |only_true: bool, separator: &str| {
        let literal = |(cell, value): (usize, u8)| {
            let number = (111 + cell / 9 * 100 + cell % 9 * 10) as i32 + i32::from(value);
            if SOLUTION.as_bytes()[cell] == b'1' + value { number } else { -number }
        };
        let all = itertools::iproduct!(0..81, 0..9).map(literal);
        itertools::join(all.filter(|&literal| literal > 0 || !only_true), separator)
    };
    let used = literals(false, " ");
    let model = format!("s SATISFIABLE\nv {used} 0\n");
    for (solver, output) in [
        ("Sat4j", model.clone()),
        ("an old Mac", model.replace('\n', "\r")),
        ("Glucose", format!("{used} 0\n")),
        ("z3", format!("sat\n{used} \n")),
        ("PySAT", format!("[{}]", literals(false, ", "))),
        ("a course solver", format!("SAT\n{}\n", literals(true, "\n"))),
        ("an enumerator", format!("{model}{model}s UNSATISFIABLE\n")),
    ] {
        let ran = satoku(&["decode", &formula, "--to", "line"], output);
        assert_eq!((ran.code, ran.out.trim()), (0, SOLUTION), "{solver}: {}", ran.err);
        assert_eq!(ran.err.contains("first of 2 models"), solver == "an enumerator");
    }
    for cut in [&used[..used.len() - 1], &format!("{}\n", &used[..used.find(" -555").unwrap()])] {
        let ran = satoku(&["decode", &formula], cut);
        assert!(ran.code == 2 && ran.err.contains("cut off"), "{ran:?}");
    }
}

/// A minimal formula as a student would write it: no comments, and without the clause `dropped`.
fn foreign(puzzle: &str, numbering: &str, dropped: &str) -> String {
    let ours =
        satoku(&["encode", puzzle, "--encoding", "minimal", "--numbering", numbering], "").out;
    ours.lines()
        .filter(|line| !line.starts_with('c') && *line != dropped)
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn audit_names_the_rule_or_the_clause_at_fault() {
    let empty = ".".repeat(81);
    let audit = |formula: String| satoku(&["audit", "-", &empty], formula);
    assert_eq!(audit(foreign(&empty, "rcv", "")).result(), (0, "right\n"));
    for (formula, code, words) in [
        (foreign(&empty, "rcv", "111 112 113 114 115 116 117 118 119 0"), 1, "r1c1 has no value"),
        (satoku(&["encode", &empty, "--blocks", "1x9"], "").out, 1, ": block 1 has two "),
        // Counting shows that the other clauses make up for this one.
        (foreign(&empty, "rcv", "-111 -191 0"), 0, "right"),
        (foreign(&empty, "dense", "") + "-1 -361 0\n", 1, "demands not r1c1=1 or not r5c5=1"),
        (foreign(&empty, "dense", "") + "-1 -2 0\n", 0, "should be `p cnf 729 8830`"),
    ] {
        let ran = audit(formula);
        assert!(ran.code == code && ran.out.contains(words), "{ran:?}");
    }
    for (formula, error) in [
        ("1 0", "1:1: expected a comment"),
        ("p cnf 9 1\n1 x 0", "2:3: expected a literal"),
        ("p cnf 9 1\n1", "no closing 0"),
    ] {
        let ran = audit(formula.into());
        assert!(ran.result() == (2, "") && ran.err.contains(error), "{ran:?}");
    }
}

#[test]
fn a_foreign_formula_is_decoded_with_its_puzzle() {
    let folder = Folder::new();
    let formula = folder.file("f.cnf", foreign(PUZZLE, "dense", ""));
    let decode =
        |model: String| satoku(&["decode", "--puzzle", PUZZLE, &formula, "--to", "line"], model);
    assert_eq!(decode(format!("{} 0", literals(SOLUTION))).out.trim(), SOLUTION);
    assert_eq!(decode("UNSAT".into()).result(), (1, ""));
    assert!(satoku(&["decode", &formula], "UNSAT").err.contains("give --puzzle"));
}
