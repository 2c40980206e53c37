//! Many puzzles, threads and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::*;

/// Puzzles of mixed sizes and verdicts, many with several solutions.
pub fn mixed_lines() -> String {
    let proper = satoku(&["generate", "--count", "300", "--seed", "1"], "").out;
    let varied = |(index, line): (usize, &str)| match index % 50 {
        0 => format!("{UNSOLVABLE}\n1..4..1..3..4..3\n"),
        _ => format!("{line}\n{}{}\n", ".".repeat(index % 81), &line[index % 81..]),
    };
    proper.lines().enumerate().map(varied).collect()
}

fn piped(arguments: &[&str]) -> Child {
    Command::new(SATOKU)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let input = mixed_lines().repeat(4);
    for command in [
        &["solve"][..],
        &["count", "--limit", "3", "--no-oracle"],
        &["count", "--list", "--limit", "20", "--no-oracle"],
        &["generate", "--count", "300", "--seed", "2"],
    ] {
        let with = |threads| satoku(&[command, &["-j", threads]].concat(), &input);
        let alone = with("1");
        assert!(alone.out.lines().count() >= 300);
        assert_eq!(with("5"), alone);
    }
}

#[test]
fn a_pipe_gets_each_answer_before_its_next_puzzle() {
    let exchanges = [
        (format!("{PUZZLE}\n"), format!("{SOLUTION}\n")),
        (format!("{}\r\n", PUZZLE.replace('.', "0")), format!("{SOLUTION}\n")),
        ("..1.4..32..1.4..\n".into(), "3214412323411432\n".into()),
        (spaced(PUZZLE), spaced(SOLUTION)),
        (text_of("puzzles/ohj-6x6.txt"), satoku(&["puzzles/ohj-6x6.txt"], "").out),
        ("1,,,4\n,,1,\n,3,,\n4,,,3\n".into(), "1,2,3,4\n3,4,1,2\n2,3,4,1\n4,1,2,3\n".into()),
        ("[[0,2],[0,0]]\n".into(), "[[1,2],[2,1]]\n".into()),
    ];
    for (puzzle, answer) in exchanges {
        let mut child = piped(&[]);
        let (mut input, output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            output
                .lines()
                .map(Result::unwrap)
                .filter(|line| !line.is_empty())
                .try_for_each(|line| sender.send(line))
        });
        for _ in 0..3 {
            input.write_all(puzzle.as_bytes()).unwrap();
            for expected in answer.lines().filter(|line| !line.is_empty()) {
                assert_eq!(
                    lines.recv_timeout(std::time::Duration::from_secs(60)).as_deref(),
                    Ok(expected),
                    "{puzzle}"
                );
            }
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in
        [&["generate", "--count", "1000000000"][..], &["encode", "puzzles/hard-25x25.txt"]]
    {
        let mut child = piped(arguments);
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn an_endless_list_is_streamed() {
    for (side, oracle) in itertools::iproduct!([9, 16], [&["--no-oracle"][..], &[]]) {
        let empty = ".".repeat(side * side);
        let mut child =
            piped(&[&["count", "--list", "--limit", "1000000000000", &empty], oracle].concat());
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(3000);
        assert_eq!(lines.map(Result::unwrap).collect::<std::collections::HashSet<_>>().len(), 3000);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_list_ends_with_unknown_when_its_time_is_up() {
    let empty = ".".repeat(81);
    let ran = satoku(
        &["count", "--list", "--limit", "1000000000000", "--timeout", "0.3", &empty, PUZZLE],
        "",
    );
    let listed = ran.out.lines().count() - 2;
    assert!(ran.code == 3 && ran.out.ends_with(&format!("unknown\n{SOLUTION}\n")));
    assert!(ran.err.contains(&format!("time ran out after {listed} solutions")), "{}", ran.err);
}
