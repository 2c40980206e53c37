"""The functions on one puzzle."""

import os
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar, overload

from . import _native
from ._native import Grid
from ._results import (
    DEFAULT_HINT_TIMEOUT,
    Appraisal,
    Assessment,
    Candidates,
    Count,
    Explanation,
    Hint,
    Outcome,
)
from ._values import plain


class Array(Protocol):
    """A NumPy array, or anything else that gives its rows as lists."""

    def tolist(self) -> Any: ...


Puzzle: TypeAlias = (
    Grid | str | bytes | Sequence[Sequence[int | None]] | Sequence[int | None] | Array
)
Number = TypeVar("Number", int, float)


def solve(
    puzzle: Puzzle,
    *,
    strategy: int | None = None,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Outcome:
    """One solution, or that there is none. `strategy` is one of the course's, from 1 to 4."""
    name = None if strategy is None else str(strategy)
    return Outcome(
        *_native.solve(puzzle, ((blocks, rules, as_read), (oracle, timeout, threads)), name)
    )


def count(
    puzzle: Puzzle,
    *,
    limit: int = 1000,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Count:
    """The number of solutions, up to a limit. A limit of 2 is the check for uniqueness."""
    return Count(
        *_native.count(puzzle, ((blocks, rules, as_read), (oracle, timeout, threads)), limit)
    )


def candidates(
    puzzle: Puzzle,
    *,
    unique: bool = False,
    plain: bool = False,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Candidates:
    """The values that each cell has in some solution.

    `unique` also finds the givens that would leave one solution. `plain` gives only a player's
    first pencil marks.
    """
    how = ((blocks, rules, as_read), (oracle, timeout, threads))
    return Candidates(*_native.candidates(puzzle, how, unique, plain))


def explain(
    puzzle: Puzzle,
    *,
    timeout: float | None = 30,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Explanation:
    """Why a puzzle has no solution, or several; or else which of its clues are needless."""
    return Explanation(
        *_native.explain(puzzle, ((blocks, rules, as_read), (True, timeout, threads)))
    )


def rate(
    puzzle: Puzzle,
    *,
    classic: bool = False,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Appraisal:
    """The rating on Sudoku Explainer's scale. `classic` keeps to the techniques of its 1.2.1."""
    return Appraisal(
        *_native.rate(puzzle, ((blocks, rules, as_read), (oracle, timeout, threads)), classic)
    )


def hint(
    puzzle: Puzzle,
    progress: Puzzle | None = None,
    *,
    all: bool = False,
    step: bool = False,
    list: bool = False,
    draft: bool = False,
    reveal: str = "all",
    notation: str = "words",
    timeout: float | None = DEFAULT_HINT_TIMEOUT,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Hint:
    """The steps to one more cell; or else what is wrong in `progress`.

    `all` gives the steps to the end, `step` the next one alone, and `list` every step that can be
    taken now. `draft` takes a puzzle with several solutions, and gives the steps that hold in all.
    `reveal` is "technique", "place" or "all", and `notation` is "words" or "eureka".
    """
    how = ((blocks, rules, as_read), (True, timeout, threads))
    wish = dict(all=all, step=step, list=list, draft=draft, reveal=reveal, notation=notation)
    text, words, summary, grids, drawable = _native.hint(puzzle, how, progress, wish)
    return Hint(text, words, None, None, (*grids, wish), summary, drawable)


def verify(
    puzzle: Puzzle,
    answer: Puzzle | int | Sequence[Mapping[str, Any]] | None,
    *,
    take: str = "only",
    timeout: float | None = 60,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Assessment:
    """Marks an answer, which may stand among other text, or in the last of an assistant's messages.

    With `take="last"` the last thing that is stated counts, and otherwise a second answer is wrong.
    """
    how = ((blocks, rules, as_read), (True, timeout, threads))
    return Assessment(*_native.verify(puzzle, how, answer, take))


@overload
def generate(
    count: None = None,
    *,
    seed: str | int | None = ...,
    difficulty: str | None = ...,
    rating: float | tuple[float, float] | None = ...,
    technique: str | None = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    killer: bool = ...,
    kinds: str | Sequence[str] = ...,
    level: str | None = ...,
    draft: Puzzle | None = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    blocks: str | None = ...,
    rules: Sequence[str] = ...,
) -> Grid: ...
@overload
def generate(
    count: int,
    *,
    seed: str | int | None = ...,
    difficulty: str | None = ...,
    rating: float | tuple[float, float] | None = ...,
    technique: str | None = ...,
    clues: int | tuple[int, int] | None = ...,
    symmetry: str = ...,
    killer: bool = ...,
    kinds: str | Sequence[str] = ...,
    level: str | None = ...,
    draft: Puzzle | None = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    blocks: str | None = ...,
    rules: Sequence[str] = ...,
) -> list[Grid]: ...
def generate(
    count: int | None = None,
    *,
    seed: str | int | None = None,
    difficulty: str | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    killer: bool = False,
    kinds: str | Sequence[str] = (),
    level: str | None = None,
    draft: Puzzle | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
) -> Grid | list[Grid]:
    """A puzzle with exactly one solution, or a list of `count` different ones.

    The keywords are the program's flags, and a seed gives the puzzles that it gives there. A rating
    or a number of clues is one value, or the lowest and the highest. `draft` is a puzzle to finish.
    """
    order = {
        "seed": seed_text(seed),
        "difficulty": difficulty,
        "rating": None if rating is None else tuple(f"{end:g}" for end in _ends(rating)),
        "technique": technique,
        "clues": None if clues is None else _ends(clues),
        "symmetry": symmetry,
        "killer": killer,
        "kinds": kinds.split(",") if isinstance(kinds, str) else list(kinds),
        "level": level,
    }
    how = ((blocks, rules, False), (True, timeout, threads))
    made = _native.generate(how, order, draft, 1 if count is None else count)
    return made[0] if count is None else made


def _ends(bounds: Number | tuple[Number, Number]) -> tuple[Number, Number]:
    ends: Any = plain(bounds)
    low, high = ends if isinstance(ends, list | tuple) else (ends, ends)
    return low, high


def seed_text(seed: str | int | None) -> str:
    return str(secrets.randbits(64) if seed is None else seed)


def canonical(puzzle: Puzzle, *, blocks: str | None = None, as_read: bool = False) -> Grid:
    """The smallest of a puzzle's equivalents, for classic grids up to 9x9."""
    return _native.canonical(puzzle, (blocks, (), as_read))


def shuffle(
    puzzle: Puzzle,
    *,
    seed: str | int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Grid:
    """An equivalent puzzle: its values renamed, and its rows and columns moved within the rules."""
    return _native.shuffle(puzzle, (blocks, rules, as_read), seed_text(seed))


def encode(
    puzzle: Puzzle,
    *,
    encoding: str = "extended",
    amo: str = "pairwise",
    numbering: str = "dense",
    reduce: bool = False,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> str:
    """The puzzle as DIMACS CNF. The keywords are the program's flags."""
    return _native.encode(puzzle, (blocks, rules, as_read), encoding, amo, numbering, reduce)


def decode(formula: str, output: str, *, timeout: float | None = 60) -> Outcome:
    """Checks what a SAT solver printed for a formula of `encode`."""
    return Outcome(*_native.decode((True, timeout, 1), formula, output))


def read(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    format: str | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
) -> list[Grid]:
    """The puzzles in a file, in any layout that the program reads. A bad one is a ReadError."""
    return _native.read(path, (blocks, rules, False), column, format)
