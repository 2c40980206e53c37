//! Every flag of every command changes what is printed or written, is refused, or gets a note.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use crate::*;

/// Command lines, each with the flags to try on it. `READ`, `WRITE` and `LIMIT` stand for the flags
/// that many commands share, and `FLAG` for the flag's place where that is not the end.
const TRIALS: &[(&str, &str)] = &[
    ("solve p", "READ, WRITE, --strategy 1, --json, --stats, -o out"),
    ("solve p --json", "--no-oracle, --to-symbols A-Y"),
    ("solve clash", "LIMIT"),
    ("solve p --strategy 1", "--counting tried, --trace out, --engine sat"),
    ("solve p --strategy 1 --trace out", "READ, WRITE, --json, -o other, -j 1"),
    ("solve p --to blocks", "--to-symbols A-Y"),
    ("solve p --to rules", "--to-symbols A-Y"),
    ("solve p --to marks", "--to-symbols A-Y"),
    ("solve p --to array", "--to-symbols A-Y"),
    ("solve p --to fpuzzles", "--to-symbols A-Y"),
    ("solve table", "--append"),
    ("count p", "READ, WRITE, LIMIT, --limit 1, --list, --json, -o out"),
    ("count p --json", "--no-oracle"),
    ("count p --list", "WRITE"),
    ("count table", "--append"),
    ("explain p", "READ, LIMIT, --json, -o out"),
    ("candidates p", "READ, LIMIT, --unique, --plain, --to pretty, --json, -o out"),
    ("candidates p --plain", "--no-oracle"),
    ("rate p", "READ, LIMIT, --json, -o out"),
    ("rate skyscraper", "--classic"),
    ("rate table", "--append"),
    ("hint p", "READ, WRITE, LIMIT, --all, --list, --draft, --reveal place, --json, -o out, -j 1"),
    ("hint stuck", "--step, --notation eureka"),
    ("hint blocks", "--to-symbols A-Y"),
    (
        "generate --blocks 2x2 --seed 1",
        "WRITE, LIMIT, --count 2, --killer, --rule diagonal, -o out",
    ),
    ("generate --blocks 2x2 --seed 1", "--difficulty easy, --rating 1.2, --clues 6, --out-dir d"),
    (
        "generate --blocks 2x2 --seed 1",
        "--symmetry mirror, --technique hidden-single, --level gentle, --kinds thermo",
    ),
    ("generate --seed 1", "--blocks 2x2"),
    ("FLAG generate --blocks 2x2 --seed 1 --out-dir d", "-o p"),
    ("booklet p", "READ, LIMIT, --per-page 1, --paper letter, --title Mine, --sections, -o out"),
    ("booklet p", "--margin 1in, --gutter 1cm, --answers-per-page 1, --label none"),
    ("canonical table", "READ, WRITE, LIMIT, --distinct, --append, -o out"),
    ("canonical table --distinct --append", "--to-symbols A-Y"),
    ("minimal least", "READ, WRITE, LIMIT, -o out"),
    ("convert p --to rows", "READ, LIMIT, --to-symbols A-Y, --out-dir d, -o out"),
    ("minimal p", "--strip"),
    ("minimal solution --strip", "READ, WRITE, LIMIT, --seed 1, -o out"),
    ("convert p --to link", "LIMIT, --to-symbols A-Y"),
    ("convert p", "--to rows"),
    ("interactive < slow", "LIMIT"),
    ("interactive < replies", "READ, --counting tried, -o out"),
    ("compare p", "READ, LIMIT, --counting tried, --json, --chart out, -o out"),
    ("compare --timeout 1e-9", "READ"),
    ("verify p solution", "READ, --stats, --strategy 1, --json, -o out"),
    ("verify p padded", "--strict"),
    ("verify clash 0", "LIMIT"),
    ("verify table table", "--answer-column puzzle, --append"),
    ("verify table table --append", "--details"),
    ("verify p drafted", "--take last"),
    ("verify table solution", "--take last"),
    ("grade p FLAG -- cat drafted", "--take last, --numbering rcv"),
    ("grade p FLAG -- cat named", "--input-file named"),
    ("grade p FLAG -- cat", "--blank 0"),
    ("grade p --protocol cnf FLAG -- cat formula", "--numbering rcv"),
    ("convert p --to rows", "--blank 0"),
    ("generate --seed 1", "--blank 0"),
    ("decode formula model", "--numbering rcv"),
    ("decode formula model --puzzle p", "--numbering rcv"),
    ("verify p solution --strategy 1", "--trace trace"),
    ("verify p solution --strategy 1 --trace trace", "READ, --strict, --json, -j 1"),
    ("grade p FLAG -- cat solution", "READ, --strategy 1, --strict, --json, --report csv, -o out"),
    ("grade p FLAG -- cat solution", "--answer-file none, --class class, --build false"),
    ("grade p FLAG -- cat solution", "--feedback d, --allow p, --unconfined"),
    ("grade clash FLAG -- echo Error", "--denial Error"),
    ("grade p FLAG -- cat", "--protocol cnf, --give csv"),
    ("grade p FLAG -- sleep 0.1", "LIMIT"),
    ("grade p --protocol cnf FLAG -- cat formula", "--strategy 1"),
    ("grade --protocol dialogue FLAG -- true", "READ, --save-suite d"),
    (
        "grade --save-suite d",
        "READ, LIMIT, --protocol dialogue, --give line, --answer-file a, -j 1",
    ),
    ("grade --save-suite d", "--strategy 1, --class class, --build true, --report csv, --strict"),
    ("grade --save-suite d", "--json, -o p, -- true"),
    ("encode p", "READ, --encoding minimal, --amo binary, --reduce, --exclude solution"),
    ("encode p", "--numbering rcv, --project, --out-dir d, --stats, -o out, -j 1"),
    ("encode large -o /dev/null", "LIMIT"),
    ("FLAG encode p --out-dir d", "-o p"),
    ("decode formula model", "READ, WRITE, --puzzle clash, -o out, -j 1"),
    ("decode formula model --puzzle p", "READ"),
    ("decode unsolvable denial", "LIMIT"),
    ("audit formula p", "READ, LIMIT, --numbering rcv, --json, -o out"),
    ("audit miscounted p", "--strict"),
    ("prove large --cnf /dev/null --proof /dev/null", "LIMIT"),
    ("prove p --cnf a --proof b", "READ, WRITE, --reduce, -o out, -j 1"),
    ("prove p --proof b", "--cnf a"),
    ("prove p --cnf a", "--proof b"),
    ("completions bash", "LIMIT, --blocks 2x2, -o out, -j 1"),
    ("licences", "LIMIT, --blocks 2x2, -o out, -j 1"),
];

