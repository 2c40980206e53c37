//! What only a person at a terminal sees.

use std::io::Read;
use std::process::Stdio;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::*;

/// All that shows on a terminal that is both standard output and standard error.
fn on_terminal(arguments: &[&str]) -> String {
    on_terminal_with(arguments, Stdio::null())
}

fn on_terminal_with(arguments: &[&str], input: Stdio) -> String {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let line = rustix::fs::open(ptsname(&screen, []).unwrap(), flags, Mode::empty()).unwrap();
    let mut child = std::process::Command::new(SATOKU)
        .args(arguments)
        .env_clear()
        .env("TERM", "xterm")
        .stdin(input)
        .stdout(line.try_clone().unwrap())
        .stderr(line)
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux ends a terminal's output with an error.
    let _ = fs::File::from(screen).read_to_end(&mut shown);
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

#[test]
fn a_lone_puzzle_with_several_solutions_gets_a_note() {
    let (several, note) = ("puzzles/several.txt", "one of several solutions");
    assert!(on_terminal(&[several]).contains(note));
    assert!(on_terminal(&[".....1..1.43.31.", "--strategy", "2"]).contains(note));
    assert!(!on_terminal(&[PUZZLE]).contains(note));
    assert!(!on_terminal(&[several, several]).contains(note));
    assert_eq!(satoku(&[several], "").err, "");
}

/// The spinner is drawn in Braille patterns.
fn has_spinner(shown: &str) -> bool {
    shown.contains(|sign| ('\u{2801}'..='\u{28ff}').contains(&sign))
}

#[test]
fn long_work_shows_progress_before_its_first_result() {
    let order = ["generate", "--rating", "11.5..11.9", "--seed", "1", "--timeout", "2"];
    assert!(has_spinner(&on_terminal(&order)));
}

/// All that shows while the input comes from a shell script.
fn on_terminal_fed_by(script: &str, arguments: &[&str]) -> String {
    let mut typist = std::process::Command::new("sh");
    let mut typist = typist.args(["-c", script]).stdout(Stdio::piped()).spawn().unwrap();
    let shown = on_terminal_with(arguments, typist.stdout.take().unwrap().into());
    typist.wait().unwrap();
    shown
}

#[test]
fn waiting_for_input_shows_no_progress() {
    let between_puzzles = format!("echo {PUZZLE}; echo {PUZZLE}; sleep 1; echo {PUZZLE}");
    for script in ["sleep 1", &between_puzzles] {
        let shown = on_terminal_fed_by(script, &["solve"]);
        assert!(!has_spinner(&shown), "{shown:?}");
    }
}

#[test]
fn long_work_on_piped_input_shows_progress() {
    let empty_grid = format!("echo {}", ".".repeat(81));
    let count_all = ["count", "--limit", "1000000000000", "--timeout", "2"];
    assert!(has_spinner(&on_terminal_fed_by(&empty_grid, &count_all)));
}

#[test]
fn filled_in_values_are_red() {
    assert_eq!(on_terminal(&[PUZZLE, "--to", "pretty"]).matches("\x1b[31m").count(), 45);
}

#[test]
fn a_usage_error_echoes_no_escape_code() {
    let code = "\x1b]0;title\x07";
    for arguments in [&["--to", code][..], &[&format!("--{code}")], &["count", "--limit", code]] {
        let shown = on_terminal(arguments);
        assert!(shown.contains("title") && !shown.contains(code), "{shown:?}");
    }
}
