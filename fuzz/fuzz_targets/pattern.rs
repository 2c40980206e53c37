//! Any text, as a pattern and as an automaton.
#![no_main]

use satoku_fuzz::use_rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    use_rule(&format!("pattern \"{text}\" r1c1 r2c2 r2c3 r3c4"));
    use_rule(&format!("automaton \"{text}\" r1c1 r2c2 r2c3 r3c4"));
});
