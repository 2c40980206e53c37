"""Each function gives what the program gives."""

import json
import random
from pathlib import Path

import pytest

import satoku

FILES = ["ohj-6x6", "killer", "ladders", "typo", "several", "stuck", "letters-12x12"]
QUESTIONS = [
    ("solve", {}, []),
    ("solve", {"oracle": False, "rules": ["odd r1c1"]}, ["--no-oracle", "--rule", "odd r1c1"]),
    ("count", {"limit": 3}, ["--limit", "3"]),
    ("candidates", {"unique": True}, ["--unique"]),
    ("candidates", {"plain": True}, ["--plain"]),
    ("explain", {}, []),
    ("rate", {"classic": True}, ["--classic"]),
    ("hint", {}, []),
    ("hint", {"reveal": "place"}, ["-", "--reveal", "place"]),
    ("hint", {"step": True}, ["-", "--step"]),
    ("hint", {"list": True, "notation": "eureka"}, ["-", "--list", "--notation", "eureka"]),
    ("hint", {"draft": True}, ["-", "--draft"]),
]


@pytest.mark.parametrize(("name", "keywords", "flags"), QUESTIONS)
def test_one_puzzle(program, lines, name, keywords, flags):
    flags = ["-"] if name == "hint" and not flags else flags
    for text in lines[::2] + [Path(f"puzzles/{file}.txt").read_text() for file in FILES]:
        ran = program(name, *flags, "--json", "-j1", text=text)
        if ran.returncode == 2:
            with pytest.raises(satoku.ReadError) as raised:
                getattr(satoku, name)(text, **keywords)
            assert str(raised.value).splitlines()[0] in ran.stderr
            continue
        result = getattr(satoku, name)(text, threads=1, **keywords)
        assert result.as_json() == (ran.objects if name == "hint" else ran.objects[0])
        assert str(result) == program(name, *flags, "-j1", text=text).stdout.rstrip("\n")
        if name != "hint":
            assert {key: getattr(result, key) for key in ran.objects[0]} == ran.objects[0]


def test_a_strategy(program, lines):
    expected = program("solve", "--strategy", "3", "--json", lines[0]).objects[0]
    assert satoku.solve(lines[0], strategy=3).as_json() == expected
    with pytest.raises(satoku.UnsupportedError, match="classic rules"):
        satoku.solve(lines[0], strategy=3, rules=["diagonal"])


@pytest.mark.parametrize("name", ["solve", "count", "rate"])
def test_many_rows(program, lines, name):
    columns = getattr(satoku, f"{name}_many")(lines)
    objects = program(name, "--json", text="\n".join(lines)).objects
    assert len(objects) == len(lines) and "invalid" in columns["verdict"]
    for row, expected in enumerate(objects):
        found = {key: column[row] for key, column in columns.items()}
        if expected["verdict"] == "invalid":
            assert found["reason"]
            found["reason"] = None
        assert found == {"reason": None, **expected}


@pytest.mark.parametrize("take", ["only", "last"])
def test_answers(program, lines, tmp_path, take):
    chance, rows = random.Random(2), []
    for line in lines:
        right = satoku.solve_many([line])["solution"][0] or "0"
        forms = [f"<answer>{right}</answer>", right[::-1], right[:50], "0", f"0\n{right}", "Hm."]
        rows.append({"puzzle": line, "reply": chance.choice(forms)})
    table = tmp_path / "replies.jsonl"
    table.write_text("".join(json.dumps(row) + "\n" for row in rows))
    flags = ["--answer-column", "reply", "--take", take, "--json"]
    objects = program("verify", table, table, *flags).objects
    columns = satoku.verify_many(lines, [row["reply"] for row in rows], take=take)
    assert columns["verdict"] == [each["verdict"] for each in objects]
    assert columns["kind"] == [each["kind"] for each in objects] and len(set(columns["kind"])) > 4
    for row, expected in zip(rows, objects, strict=True):
        if expected["verdict"] != "invalid":
            assert satoku.verify(row["puzzle"], row["reply"], take=take).as_json() == expected


def test_grids(program, lines):
    flags = ["--count", "3", "--seed", "Ada", "--blocks", "2x3", "--rating", "1..2.3"]
    made = satoku.generate(3, seed="Ada", blocks="2x3", rating=(1, 2.3))
    assert [grid.to("line") for grid in made] == program("generate", *flags).stdout.split()
    forms = program("canonical", text="\n".join(lines)).stdout.split()
    assert [form or "invalid" for form in satoku.canonical_many(lines)["canonical"]] == forms
    assert str(satoku.canonical(satoku.shuffle(lines[0]))) == forms[0]
    read = "".join(grid.to("rules") + "\n" for grid in satoku.read("puzzles/killer.txt"))
    assert read == program("convert", "puzzles/killer.txt", "--to", "rules").stdout
    with pytest.raises(satoku.ReadError, match="table.csv:4"):
        satoku.read("puzzles/table.csv")


def test_dimacs(program, lines):
    formula = satoku.encode(lines[0], amo="product", reduce=True)
    assert formula == program("encode", lines[0], "--amo", "product", "--reduce").stdout
    solved = satoku.solve(lines[0])
    signs = [1 if int(solved.solution[at // 9]) == at % 9 + 1 else -1 for at in range(729)]
    model = " ".join(str(sign * (at + 1)) for at, sign in enumerate(signs))
    assert satoku.decode(satoku.encode(lines[0]), f"s SATISFIABLE\nv {model} 0\n") == solved
    with pytest.raises(satoku.DecodeError, match="claim is wrong"):
        satoku.decode(formula, "s UNSATISFIABLE\n")
