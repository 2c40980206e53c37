import json
import os
import random
import subprocess
from pathlib import Path

import pytest

import satoku

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="session")
def program():
    """Runs the program, which is built here unless SATOKU names it."""
    path = os.environ.get("SATOKU")
    if path is None:
        subprocess.run(["cargo", "build", "--quiet", "--profile", "test"], cwd=ROOT, check=True)
        path = ROOT / "target" / "debug" / "satoku"

    def run(*arguments, text=""):
        ran = subprocess.run([path, *arguments], input=text, capture_output=True, text=True)
        is_json = "--json" in arguments
        ran.objects = [json.loads(line) for line in ran.stdout.splitlines() if is_json]
        return ran

    return run


@pytest.fixture(scope="session")
def lines():
    """Puzzles on one line: proper, loosened, spoilt, and unreadable."""
    chance, made = random.Random(1), [str(grid) for grid in satoku.generate(40, seed=1)]

    def changed(line, sign):
        at = chance.choice([at for at, old in enumerate(line) if (old == ".") != (sign == ".")])
        return line[:at] + sign + line[at + 1 :]

    mixed = made[:10] + [changed(line, chance.choice("..123!")) for line in made[10:]]
    return [*mixed, made[0][:77], made[1] + "12"]
