// Builds the library as wasm, and writes that and its JavaScript to `generated/`.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const path = process.env.PATH ?? "";

/** Whether the `rustc` in a folder can build for the target. */
function hasTarget(folder) {
  const asked = spawnSync(join(folder, "rustc"), ["--print", "target-libdir", "--target", TARGET]);
  return asked.status === 0 && existsSync(asked.stdout.toString().trim());
}

function cargo(words, env) {
  const ran = spawnSync("cargo", words, { stdio: "inherit", env: { ...process.env, ...env } });
  if (ran.status !== 0) process.exit(ran.status ?? 1);
}

const toolchain = path.split(delimiter).find(hasTarget);
if (toolchain === undefined) {
  console.error(`No Rust on the path can build for wasm. Run: rustup target add ${TARGET}`);
  process.exit(1);
}
const folder = resolve(process.env.CARGO_TARGET_DIR ?? "target");
const flags = [
  "-Ctarget-feature=+simd128",
  // The places of panics would otherwise publish the builder's folders.
  `--remap-path-prefix=${homedir()}=~`,
  `--remap-path-prefix=${resolve("..")}=satoku`,
];
cargo(["build", "--locked", "--release", "--package", "engine", "--target", TARGET], {
  PATH: toolchain + delimiter + path,
  CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
});
const wasm = join(folder, TARGET, "release", "engine.wasm");
cargo(["run", "--locked", "--package", "bindgen", "--", wasm, "generated"]);
