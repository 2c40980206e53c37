//! `grade --class`, and its reports.

use quick_xml::events::Event;

use crate::*;

const BUILD: &str = "sh -n main.sh && cp main.sh run && chmod +x run";
const MARKUP: &str = r#"<b>&"x", y"#;

/// Two right submissions that use one scratch name, a wrong one, and one that does not build.
fn class() -> Folder {
    let folder = Folder::new();
    let right = format!("#!/bin/sh\ncat > scratch; sleep 0.02; '{SATOKU}' scratch");
    let wrong = "#!/bin/sh\nprintf '0\\n]]><img>\\001\\357\\277\\277\\n'";
    for (name, main) in [("=1+1", &*right), (MARKUP, wrong), ("broken", "if"), ("Äijä", &right)] {
        fs::create_dir(folder.path(name)).unwrap();
        folder.file(&format!("{name}/main.sh"), main);
    }
    fs::create_dir(folder.path(".git")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("Äijä/loop")).unwrap();
    folder
}

fn grade(class: &Folder, options: &[&str]) -> Ran {
    let common =
        ["grade", PUZZLE, "puzzles/typo.txt", "--class", &class.path(""), "--build", BUILD];
    satoku(&[&common, options, &["--", "./run"]].concat(), "")
}

#[test]
fn each_submission_is_built_and_run_in_a_copy() {
    let class = class();
    let ran = grade(&class, &["-j", "4"]);
    let totals: Vec<_> = ran.out.lines().filter_map(|line| line.strip_prefix("total: ")).collect();
    let wrong = format!("1 of 2 right ({MARKUP})");
    assert_eq!(
        totals,
        [&wrong, "2 of 2 right (=1+1)", "0 of 2 right (broken)", "2 of 2 right (Äijä)"]
    );
    assert_eq!((ran.code, ran.out.matches("not built: main.sh").count()), (1, 2), "{ran:?}");
    assert_eq!(fs::read_dir(class.path("=1+1")).unwrap().count(), 1);
}

#[test]
fn a_gradebook_has_a_row_a_submission_and_no_formulas() {
    let book = grade(&class(), &["--report", "csv"]).out;
    let starts = [
        r#"name,right,total,"<argument>:1",puzzles/typo.txt:"#,
        r#""<b>&""x"", y",1,2,"wrong: the answer is 0, but"#,
        r#""'=1+1",2,2,right,right"#,
        "broken,0,2,",
        "Äijä,2,2,right,right",
    ];
    assert_eq!(book.lines().count(), starts.len());
    assert!(book.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{book}");
}

#[test]
fn junit_holds_no_markup_from_students() {
    let report = grade(&class(), &["--report", "junit"]).out;
    let mut reader = quick_xml::Reader::from_str(&report);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) => elements.push(element.name().into_inner().to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    let count = |name: &str| elements.iter().filter(|element| *element == name).count();
    assert_eq!((["testsuite", "testcase", "failure"].map(count), elements.len()), ([4, 8, 3], 16));
    assert!(report.contains("&lt;img&gt;") && !report.contains(['\u{1}', '\u{ffff}']));
}

#[test]
fn gradescope_gets_a_scored_test_a_puzzle() {
    let ran =
        satoku(&["grade", PUZZLE, UNSOLVABLE, "--report", "gradescope", "--", "echo", "0"], "");
    let results: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let [first, second] = [0, 1].map(|index| &results["tests"][index]);
    assert_eq!(
        [&results["score"], &first["score"], &second["score"], &first["max_score"]],
        [1, 0, 1, 1]
    );
    assert_eq!([&first["status"], &first["output_format"]], ["failed", "text"]);
    assert!(first["output"].as_str().unwrap().contains("input:"));
}

#[test]
fn a_missing_program_costs_marks_and_a_missing_class_is_an_error() {
    let (class, empty) = (class(), Folder::new());
    let ran = satoku(&["grade", PUZZLE, "--class", &class.path(""), "--", "./absent"], "");
    assert_eq!((ran.code, ran.out.matches("not run: cannot run ./absent").count()), (1, 4));
    assert_eq!(grade(&empty, &[]).result(), (2, ""));
}
