#!/usr/bin/env python3
"""Writes the licence notices of the program, the Python wheel and the web page.

Run this after any change to the dependencies, and commit what it writes. With `--check` it writes
nothing, and fails if a file is out of date. Either way it fails if a dependency has no permissive
licence.

`cargo tree` and npm say which packages each product contains, and cargo-bundle-licenses finds the
crates' licence texts. That tool is built into `target/tools` on the first run.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "target/tools"
DESKTOPS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]

# The licences that a dependency may have. Where it offers a choice, the first of these is taken.
# Each has a phrase from its text, which shows that the right file was found.
PERMISSIVE = {
    "MIT": "Permission is hereby granted, free of charge",
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "BSD-2-Clause": "Redistribution and use in source and binary forms",
    "Zlib": "Altered source versions must be plainly marked",
    "Unicode-3.0": "UNICODE LICENSE V3",
    "0BSD": "Permission to use, copy, modify, and/or distribute",
}

# Licence files that cargo-bundle-licenses does not find, by crate and licence.
OTHER_FILES = {
    ("encoding_rs", "BSD-3-Clause"): "LICENSE-WHATWG",
    ("vec_mut_scan", "0BSD"): "COPYRIGHT",
}

WITHOUT_TEXT = {"pyo3-arrow"}

# This is what the font files in the crate `notosans` say about themselves.
FONT = "Noto Sans 1.04 (the font; Copyright 2012 Google Inc. All Rights Reserved.)"


class Notice(NamedTuple):
    package: str
    licence: str
    text: str


def run(*command, folder=ROOT):
    """Returns a command's output. Its messages are shown only if it fails."""
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if ran.returncode != 0:
        sys.exit(f"`{' '.join(map(str, command))}` failed:\n{ran.stderr}")
    return ran.stdout


def read(path):
    return path.read_text(encoding="utf-8")


def notices_of(package, expression, texts):
    """Returns a notice for each licence that an SPDX expression requires.

    `texts` has the package's licence texts by name. `(Apache-2.0 OR MIT) AND Zlib` gives two
    notices, for MIT and for Zlib.
    """
    notices = []
    for part in expression.split(" AND "):
        offered = [name.strip("() ") for name in re.split(" OR |/", part)]
        allowed = [name for name in PERMISSIVE if name in offered]
        if not allowed:
            sys.exit(f"{package} is under `{expression}`, which is not on the permissive list")
        found = [name for name in allowed if PERMISSIVE[name] in one_line(texts.get(name, ""))]
        if not found:
            sys.exit(f"{package} has no text for `{part}`: name its file in OTHER_FILES")
        notices.append(Notice(package, found[0], texts[found[0]]))
    return notices


def one_line(text):
    return " ".join(text.split())


def rust_notices(folder, targets):
    """Returns the notices of all that is linked into the crate in `folder`, on any of `targets`."""
    flags = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    flags += [f"--target={target}" for target in targets]
    tree = run("cargo", "tree", "--manifest-path=Cargo.toml", *flags, folder=folder)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))

    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", folder=folder))
    bundle = json.loads(run(TOOLS / "bin/cargo-bundle-licenses", "--format=json", folder=folder))
    found = {
        (crate["package_name"], crate["package_version"]): {
            licence["license"]: licence["text"] for licence in crate["licenses"]
        }
        for crate in bundle["third_party_libraries"]
    }

    # The font, the standard library and the crates of WITHOUT_TEXT come without their licence's text.
    # All are under Apache-2.0, of which encoding_rs has an unaltered copy.
    apache = next(texts for (name, _), texts in found.items() if name == "encoding_rs")

    notices = []
    for crate in metadata["packages"]:
        name, version = crate["name"], crate["version"]
        source = Path(crate["manifest_path"]).parent
        is_ours = crate["source"] is None and crate["license"] == "MIT"
        if is_ours or (name, version) not in linked:
            continue
        texts = found[name, version]
        if name in WITHOUT_TEXT:
            texts = {"Apache-2.0": apache["Apache-2.0"]}
        for (owner, licence), file in OTHER_FILES.items():
            if owner == name:
                texts[licence] = read(source / file)
        notices += notices_of(f"{name} {version}", crate["license"] or "no licence", texts)
        if name == "notosans" and version != "0.1.0":
            sys.exit("notosans has changed: check that FONT is still what its font files say")

    for package in [FONT, "The Rust standard library"]:
        notices += notices_of(package, "Apache-2.0", apache)
    return notices


def npm_notices(folder):
    """Returns the notices of the npm packages that the page needs at run time."""
    installed = subprocess.run(
        ["npm", "ls", "--omit=dev"], cwd=folder, capture_output=True, check=False
    )
    if installed.returncode != 0:
        run("npm", "ci", folder=folder)
    notices = []
    for package in json.loads(run("npm", "query", ":root .prod", folder=folder)):
        licence = package.get("license", "no licence")
        text = "\n".join(map(read, sorted(Path(package["path"]).glob("LICEN[CS]E*"))))
        texts = dict.fromkeys(PERMISSIVE, text)
        notices += notices_of(f"{package['name']} {package['version']}", licence, texts)
    return notices


def document(notices):
    """Lays out satoku's own licence, and then each distinct text under the packages that have it."""
    groups = {}
    for notice in sorted(notices):
        groups.setdefault(one_line(notice.text), []).append(notice)
    preface = (
        "satoku is under the first licence below. It contains the other works that are listed, some\n"
        "of them only on certain systems."
    )
    sections = [preface, f"satoku\n\n{read(ROOT / 'LICENSE').strip()}"]
    for group in groups.values():
        packages = "\n".join(f"{notice.package}: {notice.licence}" for notice in group)
        lines = textwrap.dedent(group[0].text).strip("\r\n").splitlines()
        sections.append(packages + "\n\n" + "\n".join(line.rstrip() for line in lines).rstrip())
    return f"\n\n{'=' * 80}\n".join(sections) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    is_check = parser.parse_args().check

    run("cargo", "install", "--debug", "--locked", "--root", TOOLS, "cargo-bundle-licenses@5.0.0")
    engine = rust_notices(ROOT / "web/engine", ["wasm32-unknown-unknown"])
    files = {
        "src/bin/satoku/commands/licences.txt": rust_notices(ROOT, DESKTOPS),
        "python/licences.txt": rust_notices(ROOT / "python", DESKTOPS),
        "web/licences.txt": engine + npm_notices(ROOT / "web"),
    }
    for name, notices in files.items():
        path, text = ROOT / name, document(notices)
        if not is_check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or read(path) != text:
            sys.exit(f"{name} is out of date: run .ci/licences.py")


if __name__ == "__main__":
    main()
