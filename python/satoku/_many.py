"""The functions on many rows. Each returns a dict of columns, in which row k has result k."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, TypeAlias

from . import _native, _pieces
from ._columns import Collector, Columns
from ._one import seed_text

# The most rows that are copied at a time.
CHUNK = 65_536

Rows: TypeAlias = Iterable[Any]


def solve_many(
    puzzles: Rows,
    *,
    progress: bool = False,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Columns:
    """`verdict`, `solution`, `oracle` and `reason`.

    For an array, `solution` is an array of the same shape, with zeros where there is none.
    """
    return _run(
        lambda chunk, _: _native.solve_many(chunk),
        puzzles,
        None,
        ((blocks, rules, as_read), (oracle, timeout, threads)),
        progress,
    )


def count_many(
    puzzles: Rows,
    *,
    limit: int = 1000,
    progress: bool = False,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Columns:
    """`verdict`, `count`, `exact`, `oracle` and `reason`."""
    how = (blocks, rules, as_read), (oracle, timeout, threads)
    return _run(lambda chunk, _: _native.count_many(chunk, limit), puzzles, None, how, progress)


def rate_many(
    puzzles: Rows,
    *,
    classic: bool = False,
    progress: bool = False,
    oracle: bool = True,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Columns:
    """`verdict`, `rating`, `pearl`, `diamond`, `technique`, `exact`, `reason` and `scale`."""
    how = (blocks, rules, as_read), (oracle, timeout, threads)
    return _run(lambda chunk, _: _native.rate_many(chunk, classic), puzzles, None, how, progress)


def verify_many(
    puzzles: Rows,
    answers: Rows,
    *,
    take: str = "only",
    progress: bool = False,
    timeout: float | None = 60,
    threads: int | None = None,
    blocks: str | None = None,
    rules: Sequence[str] = (),
    as_read: bool = False,
) -> Columns:
    """`verdict`, `reason`, `remark`, `kind`, `answer`, `right_cells` and `empty_cells`."""
    how = (blocks, rules, as_read), (True, timeout, threads)
    return _run(
        lambda chunk, them: _native.verify_many(chunk, them, take), puzzles, answers, how, progress
    )


def canonical_many(
    puzzles: Rows,
    *,
    progress: bool = False,
    threads: int | None = None,
    blocks: str | None = None,
    as_read: bool = False,
) -> Columns:
    """`canonical`, `verdict` (`ok` or `invalid`) and `reason`."""
    how = (blocks, (), as_read), (True, None, threads)
    return _run(lambda chunk, _: _native.canonical_many(chunk), puzzles, None, how, progress)


def shuffle_many(
    puzzles: Rows,
    solutions: Rows | None = None,
    *,
    seed: str | int | None = None,
    progress: bool = False,
    threads: int | None = None,
    blocks: str | None = None,
    as_read: bool = False,
) -> Columns:
    """`puzzle`, `verdict` (`ok` or `invalid`) and `reason`; with solutions, `solution` too.

    Each row gets a shuffle of its own, which moves its puzzle and its solution alike.
    """
    how, text = ((blocks, (), as_read), (True, None, threads)), seed_text(seed)
    return _run(
        lambda chunk, them: _native.shuffle_many(chunk, them, text),
        puzzles,
        solutions,
        how,
        progress,
    )


def _run(
    call: Callable[[Any, Any], None],
    puzzles: Rows,
    others: Rows | None,
    how: tuple[Any, Any],
    progress: bool,
) -> Columns:
    """Calls the library on each chunk of the puzzles and of the rows that go with them."""
    collector, start = Collector(puzzles), 0
    with _bar(puzzles, progress) as report:
        for pieces in _pieces.in_step([puzzles] if others is None else [puzzles, others], CHUNK):
            call(
                (pieces[0], *how, start, collector.store, report),
                pieces[-1] if pieces[1:] else None,
            )
            start += len(pieces[0])
    return collector.columns


@contextlib.contextmanager
def _bar(rows: Rows, is_wanted: bool) -> Iterator[Callable[[int], object]]:
    """A function that shows how many rows are done, if that is wanted and tqdm is installed."""
    bar: Any = None
    if is_wanted:
        with contextlib.suppress(ImportError):
            from tqdm.auto import tqdm

            bar = tqdm(total=len(rows) if isinstance(rows, Sized) else None, unit=" puzzles")
    with contextlib.nullcontext() if bar is None else bar:
        yield lambda done: bar is None or bar.update(done - bar.n)
