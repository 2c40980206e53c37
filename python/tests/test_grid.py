"""A Grid is a whole puzzle, and stays one through a pickle."""

import json
import pickle
import random
import re
from pathlib import Path

import pytest

import satoku

ALPHABETS = {
    "1-9A-W": "123456789ABCDEFG",
    "0-F": "0123456789ABCDEF",
    "0-f": "0123456789abcdef",
    "A-Y": "ABCDEFGHIJKLMNOP",
    "decimal": [str(value) for value in range(1, 17)],
    "decimal-0": [str(value) for value in range(16)],
}
AWKWARD = [" ", "\n", '"', "\\", " # 5", "\x1b[31m", "\u2028", "Żółw", "diagonal", "1..4", "🧩"]
TEXTS = {
    "require": 'r1c1 < 2 * r2c2 as "Żółw # 5"',
    "everywhere": "r1c1 != r3c3",
    "along": '"a < b"',
    "among": '"a + b != 5"',
    "pattern": '"1.*"',
    "automaton": '"0 12 0, accept 0"',
    "either": "; odd r1c1; or; r2c2=1; end",
}
HEXADECIMAL = "0123456789ABCDEF" + "." * 240


def rule_names():
    """Every rule but `given`, which a grid keeps as a given."""
    table = Path("src/grid/rule/kind.rs").read_text()
    names = re.findall(r'^    \w+ "([a-z+-]+)" ', table, re.MULTILINE)
    return [name for name in names if name != "given"]


def random_rule(name, side, chance):
    """The first of some lines of numbers and cells that this rule takes, if it takes any."""
    row, column = chance.randrange(1, side), chance.randrange(1, side - 2)
    line = [f"r{row}c{column + step}" for step in range(3)]
    corner = [*line[:2], f"r{row + 1}c{column}", f"r{row + 1}c{column + 1}"]
    places = [line, line[:2], corner, [f"r0c{column}"], ["r0c0", "r1c1"], []]
    regions = " ".join(str(cell // side + 1) for cell in range(side * side))
    for numbers in ["", "2", regions]:
        for cells in places:
            rule = " ".join([name, TEXTS.get(name, numbers), *cells])
            try:
                satoku.Grid("." * side * side, rules=[rule])
            except satoku.Error:
                continue
            return [rule]
    return []


def test_a_pickle_loses_nothing():
    chance, names, seen = random.Random(1), rule_names(), set()
    for name in names * 6:
        block, symbols = chance.choice([3, 4, 4]), chance.choice(list(ALPHABETS))
        side = block * block
        title, author = ("".join(chance.choices(AWKWARD, k=3)) for _ in range(2))
        values = [
            [chance.randrange(1, side + 1) * (chance.random() < 0.1) for _ in range(side)]
            for _ in range(side)
        ]
        spelled = [".", *ALPHABETS[symbols]]
        head = [f"rules {block}x{block}", f"symbols {symbols}"]
        head += [f"title {json.dumps(title)}", f"author {json.dumps(author)}"]
        text = "\n".join(head + [" ".join(spelled[value] for value in row) for row in values])
        grid = satoku.Grid(text, rules=random_rule(name, side, chance))
        seen.update([name] if grid.rules else [])

        again = pickle.loads(pickle.dumps(grid))
        assert (again, again.tolist(), again.title, again.author) == (grid, values, title, author)
        assert (again.symbols, str(again), again.to("svg")) == (
            grid.symbols,
            str(grid),
            grid.to("svg"),
        )
    assert len(names) > 40 and seen == set(names)


def test_grids_and_their_solutions_keep_their_symbols():
    grid, outcome = pickle.loads(
        pickle.dumps((satoku.Grid(HEXADECIMAL), satoku.solve(HEXADECIMAL)))
    )
    assert (grid.symbols, grid.to("line")) == ("0-F", HEXADECIMAL)
    assert outcome.grid.to("line") == outcome.solution
    assert satoku.verify(grid, outcome.solution).verdict == "right"
    assert satoku.shuffle(grid, seed=1).symbols == "0-F"


@pytest.mark.parametrize("format", ["rules", "fpuzzles", "link"])
def test_a_grid_is_written_as_the_program_writes_it(program, format):
    text = "Monday\nby Ann\n1..4\n..1.\n.3..\n4..3\nodd r1c1\n"
    written = satoku.Grid(text).to(format)
    assert written + "\n" == program("convert", "--to", format, text=text).stdout
    assert (satoku.Grid(written).title, satoku.Grid(written).author) == ("Monday", "Ann")
