//! `rate` and `hint`.

use serde_json::json;

use crate::*;

#[test]
fn rate_gives_a_line_for_each_puzzle() {
    let lines = format!("{PUZZLE}\n{UNSOLVABLE}\n{}\n123\n{SOLUTION}\n", ".".repeat(81));
    let expected = "1.2 Hidden Single\nunrated no solution\nunrated several solutions\ninvalid\n0.0 Already Solved\n";
    assert_eq!(satoku(&["rate"], &lines).result(), (2, expected));
    assert_eq!(satoku(&["rate", UNSOLVABLE], "").code, 1);
    let object = &satoku(&["rate", "--json", PUZZLE], "").json()[0];
    assert_eq!(
        ["rating", "pearl", "diamond", "technique"].map(|key| &object[key]),
        [&json!(1.2), &json!(1.2), &json!(1.2), &json!("Hidden Single")]
    );
    let table = satoku(&["rate", "--append"], format!("id,puzzle\n7,{PUZZLE}\n")).out;
    assert_eq!(table, format!("id,puzzle,rating,technique\n7,{PUZZLE},1.2,Hidden Single\n"));
}

#[test]
fn a_lower_bound_is_marked() {
    let hardest = text_of("puzzles/techniques.csv");
    let hardest = hardest.lines().find_map(|row| row.strip_prefix("Nested Chains,")).unwrap();
    let ran = satoku(&["rate", hardest, "--no-oracle", "--timeout", "0.000001"], "");
    assert!(ran.code == 3 && ran.out.contains("+ "), "{ran:?}");
}

#[test]
fn hint_names_wrong_entries_and_nothing_more() {
    let progress = PUZZLE.replacen('.', "3", 1);
    assert_eq!(satoku(&["hint", PUZZLE, &progress], "").result(), (1, "Wrong: r1c2.\n"));
    assert_eq!(
        satoku(&["hint", PUZZLE, "-", "--json"], spaced(&progress)).json(),
        [json!({ "mistakes": ["r1c2"] })]
    );
    let ran = satoku(&["hint", PUZZLE, "puzzles/ohj-6x6.txt"], "");
    assert!(ran.result() == (2, "") && ran.err.contains("6x6"), "{ran:?}");
    assert_eq!(satoku(&["hint", PUZZLE, SOLUTION], "").result(), (0, ""));
}

#[test]
fn hint_goes_to_the_end_and_draws_every_shape() {
    let steps = satoku(&["hint", PUZZLE, "--all", "--json"], "").json();
    assert_eq!(steps.len(), PUZZLE.matches('.').count());
    assert_eq!([&steps[0]["place"], &steps[0]["strike"]], [&json!(["r2c2=2"]), &json!([])]);
    for puzzle in
        [".", "puzzles/tall-6x6.txt", "puzzles/letters-12x12.txt", "puzzles/easy-32x32.txt"]
    {
        let (pretty, svg) = (
            satoku(&["hint", puzzle, "--to", "pretty"], ""),
            satoku(&["hint", puzzle, "--to", "svg"], ""),
        );
        let mut widths =
            pretty.out.lines().filter(|line| line.contains('┃')).map(|line| line.chars().count());
        assert!(
            itertools::Itertools::all_equal(&mut widths) && pretty.out.contains('='),
            "{pretty:?}"
        );
        assert!(svg.code == 0 && svg.out.ends_with("</svg>\n"));
    }
}

#[test]
fn an_improper_puzzle_gets_the_finding_of_explain() {
    for puzzle in ["puzzles/typo.txt", "puzzles/several.txt"] {
        assert_eq!(
            satoku(&["hint", puzzle], "").result(),
            (1, &*satoku(&["explain", puzzle], "").out)
        );
    }
}

#[test]
fn a_nudge_gives_no_value_away() {
    let hint =
        |more: &[&str]| satoku(&[&["hint", "puzzles/stuck.txt", "--reveal"], more].concat(), "");
    assert_eq!(hint(&["technique"]).out, "XY-Wing (4.2).\n");
    assert_eq!(hint(&["place"]).out, "XY-Wing (4.2). Look at r8c6, r7c4 and r8c8.\n");
    let object = &hint(&["place", "--json"]).json()[0];
    assert_eq!([&object["place"], &object["strike"]], [&json!([]); 2]);
    assert!(!hint(&["place", "--to", "pretty"]).out.contains("x8"));
}

#[test]
fn a_wrong_strike_is_named_and_a_wrong_entry_is_framed() {
    let (puzzle, marks) = ("1..4..1..3..4..3", format!("1...1.34{}", "1234".repeat(14)));
    assert_eq!(
        satoku(&["hint", puzzle, &marks], "").result(),
        (1, "Struck wrongly: 2 from r1c2.\n")
    );
    let early = |stage: &str| satoku(&["hint", puzzle, &marks, "--reveal", stage], "").out;
    assert_eq!(early("technique"), "A mark is struck wrongly.\n");
    assert_eq!(early("place"), "A mark is struck wrongly in: r1c2.\n");
    assert!(
        satoku(&["hint", puzzle, "13.4..1..3..4..3", "--to", "svg"], "").out.contains("#cc0000")
    );
}

#[test]
fn the_scale_is_named() {
    let scales = satoku(&["rate", "--json", PUZZLE, "puzzles/killer.txt"], "").json();
    assert_eq!([&scales[0]["scale"], &scales[1]["scale"]], ["explainer", "satoku"]);
}

