//! `bindgen WASM FOLDER` does what `wasm-bindgen --target web` does. That program must be installed in just
//! the engine's version, whereas cargo keeps this one in step by itself.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let (wasm, folder) =
        arguments.next().zip(arguments.next()).context("usage: bindgen WASM FOLDER")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true).generate(folder)
}
