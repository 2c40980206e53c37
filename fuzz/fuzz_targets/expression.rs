//! Any text, as an expression about named cells, and as one about the neighbours on a line.
#![no_main]

use satoku_fuzz::use_rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    use_rule(&format!("require {text}"));
    use_rule(&format!("along \"{text}\" r1c1 r2c2 r2c3 r3c4"));
});