/// Flags that change only how long a run takes. Other tests cover `--seed`, without which no two
/// runs are alike.
/// `--as-read` needs a puzzle with unread text, and is tried on every command in `unread.rs`.
const UNSEEN: [&str; 5] = ["--as-read", "--help", "--jobs", "--no-oracle", "--seed"];

fn flags_of(list: &str) -> Vec<String> {
    let list = list
        .replace(
            "READ",
            "--from spaced, --symbols A-Y, --column none, --rule 'even r1c1', --blocks 2x3",
        )
        .replace("WRITE", "--to pretty, --to-symbols A-Y")
        .replace("LIMIT", "--timeout 1e-9");
    list.split_terminator(", ").map(String::from).collect()
}

fn files() -> Vec<(&'static str, String)> {
    const SMALL: &str = "1..4..1..3..4..3";
    const SOLVED: &str = "1234341223414123";
    let formula = satoku(&["encode", SMALL], "").out;
    let placed = |index: usize| SOLVED.as_bytes()[index / 4] == b'1' + index as u8 % 4;
    let model =
        (0..64).map(|index| (index as i32 + 1) * if placed(index) { 1 } else { -1 }).join(" ");
    let trace = satoku(&[SMALL, "--strategy", "1", "--trace", "-", "-o", "/dev/null"], "").out;
    let techniques = text_of("puzzles/techniques.csv");
    let skyscraper = techniques.lines().find(|line| line.contains("Skyscraper")).unwrap();
    vec![
        ("p", format!("{SMALL}\n")),
        ("blocks", "2 2\n1. .4\n.. 1.\n\n.3 ..\n4. .3\n".into()),
        ("least", satoku(&["generate", "--blocks", "2x2", "--seed", "1"], "").out),
        ("large", ".".repeat(256)),
        ("stuck", text_of("puzzles/stuck.txt")),
        ("slow", "4\nlarge\n".into()),
        ("unsolvable", satoku(&["encode", UNSOLVABLE], "").out),
        ("clash", "11..............\n".into()),
        ("skyscraper", skyscraper.split(',').find(|field| field.len() == 81).unwrap().into()),
        ("table", format!("puzzle,solution\n{SMALL},{SOLVED}\n{SMALL},{SOLVED}\n")),
        ("solution", format!("{SOLVED}\n")),
        ("drafted", format!("0\n{SOLVED}\n")),
        ("padded", format!("  {SOLVED}\n")),
        ("replies", "1\np\n".into()),
        ("model", format!("s SATISFIABLE\nv {model} 0\n")),
        ("denial", "s UNSATISFIABLE\n".into()),
        ("miscounted", formula.clone() + "1 0\n"),
        ("formula", formula),
        ("trace", trace),
    ]
}

