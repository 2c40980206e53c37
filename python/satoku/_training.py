"""Data sets and rewards, for training and evaluating models."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from ._columns import Columns
from ._errors import GenerateError, OptionError, ReadError, UnsupportedError
from ._many import Rows, canonical_many, rate_many, solve_many, verify_many
from ._native import Grid
from ._one import Puzzle, generate, seed_text

# If this many puzzles in a row are all equivalent to earlier ones, hardly any new ones are left.
MOST_REPEATS = 1000


def reward(
    completions: Rows,
    puzzle: Rows | str | Grid,
    *,
    partial: bool = False,
    take: str = "only",
    threads: int | None = None,
    **ignored: object,
) -> list[float]:
    """1 for each completion that is right, and else 0, in the manner of TRL's reward functions.

    `puzzle` has a puzzle for each completion, or is one for all. With `partial`, a wrong completion
    gets the number of empty cells that it fills rightly, divided by one more than there are.
    """
    if isinstance(puzzle, str | Grid):
        completions = list(completions)
        puzzle = [puzzle] * len(completions)
    marks = verify_many(puzzle, completions, take=take, threads=threads)
    _refuse_invalid(marks, "puzzle")
    rows = zip(marks["verdict"], marks["right_cells"], marks["empty_cells"], strict=True)
    return [
        1.0 if verdict == "right" else right / (empty + 1) if partial and right else 0.0
        for verdict, right, empty in rows
    ]


def generate_many(
    count: int,
    *,
    exclude: Rows = (),
    seed: str | int | None = None,
    difficulty: str | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    kinds: str | Sequence[str] = (),
    level: str | None = None,
    draft: Puzzle | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    blocks: str | None = None,
) -> Columns:
    """`puzzle`, `solution` and `rating`, for classic grids up to 9x9 or for variants.

    No classic puzzle is a shuffle of another, or of one in `exclude`, and no variant is the same as
    another. `exclude` is a column of puzzles, or the result of an earlier call. The other keywords
    are those of `generate`.
    """
    if count < 0:
        raise OptionError("count must be at least 0")
    order: dict[str, Any] = {
        "seed": seed_text(seed),
        "difficulty": difficulty,
        "rating": rating,
        "technique": technique,
        "clues": clues,
        "symmetry": symmetry,
        "kinds": kinds,
        "level": level,
        "draft": draft,
        "timeout": timeout,
        "threads": threads,
        "blocks": blocks,
    }
    excluded = exclude["puzzle"] if isinstance(exclude, Mapping) else exclude
    has_rules = bool(kinds) or (draft is not None and bool(Grid(draft, blocks=blocks).rules))
    if has_rules:
        seen = {Grid(puzzle, blocks=blocks) for puzzle in cast(Iterable[Puzzle], excluded)}
    else:
        forms = canonical_many(excluded, threads=threads, blocks=blocks)
        _refuse_invalid(forms, "exclude")
        seen = {Grid(form, blocks=blocks) for form in forms["canonical"]}

    kept: list[Grid] = []
    tried = 0
    while len(kept) < count:
        # A seed's series can only be made from its start, so each round at least doubles it.
        fresh = generate(max(count, 2 * tried), **order)[tried:]
        identities = fresh if has_rules else _canonical(fresh, threads, blocks)
        before, tried = len(kept), tried + len(fresh)
        for grid, form in zip(fresh, identities, strict=True):
            if len(kept) < count and form not in seen:
                seen.add(form)
                kept.append(grid)
        if len(kept) == before and len(fresh) >= MOST_REPEATS:
            raise GenerateError(f"only {len(kept)} of {tried} puzzles were new")
    return Columns(
        puzzle=[str(grid) for grid in kept],
        solution=solve_many(kept, threads=threads)["solution"],
        rating=rate_many(kept, threads=threads)["rating"],
    )


def _canonical(grids: list[Grid], threads: int | None, blocks: str | None) -> list[Grid]:
    forms = canonical_many(grids, threads=threads)
    if "invalid" in forms["verdict"]:
        raise UnsupportedError(next(filter(None, forms["reason"])))
    return [Grid(text, blocks=blocks) for text in forms["canonical"]]


def _refuse_invalid(columns: Columns, name: str) -> None:
    """A bad puzzle is the caller's mistake, which must not pass for a result."""
    if "invalid" in columns["verdict"]:
        row = columns["verdict"].index("invalid")
        raise ReadError(f"row {row} of {name}: {columns['reason'][row]}")
