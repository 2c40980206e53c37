//! A class's results for other programs. Whatever a student chose stays text in each.

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::{Value, json};

use super::class::Script;
use super::examiner::Graded;
use super::exercise::Exercise;

#[derive(Clone, Copy, ValueEnum)]
pub enum Report {
    /// A gradebook: a row for each submission, and a column for each puzzle
    Csv,
    /// JUnit XML: a test suite for each submission
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

impl Report {
    pub fn of(self, scripts: &[Script<'_>], exercises: &[&Exercise]) -> String {
        match self {
            Self::Csv => gradebook(scripts, exercises),
            Self::Junit => junit(scripts, exercises),
            Self::Gradescope => format!("{:#}", gradescope(scripts, exercises)),
        }
    }
}

fn gradebook(scripts: &[Script<'_>], exercises: &[&Exercise]) -> String {
    let puzzles = exercises.iter().map(|exercise| csv_text(&exercise.name)).join(",");
    let cell = |graded: &Graded| match graded.decision.is_right() {
        true => "right".into(),
        false => csv_text(&graded.decision.assessment.to_string()),
    };
    let row = |script: &Script<'_>| {
        let cells = script.results.iter().map(cell).join(",");
        format!("{},{},{},{cells}", csv_text(script.name), script.right(), script.results.len())
    };
    format!("name,right,total,{puzzles}\n{}", scripts.iter().map(row).join("\n"))
}

/// A field that a spreadsheet will not run as a formula (OWASP's advice on CSV injection).
fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let is_plain = text.starts_with(char::is_alphabetic) && !text.contains([',', ';', '"']);
    if is_plain { text.into() } else { format!("\"{guard}{}\"", text.replace('"', "\"\"")) }
}

fn junit(scripts: &[Script<'_>], exercises: &[&Exercise]) -> String {
    // XML has no way to write these two.
    let xml = |text: &str| quick_xml::escape::escape(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    let mut lines: Vec<String> =
        vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.into(), "<testsuites>".into()];
    for script in scripts {
        let (name, tests) = (xml(script.name), script.results.len());
        let failures = tests - script.right();
        lines.push(format!(
            r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="0">"#
        ));
        for (exercise, graded @ Graded { decision, seconds, .. }) in
            exercises.iter().zip(&script.results)
        {
            let (puzzle, message) = (xml(&exercise.name), xml(&decision.assessment.to_string()));
            let failure = match decision.is_right() {
                true => String::new(),
                false => format!(
                    r#"<failure message="{message}">{}</failure>"#,
                    xml(&graded.evidence.to_string())
                ),
            };
            lines.push(format!(
                r#"    <testcase classname="{name}" name="{puzzle}" time="{seconds:.3}">{failure}</testcase>"#
            ));
        }
        lines.push("  </testsuite>".into());
    }
    lines.push("</testsuites>".into());
    lines.join("\n")
}

/// The format is for one submission. With several, each test's name says whose it is.
fn gradescope(scripts: &[Script<'_>], exercises: &[&Exercise]) -> Value {
    let mut tests: Vec<Value> = Vec::new();
    for script in scripts {
        let owner = if scripts.len() > 1 { format!("{}: ", script.name) } else { String::new() };
        for (exercise, Graded { decision, evidence, .. }) in exercises.iter().zip(&script.results) {
            tests.push(json!({
                "name": format!("{owner}{}", exercise.name),
                "name_format": "text",
                "score": u8::from(decision.is_right()),
                "max_score": 1,
                "status": if decision.is_right() { "passed" } else { "failed" },
                "output": format!("{}\n{evidence}", decision.assessment).trim_end(),
                "output_format": "text",
            }));
        }
    }
    json!({ "score": scripts.iter().map(Script::right).sum::<usize>(), "tests": tests })
}