fn contents(path: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(path) else {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        return vec![without_times(&text)];
    };
    entries.map(|entry| entry.unwrap().path()).sorted().flat_map(|path| contents(&path)).collect()
}

/// All that can be seen of a run: its exit code, what it prints, and the files that it leaves.
fn traces(line: &str, flag: &str, files: &[(&str, String)]) -> Vec<String> {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| drop(folder.file(name, text)));
    fs::create_dir_all(folder.path("class/ada")).unwrap();
    let line =
        if line.contains("FLAG") { line.replace("FLAG", flag) } else { format!("{line} {flag}") };
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {line}"), SATOKU]).current_dir(&folder.0);
    let output = shell.output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|it| without_times(&String::from_utf8_lossy(&it)));
    assert!(flag.is_empty() || !err.contains("--help"), "`{line}` is mistyped: {err}");
    assert!(!err.contains("cannot open"), "`{line}` is misread: {err}");
    assert_eq!(text_of(&folder.path("p")), files[0].1, "`{line}` lost a file");
    [vec![output.status.to_string(), out, err], contents(folder.0.path())].concat()
}

#[test]
fn no_flag_is_ignored() {
    let (files, mut ignored) = (files(), Vec::new());
    for &(line, flags) in TRIALS {
        let plain = traces(line, "", &files);
        assert_eq!(plain, traces(line, "", &files), "`{line}` varies by itself");
        let is_ignored = |flag: &String| traces(line, flag, &files) == plain;
        ignored.extend(flags_of(flags).into_iter().filter(is_ignored).map(|flag| (line, flag)));
    }
    assert_eq!(ignored, []);
}

#[test]
fn every_flag_of_every_command_is_tried() {
    let first_words = |help: &str| {
        help.lines().filter_map(|line| Some(line.strip_prefix("  ")?.to_owned())).collect_vec()
    };
    let help = satoku(&["--help"], "").out;
    let commands =
        first_words(help.split("Commands:").nth(1).unwrap().split("\n\n").next().unwrap());
    let commands = commands.iter().filter_map(|line| line.split(' ').next()).collect_vec();
    assert!(commands.contains(&"completions"));
    for command in commands.into_iter().filter(|&name| !["", "help"].contains(&name)) {
        let trials =
            TRIALS.iter().filter(|(line, _)| line.trim_start_matches("FLAG ").starts_with(command));
        let tried: BTreeSet<String> = (trials.flat_map(|(_, flags)| flags_of(flags)))
            .map(|flag| flag.replace("-o ", "--output ").split(' ').next().unwrap().into())
            .collect();
        for line in first_words(&satoku(&[command, "-h"], "").out) {
            // A flag's name starts its line, or follows its short form.
            let flag = line.get(4..).and_then(|rest| rest.split(' ').next()).unwrap_or_default();
            let is_untried =
                flag.starts_with("--") && !tried.contains(flag) && !UNSEEN.contains(&flag);
            assert!(!is_untried, "`{command} {flag}` is not among the trials");
        }
    }
}

#[test]
fn decode_holds_a_model_to_the_rules_that_are_given() {
    let folder = Folder::new();
    let paths = files().into_iter().map(|(name, text)| (name, folder.file(name, text)));
    let paths: std::collections::HashMap<_, _> = paths.collect();
    let decode = |rule| satoku(&["decode", &paths["formula"], &paths["model"], "--rule", rule], "");
    let broken = decode("diagonal");
    assert!(
        broken.result() == (1, "") && broken.err.contains("`diagonal` is broken"),
        "{broken:?}"
    );
    assert_eq!((decode("odd r1c1").code, decode("odd r9c9").code), (0, 2));
}
