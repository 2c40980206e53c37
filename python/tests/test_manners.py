"""What Python's users expect of any package."""

import doctest
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import satoku

SMALL = "1..4..1..3..4..3"
ENDLESS = {"limit": 10**15, "blocks": "3x3"}


def test_a_puzzle_in_any_form():
    grid = satoku.Grid(SMALL)
    with_none = [[value or None for value in row] for row in grid.tolist()]
    for form in [grid, grid.tolist(), with_none, np.array(grid.tolist()), grid.to("pretty")]:
        assert satoku.Grid(form) == grid and satoku.solve(form).solution == "1234341223414123"
    assert eval(repr(grid), vars(satoku)) == grid and len({grid, satoku.Grid(SMALL)}) == 1
    assert grid != SMALL and grid != satoku.Grid(SMALL, rules=["diagonal"])


def test_everything_compares_and_pickles():
    names = ["Grid", "solve", "count", "candidates", "explain", "rate", "hint"]
    results = [getattr(satoku, name)(SMALL, rules=["odd r1c1"]) for name in names]
    for result in [*results, satoku.verify(SMALL, "0"), results[-1].steps[0]]:
        again = pickle.loads(pickle.dumps(result))
        assert (again, str(again), repr(again)) == (result, str(result), repr(result))
        assert b"_results" not in pickle.dumps(result) and repr(result).startswith(
            type(result).__name__
        )
    assert satoku.solve(SMALL) != satoku.solve("11" + "." * 14)
    assert not hasattr(results[1], "verdit")


def test_a_stored_pickle_opens():
    grid, outcome = pickle.loads(Path("python/tests/format-1.pickle").read_bytes())
    assert (grid.rules, outcome.grid.to("line")) == (["odd r1c1"], outcome.solution)


def test_a_hint_is_pickled_without_its_pictures_and_still_draws_them():
    hint = satoku.hint(satoku.read("puzzles/killer.txt")[0], all=True)
    picture, stored = hint._repr_svg_(), pickle.dumps(hint)
    assert len(stored) < 4 * len(str(hint)) < len(picture) // 10
    assert pickle.loads(stored)._repr_svg_() == picture


def test_a_drafts_hint_says_how_far_it_gets_and_keeps_that_in_a_pickle():
    hint = satoku.hint(satoku.read("puzzles/several.txt")[0], draft=True)
    stored = pickle.loads(pickle.dumps(hint))
    assert stored.summary.startswith("The steps fill ") and stored.summary == hint.summary
    assert stored._repr_svg_() == hint._repr_svg_() is not None
    with pytest.raises(ValueError, match="only one of"):
        satoku.hint(SMALL, all=True, list=True)


def test_a_stored_hint_is_never_drawn_with_other_steps():
    maker, (text, *rest) = satoku.hint(SMALL).__reduce__()
    assert maker(text.replace("r2c1=3", "r2c2=4"), *rest)._repr_svg_() is None


def test_a_hint_in_format_1_keeps_its_picture():
    hint = pickle.loads(Path("python/tests/format-1-hint.pickle").read_bytes())
    assert hint == satoku.hint(SMALL) and hint._repr_svg_().startswith("<svg")
    assert pickle.loads(pickle.dumps(hint))._repr_svg_() == hint._repr_svg_()


def test_the_version_is_the_programs(program):
    assert program("--version").stdout.split()[1] == satoku.__version__


def test_jupyter_gets_pictures():
    for result in [satoku.Grid(SMALL), satoku.hint(SMALL), satoku.solve(SMALL)]:
        assert result._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: satoku.solve("1..4\n..1.\n.3.\n4..3"), satoku.ReadError, "^3:"),
        (lambda: satoku.solve([[1, 2], [3]]), satoku.ReadError, "^1:"),
        (lambda: satoku.solve(7), TypeError, "not int"),
        (lambda: satoku.solve(SMALL, blocks="2y2"), satoku.OptionError, None),
        (lambda: satoku.solve_many([SMALL], blocks="2y2"), satoku.OptionError, None),
        (lambda: satoku.solve(SMALL, rules=["thremo"]), satoku.OptionError, "no rule `thremo`"),
        (lambda: satoku.solve(SMALL, timeout=float("nan")), satoku.OptionError, "seconds"),
        (lambda: satoku.count(SMALL, limit=0), satoku.OptionError, "limit"),
        (lambda: satoku.canonical("." * 256), satoku.UnsupportedError, "up to 9x9"),
        (lambda: satoku.generate(clues=16), satoku.GenerateError, "17 clues"),
        (lambda: satoku.read("no such file"), FileNotFoundError, None),
    ],
)
def test_errors_are_typed(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_doubtful_choice_is_a_warning():
    lone_zero = "0123456789ABCDEF" + "." * 240
    with pytest.warns(satoku.ReadWarning, match="the only 0"):
        satoku.solve(lone_zero)
    with pytest.warns(satoku.ReadWarning, match="^row 1:"):
        satoku.solve_many([SMALL, lone_zero])


@pytest.mark.parametrize(
    "call",
    [
        lambda: satoku.count("." * 81, **ENDLESS),
        lambda: satoku.count_many(["." * 81] * 100, **ENDLESS),
        lambda: satoku.generate(10**12),
        lambda: satoku.candidates("." * 1024, unique=True, timeout=3600),
        lambda: satoku.solve(Path("puzzles/hard-25x25.txt").read_text(), strategy=1),
    ],
)
def test_ctrl_c_stops_work_that_would_not_end(call):
    # A shell starts a job in the background with this signal ignored, and Python leaves it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs Python, so it can fire only if the GIL is released.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_a_signal_whose_handler_returns_stops_nothing():
    heard = []
    before = signal.signal(signal.SIGUSR1, lambda *_: heard.append(True))
    threading.Timer(0.05, signal.raise_signal, [signal.SIGUSR1]).start()
    verdict = satoku.count("." * 81, timeout=0.5, oracle=False, **ENDLESS).verdict
    signal.signal(signal.SIGUSR1, before)
    assert (verdict, heard) == ("unknown", [True])


@pytest.mark.parametrize(
    "work",
    [
        "satoku.count(open('puzzles/killer.txt').read())",
        f"threading.Thread(target=lambda: satoku.count('.' * 81, **{ENDLESS}), daemon=True)"
        ".start()",
    ],
)
def test_the_interpreter_exits_cleanly(work):
    script = f"import satoku, threading, time\n{work}\ntime.sleep(0.3)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_timeout_is_a_verdict():
    assert satoku.count("." * 81, timeout=0.15, oracle=False, **ENDLESS).verdict == "unknown"


def test_progress_is_shown(capsys):
    satoku.solve_many([SMALL] * 3, progress=True)
    assert "3/3" in capsys.readouterr().err


def test_the_manuals_examples():
    manual = Path("docs/python.md").read_text()
    examples = doctest.DocTestParser().get_doctest(manual.replace("```", ""), {}, "manual", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 10) == (0, True) and doctest.testmod(satoku).failed == 0
    assert Path("python/examples/label.py").read_text().split("\n\n", 1)[1] in manual
