"""Arrays and data frames."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import satoku
from satoku import _many


@pytest.fixture
def array():
    return np.array([grid.tolist() for grid in satoku.generate(12, seed=3)], np.uint8)


@pytest.fixture(autouse=True, params=[4, 5, 1000])
def chunk(request, monkeypatch):
    monkeypatch.setattr(_many, "CHUNK", request.param)


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_a_bad_row_of_an_array_spoils_no_other(array, shape):
    array[3, 0, 0], array[7, 0, :2] = 10, 5
    solved = satoku.solve_many(array.reshape(shape))
    assert solved["solution"].shape == array.reshape(shape).shape
    assert solved["verdict"][3] == "invalid"
    assert solved["reason"][3] == "r1c1: the grid has no value 10"
    assert solved["verdict"][7] == "unsolvable" and not solved["solution"][[3, 7]].any()
    for row in set(range(12)) - {3, 7}:
        assert (
            solved["solution"][row].reshape(9, 9).tolist() == satoku.solve(array[row]).grid.tolist()
        )
    marked = satoku.verify_many(array, solved["solution"])
    assert marked["verdict"].count("right") == 10


def test_wide_numbers_do_not_wrap_round(array):
    wide = array.astype(np.int64)
    wide[0, 0, 0], wide[1, 0, 0] = 256, -255
    assert satoku.count_many(wide)["count"] == [None, None] + [1] * 10
    with pytest.raises(TypeError):
        satoku.solve_many(array / 2)
    with pytest.raises(satoku.OptionError, match="80 cells"):
        satoku.solve_many(np.zeros((2, 80), np.uint8))


def test_columns_of_any_kind(lines):
    rows = [*lines[:9], None]
    expected = satoku.solve_many(rows)
    for column in [
        pd.Series(rows, index=range(9, -1, -1)),
        pd.Series(rows, dtype="string"),
        pl.Series(rows),
        np.array(rows),
        iter(rows),
    ]:
        assert satoku.solve_many(column) == expected
    assert list(pd.DataFrame(expected).verdict) == ["solved"] * 9 + ["invalid"]
    assert satoku.solve_many([]) == {name: [] for name in expected}
    assert satoku.solve_many(np.zeros((0, 81), np.uint8))["solution"].shape == (0, 81)
    with pytest.raises(TypeError):
        satoku.solve_many(lines[0])


@pytest.mark.parametrize("answers", [0, 3, 4, 9])
def test_columns_of_different_lengths_are_refused(lines, answers):
    with pytest.raises(satoku.OptionError):
        satoku.verify_many(lines[:8], ["0"] * answers)


def test_a_shuffle_moves_a_puzzle_and_its_solution_alike(array):
    same = array[[0] * 12]
    moved = satoku.shuffle_many(same, satoku.solve_many(same)["solution"], seed=1)
    assert (satoku.solve_many(moved["puzzle"])["solution"] == moved["solution"]).all()
    assert len(np.unique(moved["puzzle"], axis=0)) == 12
    assert len(np.unique(satoku.canonical_many(moved["puzzle"])["canonical"], axis=0)) == 1

    killers = satoku.read("puzzles/killer.txt") * 6
    moved = satoku.shuffle_many(killers, satoku.solve_many(killers)["solution"], seed=1)
    assert set(satoku.verify_many(moved["puzzle"], moved["solution"])["verdict"]) == {"right"}


def test_a_large_grid_in_numbers():
    puzzle = np.array(satoku.read("puzzles/singles-16x16.txt")[0].tolist(), np.uint8)
    solution = satoku.solve_many(puzzle[None])["solution"]
    assert solution.max() == 16 and satoku.verify_many(puzzle[None], solution)["kind"] == ["right"]
    assert satoku.verify(puzzle, solution[0]).kind == "right"


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_columns_go_into_frames(array, shape):
    solved = satoku.solve_many(array.reshape(shape))
    grids = solved["solution"].tolist()
    assert pl.DataFrame(solved)["solution"].to_list() == grids
    assert pa.table(solved)["solution"].to_pylist() == grids
    frame = solved.to_pandas(index=range(12, 0, -1))
    assert [grid.tolist() for grid in frame.solution] == grids and frame.verdict[12] == "solved"
    assert set(satoku.verify_many(array, frame.solution)["verdict"]) == {"right"}


def test_results_act_and_are_stored_as_plain_dicts_and_arrays(array):
    solved = satoku.solve_many(array)
    grids = solved["solution"]
    assert (type(grids + 1), type(grids.max()), type((grids > 0).all())) == (
        np.ndarray,
        np.uint8,
        np.bool_,
    )
    assert repr(grids).startswith("array(") and b"satoku" not in pickle.dumps(solved)
    assert (pickle.loads(pickle.dumps(solved))["solution"] == grids).all()