#[test]
fn three_strong_links_in_a_block_rate_below_those_in_mixed_lines() {
    let puzzles = [
        "9..1...2.31.9..5.6..5.68.9........1.15.......8....7..3.81.36..92.9.8..3..732...48",
        "3...6..84..4.2..6..9.1...5..7.3.....9...4....2.6.9.7..1......43..5..6.7..3.......",
    ];
    assert_eq!(
        satoku(&["rate"], puzzles.join("\n")).out,
        "5.6 Three Strong Links\n5.5 Three Strong Links\n"
    );
}

/// A hint for one of the positions in `tests/cases/hints`, whose progress has this extension.
fn hint_for(case: &str, progress: &str, more: &[&str]) -> Ran {
    let [puzzle, progress] =
        ["puzzle", progress].map(|it| format!("tests/cases/hints/{case}.{it}"));
    satoku(&[&["hint", &puzzle, &progress], more].concat(), "")
}

#[test]
fn a_nudge_names_the_hardest_step_on_the_way_to_the_cell() {
    let steps = hint_for("nudge", "progress", &["--json"]).json();
    let rating = |step: &serde_json::Value| step["rating"].as_f64().unwrap();
    let named = hint_for("nudge", "progress", &["--json", "--reveal", "technique"]).json();
    assert!(named.len() == 1 && rating(&named[0]) > 4.0, "{named:?}");
    assert!(steps.iter().all(|step| rating(step) <= rating(&named[0])));
    assert!(
        hint_for("nudge", "progress", &["--reveal", "technique"])
            .err
            .contains("Easier steps prepare it")
    );
    assert_eq!(hint_for("nudge", "progress", &["--json", "--step"]).json(), steps[..1]);
}

#[test]
fn the_list_has_every_open_step_with_the_easiest_first() {
    let steps = satoku(&["hint", "puzzles/stuck.txt", "--list", "--json"], "").json();
    assert!(steps.len() > 1 && steps.iter().any(|step| step["technique"] == "XY-Wing"));
    assert!(steps.is_sorted_by_key(|step| step["rating"].as_f64()));
    assert_eq!(satoku(&["hint", PUZZLE, "--list", "--all"], "").code, 2);
}

#[test]
fn a_named_pattern_comes_before_a_chain() {
    assert!(hint_for("w-wing", "marks", &[]).out.starts_with("W-Wing (4.4). "));
    assert!(
        hint_for("finned-swordfish", "marks", &[])
            .out
            .starts_with("Sashimi Finned Swordfish (4.9). ")
    );
    let words = hint_for("long-hint", "progress", &[]).out.split_whitespace().count();
    assert!(words < 800, "{words}");
}

#[test]
fn no_chain_is_told_twice() {
    let steps =
        satoku(&["hint", "tests/cases/hints/same-chain-twice.puzzle", "--all", "--json"], "")
            .json();
    let hard = steps.iter().filter(|step| step["rating"].as_f64() > Some(4.0));
    let reasons: Vec<&str> =
        hard.map(|step| step["text"].as_str().unwrap().split(" So ").next().unwrap()).collect();
    assert!(
        reasons.len() > 5 && itertools::Itertools::all_unique(&mut reasons.iter()),
        "{reasons:?}"
    );
}

#[test]
fn a_picture_tells_a_patterns_parts_apart_by_shape() {
    let svg = hint_for("finned-swordfish", "marks", &["--step", "--to", "svg"]).out;
    assert!(svg.contains("Rings: the fish. Diamonds: the fin."), "{svg}");
    assert_eq!(
        [r#"<circle class="pattern""#, "pattern second"].map(|it| svg.matches(it).count()),
        [6, 1]
    );
    let pretty = hint_for("finned-swordfish", "marks", &["--step", "--to", "pretty"]).out;
    assert!(
        pretty.contains("*5 the fish   +5 the fin") && pretty.matches("+4").count() == 1,
        "{pretty}"
    );
}

#[test]
fn eureka_writes_chains_as_the_forums_do() {
    let first = |more: &[&str]| {
        hint_for("w-wing", "marks", &[&["--notation", "eureka"], more].concat()).out
    };
    let chain = "(5=2)r1c9 - (2)r9c9 = (2)r9c6 - (2=5)r4c6 => r1c6<>5";
    assert_eq!(first(&["--step"]), format!("W-Wing (4.4). {chain}\n"));
    assert!(first(&["--json"]).contains(chain) && first(&[]).ends_with("So r4c6 is 5.\n"));
    let listed = hint_for("nudge", "progress", &["--list", "--notation", "eureka"]).out;
    let is_chain =
        |line: &&str| ["AIC", "ALS", "Chain", "Cycle"].iter().any(|name| line.contains(name));
    assert!(listed.lines().filter(is_chain).count() > 5);
    assert!(
        listed.lines().filter(is_chain).all(|line| line.contains(" => ") && !line.contains("So ")),
        "{listed}"
    );
}

#[test]
fn a_draft_gets_the_steps_that_hold_in_every_solution() {
    let ran = satoku(&["hint", "puzzles/several.txt", "--draft", "--json"], "");
    assert!(
        ran.code == 0 && ran.err.contains("Every candidate that is left is in some solution."),
        "{ran:?}"
    );
    let placed =
        ran.json().iter().map(|step| step["place"].as_array().unwrap().len()).sum::<usize>();
    assert!(placed > 0 && ran.err.contains(&format!("The steps fill {placed} of the ")), "{ran:?}");

    let open = satoku(&["hint", &".".repeat(81), "--draft"], "");
    assert!(open.result() == (0, "") && open.err.starts_with("No step can be taken."), "{open:?}");
    let broken = satoku(&["hint", "puzzles/typo.txt", "--draft"], "");
    assert_eq!(broken.result(), (1, &*satoku(&["explain", "puzzles/typo.txt"], "").out));
}
