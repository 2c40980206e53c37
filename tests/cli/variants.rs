//! Variants through the program.

use crate::{Folder, PUZZLE, satoku};

const KILLER: &str = "puzzles/killer.txt";

#[test]
fn a_variant_is_answered_in_its_own_format_and_the_answer_is_judged() {
    let folder = Folder::new();
    let thermo = folder.file("thermo", "1...\n....\n....\n....\nthermo r1c1 r1c2\n");
    let variants = itertools::iproduct!([KILLER, &thermo, PUZZLE], ["rules", "fpuzzles"]);
    for (source, format) in variants.chain([(PUZZLE, "marks")]) {
        let puzzle = folder.file("puzzle", satoku(&["convert", source, "--to", format], "").out);
        let solved = satoku(&["solve", &puzzle], "");
        assert_eq!(satoku(&["verify", &puzzle, "-"], &solved.out).out, "right\n", "{}", solved.out);
    }
    let line = satoku(&["solve", KILLER, "--to", "line"], "").out;
    let renamed = line.replace('1', "x").replace('2', "1").replace('x', "2");
    let judged = satoku(&["verify", KILLER, "-"], &renamed);
    assert!(
        judged.code == 1 && judged.out.contains("the rule `cage` is broken at r"),
        "{judged:?}"
    );
}

#[test]
fn the_flag_adds_a_rule_to_every_puzzle() {
    let lines = format!("{PUZZLE}\n").repeat(50);
    assert_eq!(satoku(&["count", "--rule", "diagonal"], &lines).out, "0\n".repeat(50));
    let empty = ".".repeat(16);
    assert_eq!(satoku(&["count", "--rule", "diagonal", &empty], "").out, "48\n");
    let misfit = satoku(&["count", "--rule", "windoku", "puzzles/ohj-6x6.txt"], "");
    assert!(misfit.code == 2 && misfit.err.contains("square blocks"), "{misfit:?}");
    assert!(
        satoku(&["count", "--rule", "anti-queen", &empty], "").err.contains("no rule `anti-queen`")
    );
}

#[test]
fn a_command_or_format_that_cannot_honour_rules_says_so() {
    let folder = Folder::new();
    let formula = folder.file("cnf", satoku(&["encode", KILLER], "").out);
    let marks = folder.file("marks", format!("12..{}", "1234".repeat(15)));
    for puzzle in [KILLER, &marks] {
        let commands: [&[&str]; _] = [
            &["canonical", puzzle],
            &["compare", puzzle],
            &["solve", "--strategy", "2", puzzle],
            &["verify", "--strategy", "2", puzzle, "-"],
            &["audit", &formula, puzzle],
            &["grade", puzzle, "--", "true"],
            &["interactive"],
            &["convert", "--to", "line", puzzle],
            &["convert", "--to", "pretty", puzzle],
        ];
        for command in commands {
            let ran = satoku(command, format!("2\n{puzzle}\n"));
            assert!(ran.code == 2 && ran.err.contains("rules"), "{command:?}: {ran:?}");
        }
    }
    assert_eq!(satoku(&["convert", "--to", "marks", KILLER], "").code, 2);
    assert_eq!(satoku(&["generate", "--rule", "diagonal", "--to", "line"], "").code, 2);
    assert_eq!(satoku(&["generate", "--killer", "--difficulty", "easy"], "").code, 2);
}

#[test]
fn generated_variants_carry_their_rules_down_a_pipe() {
    for order in [&["--killer"][..], &["--rule", "anti-knight", "--symmetry", "rotational"]] {
        let made = satoku(
            &[&["generate", "--blocks", "2x3", "--count", "4", "--seed", "1"], order].concat(),
            "",
        );
        assert_eq!(satoku(&["count"], &made.out).out, "1\n".repeat(4), "{made:?}");
        assert_eq!(satoku(&["booklet", "-o", &Folder::new().path("book.pdf")], &made.out).code, 0);
    }
}

#[test]
fn explain_finds_a_mistyped_sum() {
    let typed = satoku(&["convert", KILLER, "--to", "rules"], "").out;
    let cage = typed.lines().find(|line| line.starts_with("cage")).unwrap();
    let slip = cage.replacen("cage ", "cage 1", 1);
    let ran = satoku(&["explain"], typed.replace(cage, &slip));
    assert!(
        ran.code == 1 && ran.out.contains(&format!("Without `{slip}` it is solvable")),
        "{ran:?}"
    );
}
