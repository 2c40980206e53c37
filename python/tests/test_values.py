"""Data as it comes from NumPy, pandas, Polars and Arrow gives the results of a list of strings."""

import random

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import satoku
from satoku import _many

SMALL, SOLVED = "1..4..1..3..4..3", "1234341223414123"


def cells(line, blank=0):
    return [blank if sign == "." else int(sign) for sign in line]


def nested(line, blank=0):
    side = round(len(line) ** 0.5)
    return [cells(line[at : at + side], blank) for at in range(0, len(line), side)]


def containers(rows):
    """The same rows in each kind of column."""
    arrow, half = pa.array(rows), len(rows) // 2
    table = datasets.Dataset.from_dict({"rows": rows})
    return [
        rows,
        tuple(rows),
        arrow,
        list(arrow),
        pa.chunked_array([arrow[:half], arrow[half:half], arrow[half:]]),
        pa.concat_arrays([arrow[-1:], arrow])[1:],
        pl.Series(arrow),
        pd.Series(rows, index=range(len(rows), 0, -1)),
        arrow.to_pandas(),
        pd.Series(arrow, dtype=pd.ArrowDtype(arrow.type)),
        table["rows"],
        table.with_format("arrow")["rows"],
        table.select(range(len(rows) - 1, -1, -1)).with_format("polars")["rows"].reverse(),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_container_and_element_type(seed, monkeypatch):
    chance, blocks = random.Random(seed), ["2x2", "2x3", "3x3"][seed % 3]
    monkeypatch.setattr(_many, "CHUNK", chance.choice([3, 4, 100]))
    made = [str(grid) for grid in satoku.generate(8, seed=seed, blocks=blocks)]
    answers = satoku.solve_many(made)["solution"]
    puzzles = ["".join(it if chance.random() < 0.9 else "." for it in line) for line in made]
    puzzles[chance.randrange(8)], answers[chance.randrange(8)] = None, None
    answers[0], answers[1] = answers[1], answers[0]
    counted = satoku.count_many(puzzles, limit=9)["count"]
    marked = satoku.verify_many(puzzles, answers)["verdict"]
    assert {"right", "wrong", "invalid"} == set(marked)

    forms = [str, str.encode, cells, nested, lambda it: cells(it, None), lambda it: nested(it, -1)]
    for form in forms:
        columns = [containers([it and form(it) for it in rows]) for rows in (puzzles, answers)]
        for column, theirs in zip(*columns, strict=True):
            assert satoku.count_many(column, limit=9)["count"] == counted, column
            assert satoku.verify_many(column, theirs)["verdict"] == marked, theirs


@pytest.mark.parametrize(
    ("form", "kind"),
    [
        (str, pa.large_string()),
        (str, pa.string_view()),
        (str, pa.dictionary(pa.int8(), pa.string())),
        (str.encode, pa.binary_view()),
        (str.encode, pa.large_binary()),
        (str.encode, pa.binary(16)),
        (cells, pa.list_(pa.uint8(), 16)),
        (cells, pa.large_list(pa.uint64())),
        (cells, pa.list_(pa.float32())),
        (nested, pa.list_(pa.list_(pa.int16(), 4), 4)),
        (nested, pa.large_list(pa.list_(pa.int8()))),
    ],
)
def test_each_of_arrows_layouts(form, kind):
    lines = [SOLVED, "1" + "." * 15, None, SMALL, "11" + "." * 14]
    column = pa.array([line and form(line) for line in lines], kind)[1:]
    assert satoku.count_many(column)["count"] == [72, None, 1, 0]


def test_a_bad_list_in_a_column_has_its_reason():
    rows = [nested(SMALL)[:3], [*nested(SMALL)[:3], None], [[300] * 4] * 4, [], nested(SMALL)]
    for column in [rows, pa.array(rows)]:
        solved = satoku.solve_many(column)
        assert solved["verdict"] == ["invalid"] * 4 + ["solved"] and all(solved["reason"][:4])
        assert solved["reason"][2] == "r1c1: the grid has no value 300"


def test_columns_that_arrow_does_not_describe():
    grids = [satoku.Grid(SMALL)] * 2
    wide = pl.Series([int(SMALL.replace(".", "0"))] * 2, dtype=pl.Int128)
    for column in [pl.Series(grids, dtype=pl.Object), pd.Series(grids), wide]:
        assert satoku.solve_many(column)["solution"] == [SOLVED] * 2


def test_an_array_in_any_layout():
    array = np.array([cells(SMALL), cells(SOLVED)] * 2, np.uint8)
    kinds = [array.astype(kind) for kind in ["i1", ">i8", "u8", "f2", "i8"]]
    for rows in [*kinds, np.asfortranarray(array), array[::-1], memoryview(array)]:
        assert satoku.solve_many(rows)["solution"].tolist() == [cells(SOLVED)] * 4
    assert satoku.solve_many(np.full((1, 16), 2**64 - 1, np.uint64))["verdict"] == ["invalid"]


def test_answers_that_were_read_as_numbers():
    for answers in containers([int(SOLVED), None, 0]):
        kinds = satoku.verify_many([SMALL] * 3, answers)["kind"]
        assert kinds == ["right", "no-answer", "false-denial"]
    rows = satoku.solve_many([int(SMALL.replace(".", "0")), 1004])
    assert rows["solution"] == [SOLVED, None] and "as text" in rows["reason"][1]


def test_a_frame_has_a_grid_in_each_row():
    columns = {f"c{at}": [cell, cell, 1] for at, cell in enumerate(cells(SMALL, None))}
    frames = [pl.DataFrame(columns), pd.DataFrame(columns), pa.table(columns)]
    for frame in [*frames, pd.DataFrame(columns, dtype="Int8")]:
        solved = satoku.solve_many(frame)
        assert solved["verdict"] == ["solved", "solved", "unsolvable"]
        assert solved["solution"][1].tolist() == cells(SOLVED)


def test_each_kind_of_blank_in_an_array():
    full = np.array([cells(SOLVED)], np.uint8)
    assert satoku.count_many(np.ma.array(full, mask=True))["count"] == [288]
    assert satoku.count(np.ma.array(full[0], mask=True)).count == 288
    for array in [np.array([cells(SMALL, -1)], np.int8), np.array([cells(SMALL, np.nan)])]:
        assert (satoku.solve_many(array)["solution"] == full).all()
        assert satoku.solve(array[0]).solution == SOLVED


def test_values_from_zero_are_refused():
    for blank in [None, -1]:
        from_zero = [blank if sign == "." else int(sign) - 1 for sign in SMALL]
        with pytest.raises(satoku.ReadError, match="may be a value"):
            satoku.count(from_zero)
        for rows in [[from_zero], np.array([from_zero])]:
            assert "may be a value" in satoku.count_many(rows)["reason"][0]


def test_a_word_for_a_gap_is_no_puzzle():
    gaps = ["N/A", "nan", "None", "-", "n.a.", "?", "null", "", float("nan"), pd.NA]
    assert satoku.solve_many(gaps)["verdict"] == ["invalid"] * len(gaps)
    assert satoku.solve(".").solution == "1"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (np.zeros((2, 9, 9, 9), np.uint8), r"\(2, 9, 9, 9\)"),
        (np.zeros((2, 81, 9), np.uint8), r"\(2, 81, 9\)"),
        (list(np.zeros((2, 9, 9, 9), np.uint8)), r"\(9, 9, 9\)"),
        (pd.DataFrame({"puzzle": [SMALL]}), "a column"),
        (pl.DataFrame({"id": ["a"], "puzzle": [SMALL]}), "a column"),
        ([{"puzzle": SMALL}], "dict"),
        ({"puzzle": [SMALL]}, "dict"),
        ([1.1e80], "float"),
    ],
)
def test_an_unknown_type_or_shape_raises(rows, words):
    with pytest.raises(TypeError, match=words):
        satoku.solve_many(rows)


def test_small_arrays_are_shuffled_alike():
    moved = satoku.shuffle_many(np.array([cells(SMALL)] * 3), np.array([cells(SOLVED)] * 3), seed=1)
    assert moved["verdict"] == ["ok"] * 3
    assert (satoku.solve_many(moved["puzzle"])["solution"] == moved["solution"]).all()


def test_numpys_numbers_as_keywords():
    assert satoku.generate(clues=np.int64(30), seed=1) == satoku.generate(clues=30, seed=1)


def test_the_last_message_of_the_assistant_is_the_answer():
    right, wrong = ({"role": "assistant", "content": text} for text in [SOLVED, "0"])
    user = {"role": "user", "content": SOLVED}
    in_parts = {"role": "assistant", "content": [{"type": "text", "text": SOLVED}]}
    chats = [[wrong, user, right], [right, user, wrong, user], [user], [in_parts], []]
    verdicts = satoku.verify_many([SMALL] * 5, chats)["verdict"]
    assert verdicts == ["right", "wrong", "wrong", "right", "wrong"]
    assert satoku.verify(SMALL, chats[0]).verdict == "right"
