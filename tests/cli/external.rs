//! Round trips through other people's programs. `.ci/run` installs them and runs these tests,
//! each of which fails if its program is missing.

use itertools::{Itertools, iproduct};

use crate::*;

fn solver_output(solver: &str, formula: &str, folder: &Folder) -> String {
    if solver != "minisat" {
        return run(solver, &[formula], "").out;
    }
    run(solver, &[formula, &folder.path("result")], "");
    text_of(&folder.path("result"))
}

#[test]
#[ignore = "needs cadical, minisat, picosat and cryptominisat5"]
fn every_solver_round_trips_every_encoding() {
    let folder = Folder::new();
    let formula = folder.path("formula.cnf");
    let tall = satoku(&["puzzles/tall-6x6.txt", "--to", "line"], "").out;
    let cases: [(&[&str], i32, &str); 6] = [
        (&[PUZZLE], 0, SOLUTION),
        (&[SOLUTION], 0, SOLUTION),
        (&["puzzles/tall-6x6.txt"], 0, tall.trim()),
        (&[UNSOLVABLE], 1, "0"),
        (&["puzzles/clash.txt"], 1, "0"),
        (&[PUZZLE, "--exclude", SOLUTION], 1, "0"),
    ];
    let options = iproduct!(
        ["minimal", "efficient", "extended"],
        ["pairwise", "sequential", "commander", "product", "binary"],
        ["--numbering=dense", "--numbering=rcv", "--reduce"]
    );
    for ((encoding, amo, numbering), (input, code, answer)) in iproduct!(options, cases) {
        let arguments =
            [&["encode", "--encoding", encoding, "--amo", amo, numbering, "-o", &formula], input]
                .concat();
        assert_eq!(satoku(&arguments, "").code, 0);
        for solver in ["cadical", "minisat", "picosat", "cryptominisat5"] {
            let ran = satoku(
                &["decode", &formula, "--to", "line"],
                solver_output(solver, &formula, &folder),
            );
            assert_eq!(
                (ran.code, ran.out.trim(), &*ran.err),
                (code, answer, ""),
                "{solver} {arguments:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_our_proofs_and_only_for_their_formula() {
    let folder = Folder::new();
    let (cnf, drat) = (folder.path("formula.cnf"), folder.path("proof.drat"));
    // Most of these need matching, and so new variables, and the larger ones need search too.
    let generated =
        [("3x3", "20"), ("2x5", "6"), ("4x3", "6"), ("4x4", "2")].map(|(blocks, count)| {
            let arguments =
                ["generate", "--seed=1", "--to=blocks", "--blocks", blocks, "--count", count];
            let puzzles = satoku(&arguments, "").out;
            satoku::Reader::new(puzzles.as_bytes(), Default::default())
                .map(|record| {
                    let (record, mut text) = (record.unwrap(), Vec::new());
                    record.style.draw(satoku::Drawing::new(&record.grid), &mut text);
                    folder.file(&record.grid.to_string()[..60], String::from_utf8(text).unwrap())
                })
                .collect::<Vec<String>>()
        });
    let samples = [
        ".",
        "puzzles/clash.txt",
        "puzzles/typo.txt",
        SOLUTION,
        PUZZLE,
        UNSOLVABLE,
        "puzzles/tall-6x6.txt",
        "puzzles/crowded-25x25.txt",
        "puzzles/compare-c.txt",
    ];
    let puzzles = generated.iter().flatten().map(String::as_str).chain(samples);
    let mut with_new_variables = 0;
    for (puzzle, flags) in iproduct!(puzzles, [&["--reduce"][..], &[]]) {
        let arguments = [&["prove", puzzle, "--cnf", &cnf, "--proof", &drat], flags].concat();
        assert_eq!(satoku(&arguments, "").code, 0);
        let checked = run("rate", &[&cnf, &drat], "");
        assert!(
            checked.code == 0 && checked.out.contains("s VERIFIED"),
            "{arguments:?}: {checked:?}"
        );
        with_new_variables +=
            usize::from(!checked.out.split_whitespace().join(" ").contains("RAT introductions: 0"));
    }
    assert!(with_new_variables > 10, "{with_new_variables}");
    satoku(&["encode", "puzzles/compare-c.txt", "-o", &cnf], "");
    assert_ne!(run("rate", &[&cnf, &drat], "").code, 0);
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_finds_generated_puzzles_unique() {
    let puzzles = satoku(&["generate", "--count", "1000", "--seed", "1"], "").out;
    let report = run("qqwing", &["--solve", "--count-solutions", "--one-line"], puzzles).out;
    assert_eq!(report.matches("The solution to the puzzle is unique").count(), 1000);
}

#[test]
#[ignore = "needs GNU parallel"]
fn sharded_output_equals_the_plain_one() {
    let puzzles = streams::mixed_lines().repeat(8);
    let with_prose = |(index, line): (usize, &str)| {
        format!(
            "{}{line}\n",
            ["Level 2\n", "Difficulty: Expert\n", "\nhard ones\n", "invalid\n"][index % 4]
        )
    };
    let input: String = puzzles.lines().enumerate().map(with_prose).collect();
    let sharded = run(
        "parallel",
        &["--pipe", "--keep-order", "--block", "3k", SATOKU, "solve", "--from", "line", "-j", "1"],
        &input,
    );
    assert_eq!(sharded.out.lines().count(), puzzles.lines().count() * 5 / 4);
    assert_eq!(sharded.out, satoku(&["solve"], &input).out);
}

#[test]
#[ignore = "needs picosat and cryptominisat5"]
fn enumerators_count_grids_in_a_projected_formula() {
    let folder = Folder::new();
    let encode = |amo| {
        let options = ["--project", "--numbering", "rcv", "--amo", amo];
        folder.file(
            "f.cnf",
            satoku(&[&["encode", ".....1..1.43.31."][..], &options].concat(), "").out,
        )
    };
    for (solver, options, amo) in
        [("picosat", &["--all"][..], "pairwise"), ("cryptominisat5", &["--maxsol", "9"], "product")]
    {
        let formula = encode(amo);
        let output = run(solver, &[options, &[&formula]].concat(), "").out;
        let ran = satoku(&["decode", &formula], output);
        assert!(ran.code == 0 && ran.err.contains("first of 2 models"), "{solver}: {ran:?}");
    }
}

#[test]
#[ignore = "needs qpdf and pdftotext"]
fn a_booklet_is_sound_and_reads_back() {
    let folder = Folder::new();
    let (book, title) = (folder.path("book.pdf"), "Päivän (sudokut) \\ – €1 Łódź Σουντόκου Судоку");
    let arguments = ["booklet", PUZZLE, "puzzles/singles-16x16.txt", "--title", title, "-o", &book];
    assert_eq!(satoku(&arguments, "").code, 0);
    assert_eq!(run("qpdf", &["--check", &book], "").code, 0);
    let text = run("pdftotext", &["-raw", &book, "-"], "").out.replace(char::is_whitespace, "");
    let pages: Vec<&str> = text.split(&title.replace(' ', "")).skip(1).collect();
    assert_eq!(pages.len(), 3, "{text}");
    assert_eq!(pages[0], format!("1rating1.2{}1", PUZZLE.replace('.', "")));
    assert!(pages[2].starts_with(&format!("Answers1{SOLUTION}2")), "{}", pages[2]);
}

#[test]
#[ignore = "needs pdftotext"]
fn a_booklets_sections_have_their_headings_and_a_variant_its_rules_in_words() {
    let folder = Folder::new();
    let (book, plain) =
        (folder.path("book.pdf"), folder.file("warm-up.txt", format!("{PUZZLE}\n")));
    let titled = folder.file("other.txt", format!("Żółw\n{PUZZLE}\nodd r1c1\n"));
    assert_eq!(satoku(&["booklet", "--sections", &plain, &titled, "-o", &book], "").code, 0);
    let text = run("pdftotext", &["-raw", &book, "-"], "").out;
    let pages: Vec<&str> = text.split('\u{c}').collect();
    assert!(
        pages[0].starts_with("Classic: rating 1.2\nFill the grid") && pages[2].starts_with("Żółw"),
        "{pages:?}"
    );
    assert!(
        pages[2].contains("Grey disc: The value is odd.") && !pages[3].contains("Grey disc"),
        "{pages:?}"
    );
    assert!(pages[3].contains("rating 1.2"), "{pages:?}");
    assert_eq!(satoku(&["booklet", &titled, "-o", &book], "").code, 0);
    let text = run("pdftotext", &["-raw", "-l", "1", &book, "-"], "").out;
    assert!(text.contains("Żółw") && text.contains("Grey disc: The value is odd."), "{text}");
}

/// The text of each page of a booklet of these puzzles, with single spaces between its words.
fn pages_of(puzzles: &str, options: &[&str]) -> Vec<String> {
    let folder = Folder::new();
    let book = folder.path("book.pdf");
    let ran = satoku(&[&["booklet", "-o", &book], options].concat(), puzzles);
    assert_eq!(ran.code, 0, "{ran:?}");
    let text = run("pdftotext", &["-raw", &book, "-"], "").out;
    text.split('\u{c}').map(|page| page.split_whitespace().join(" ")).collect()
}

#[test]
#[ignore = "needs pdftotext"]
fn a_section_opens_with_only_the_rules_that_all_its_puzzles_have() {
    let puzzles = "1..4..1..3..4..3\nodd r1c1\neven r1c2\n\n3..4..3..1..4..1\nodd r1c1\n";
    let pages = pages_of(puzzles, &["--sections", "--per-page", "1", "--label", "none"]);
    assert!(pages[0].starts_with("Mixed Fill the grid"), "{pages:?}");
    let having = |words: &str| pages.iter().positions(|page| page.contains(words)).collect_vec();
    assert_eq!([having("is odd"), having("The rules differ"), having("is even")], [[0], [0], [1]]);
}

#[test]
#[ignore = "needs pdftotext"]
fn a_booklet_says_what_a_variants_letters_are_worth() {
    let words = "The symbols a, b, c, d count as 1 to 4, in that order.";
    assert!(pages_of("a..d..a..c..d..c\nsum 3 r1c1 r1c2\n", &[])[0].contains(words));
    assert!(!pages_of("a..d..a..c..d..c\n", &[])[0].contains(words));
}

#[test]
#[ignore = "needs pdftotext"]
fn a_word_that_is_wider_than_its_puzzle_is_broken() {
    let title = "wide-".repeat(60);
    let page = &pages_of(&format!("rules 2x2\ntitle {title}\n1..4\n..1.\n.3..\n4..3\n"), &[])[0];
    assert!(page.replace(' ', "").contains(&title), "{page}");
    assert!(page.split(' ').all(|word| word.len() < 80), "{page}");
}

#[test]
#[ignore = "needs cadical and rate"]
fn variants_are_solved_and_their_proofs_checked_by_others() {
    let folder = Folder::new();
    let (cnf, drat) = (folder.path("formula.cnf"), folder.path("proof.drat"));
    let rules = [
        "--rule=diagonal",
        "--rule=sandwich 5 r0c2",
        "--rule=thermo r1c1 r2c1 r3c2",
        "--rule=arrow r4c4 r5c5 r6c5",
    ];
    let made = satoku(&[&["generate", "--seed=1", "--blocks=2x3"], &rules[..]].concat(), "").out;
    let marks =
        satoku(&["convert", PUZZLE, "--rule=candidates 1 2 3 4 5 6 7 8 r1c1", "--to=marks"], "")
            .out;
    let puzzles =
        ["puzzles/killer.txt".into(), folder.file("made", made), folder.file("marks", marks)];
    for (puzzle, flag) in iproduct!(&puzzles, ["--jobs=1", "--reduce"]) {
        satoku(&["encode", puzzle, flag, "-o", &cnf], "");
        let decoded =
            satoku(&["decode", &cnf, "--to=line"], solver_output("cadical", &cnf, &folder));
        assert_eq!(decoded.result(), satoku(&[puzzle, "--to=line"], "").result());
        assert_eq!(satoku(&["prove", puzzle, flag, "--cnf", &cnf, "--proof", &drat], "").code, 0);
        assert!(run("rate", &[&cnf, &drat], "").out.contains("s VERIFIED"), "{puzzle} {flag}");
    }
}

#[test]
#[ignore = "needs `cargo build --no-default-features --example ask`"]
fn the_example_prints_what_the_program_does() {
    let example = std::path::Path::new(SATOKU).with_file_name("examples").join("ask");
    let folder = Folder::new();
    let answers = ["0", SOLUTION, "oops"].map(|answer| folder.file(answer, answer));
    let mut questions =
        ["solve", "count", "explain", "rate", "hint", "compare"].map(|it| vec![it]).to_vec();
    questions.extend(answers.iter().map(|answer| vec!["verify", answer]));
    let files = ["assignment-2", "stuck", "typo", "several", "tall-6x6", "letters-12x12"];
    for (question, file, json) in iproduct!(&questions, files, [None, Some("--json")]) {
        let file = format!("puzzles/{file}.txt");
        let arguments = [&[question[0], &file], &question[1..], json.as_slice()].concat();
        let [ours, theirs] = [SATOKU, example.to_str().unwrap()].map(|program| {
            let out = run(program, &arguments, "").out;
            if question[0] == "compare" { without_times(&out) } else { out }
        });
        assert!(!ours.is_empty() && ours == theirs, "{arguments:?}\n{ours}\n{theirs}");
    }
}

#[test]
#[ignore = "needs cc, a JDK and python3"]
fn careless_course_work_gets_the_marks_that_it_deserves() {
    let (folder, cases) = (Folder::new(), fs::canonicalize("tests/cases/marking").unwrap());
    let bin = std::path::Path::new(SATOKU).parent().unwrap();
    let dialogue = "satoku grade --protocol dialogue --";
    for (line, code) in [
        ("satoku grade -- sh $0/scratch.sh".into(), 0),
        (format!("cc $0/menu.c -o menu && {dialogue} ./menu"), 0),
        (format!("cc -DONCE -DSMALL -DBUF=20 $0/menu.c -o menu && {dialogue} ./menu"), 0),
        (format!("javac -d . $0/TwoScanners.java && {dialogue} java TwoScanners"), 0),
        ("satoku grade --protocol cnf -- python3 $0/sud2sat.py".into(), 0),
        ("satoku grade --protocol cnf -- python3 $0/sud2sat.py over".into(), 1),
    ] {
        let script = format!("PATH=$1:$PATH; {line}");
        let ran = finish(
            Command::new("sh").args(["-c", &script]).args([&*cases, bin]).current_dir(&folder.0),
        );
        let forbids = |line: &str| line.contains("forbids") && line.contains("an empty grid");
        assert!(ran.code == code && (code == 0 || ran.out.lines().any(forbids)), "{line} {ran:?}");
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_finds_puzzles_of_ordered_kinds_unique() {
    let folder = Folder::new();
    let (puzzle, formula) = (folder.path("puzzle.txt"), folder.path("formula.cnf"));
    for kinds in ["thermo", "arrow,renban", "kropki", "whispers,sandwich", "jigsaw"] {
        assert_eq!(
            satoku(&["generate", "--kinds", kinds, "--seed", "1", "-o", &puzzle], "").code,
            0
        );
        let solution = satoku(&[&puzzle, "--to", "line"], "").out;
        for (more, verdict) in
            [(&[][..], "s SATISFIABLE"), (&["--exclude", solution.trim()], "s UNSATISFIABLE")]
        {
            assert_eq!(satoku(&[&["encode", &puzzle, "-o", &formula], more].concat(), "").code, 0);
            assert!(solver_output("cadical", &formula, &folder).contains(verdict), "{kinds}");
        }
    }
}

/// The smallest type and the thinnest line of a PDF in points, and how many different dash patterns it has.
fn finest_in(book: &str, folder: &Folder) -> (f32, f32, usize) {
    let plain = folder.path("plain.pdf");
    assert_eq!(run("qpdf", &["--stream-data=uncompress", book, &plain], "").code, 0);
    let text = String::from_utf8_lossy(&fs::read(plain).unwrap()).into_owned();
    let least = |operator: &str| {
        let numbers = text.lines().filter_map(|line| {
            line.strip_suffix(operator)?.rsplit(' ').next()?.parse::<f32>().ok()
        });
        numbers.min_by(f32::total_cmp).unwrap()
    };
    (
        least(" Tf"),
        least(" w"),
        text.lines().filter(|line| line.ends_with("] 0 d")).unique().count(),
    )
}

#[test]
#[ignore = "needs qpdf, pdfinfo, pdffonts and pdftotext"]
fn the_manuals_book_can_be_printed_on_demand() {
    let (folder, manual) = (Folder::new(), text_of("docs/commands.md"));
    let commands = manual.split("```").find(|block| block.contains("--paper 6x9in")).unwrap();
    let script =
        format!("set -e; satoku() {{ \"$0\" \"$@\"; }}\n{}", commands.trim_start_matches("sh"));
    assert!(
        Command::new("sh")
            .args(["-c", &script, SATOKU])
            .current_dir(&folder.0)
            .output()
            .unwrap()
            .status
            .success()
    );
    let book = folder.path("book.pdf");
    assert!(run("pdfinfo", &[&book], "").out.contains("432 x 648 pts"));
    let fonts = run("pdffonts", &[&book], "").out;
    let is_embedded = |line: &str| line.contains("NotoSans") && line.contains("yes yes yes");
    assert!(fonts.lines().count() == 4 && fonts.lines().skip(2).all(is_embedded), "{fonts}");
    let (size, width, _) = finest_in(&book, &folder);
    assert!(size >= 7.0 && width >= 0.75, "{size} {width}");
    let text = run("pdftotext", &["-raw", &book, "-"], "").out;
    assert!(
        text.contains("200 diabolical") && text.matches("Values rise from the bulb.").count() == 4
    );

    // The gutter moves the heading of an odd page, and not that of an even one.
    let left =
        |page: &str| run("pdftotext", &["-bbox", "-f", page, "-l", page, &book, "-"], "").out;
    assert!(left("1").contains("<word xMin=\"54.0") && left("2").contains("<word xMin=\"36.0"));
}

#[test]
#[ignore = "needs qpdf"]
fn small_clues_stay_legible_and_lines_get_patterns() {
    let folder = Folder::new();
    let book = folder.path("book.pdf");
    assert_eq!(
        satoku(&["booklet", "puzzles/killer.txt", "--paper", "a5", "-o", &book], "").code,
        0
    );
    let (size, width, _) = finest_in(&book, &folder);
    assert!(size >= 7.0 && width >= 0.75, "{size} {width}");
    let lines =
        satoku(&["generate", "--kinds", "renban,whispers,modular,entropic", "--seed", "1"], "").out;
    assert_eq!(satoku(&["booklet", "-o", &book], lines).code, 0);
    // One kind is plain and one has a solid core. The other two have dashes, in the grid and in the key.
    assert_eq!(finest_in(&book, &folder).2, 4);
}

#[test]
#[ignore = "needs pdftotext"]
fn clues_that_differ_in_colour_alone_get_letters() {
    let folder = Folder::new();
    let book = folder.path("book.pdf");
    let mut puzzle = String::from("1..4..1..3..4..3\nsum 3 r1c1 r1c2\n");
    for (look, cells) in [
        ("orange cage", "r2c1 r2c2"),
        ("blue dots", "r3c1 r3c2"),
        ("green circles", "r4c1 r4c2"),
        ("purple shading", "r1c3 r1c4"),
    ] {
        puzzle += &format!("among \"a != b\" {cells} as {look} \"They differ.\"\n");
    }
    assert_eq!(satoku(&["booklet", "-o", &book], puzzle).code, 0);
    let text = run("pdftotext", &["-raw", "-l", "1", &book, "-"], "").out;
    let (grid, key) = text.split_once("Blue cage marked +:").unwrap();
    for (name, letter, count) in [
        ("Orange cage", 'A', 1),
        ("Blue dot", 'E', 1),
        ("Green circle", 'F', 2),
        ("Purple cell", 'H', 2),
    ] {
        assert!(key.contains(&format!("{name} marked {letter}: They differ.")), "{key}");
        assert_eq!(grid.matches(letter).count(), count, "{grid}");
    }
    assert!(grid.contains("3+"), "{grid}");
}
