"""The results on one puzzle. Their attributes are the keys of the program's JSON."""

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Drawable, Grid

DEFAULT_HINT_TIMEOUT = 60


class Result:
    """What all results have in common. `str` gives the program's words."""

    __slots__ = ("_json", "_words", "_picture", "_grid", "_fields")

    def __init__(self, text: str, words: str, picture: str | None, grid: Grid | None) -> None:
        self._json, self._words, self._picture, self._grid = text, words, picture, grid
        self._fields: dict[str, Any] | None = None

    def as_json(self) -> Any:
        """What the program prints with --json, as Python's dicts and lists."""
        return json.loads(self._json)

    def _parse(self) -> dict[str, Any]:
        fields: dict[str, Any] = self.as_json()
        return fields

    def _all(self) -> dict[str, Any]:
        if self._fields is None:
            self._fields = self._parse()
        return self._fields

    # Type checkers must not see this, or they would let any misspelt attribute pass.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in type(self).__annotations__:
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
            return self._all().get(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self).__annotations__]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._json, self._words, self._picture, self._grid)

    def __str__(self) -> str:
        return self._words

    def __repr__(self) -> str:
        said = ((key, value) for key, value in self._all().items() if value not in (None, []))
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in said)})"

    def _repr_svg_(self) -> str | None:
        return self._picture or (self._grid._repr_svg_() if self._grid else None)


class Outcome(Result):
    """A solution, or that there is none."""

    __slots__ = ()
    verdict: str
    """`solved`, `unsolvable` or `unknown`."""
    solution: str | None
    """On one line, in the puzzle's symbols."""
    oracle: str
    """`confirmed`, `unconfirmed` or `off`."""
    assignments: int | None
    """With a strategy: the values that it put in cells."""
    guesses: int | None

    @property
    def grid(self) -> Grid | None:
        """The solution as a Grid."""
        return self._grid


class Count(Result):
    """How many solutions there are."""

    __slots__ = ()
    verdict: str
    count: int | None
    exact: bool
    """False if the limit was reached."""
    oracle: str


class Candidates(Result):
    """The values that each cell has in some solution."""

    __slots__ = ()
    verdict: str | None
    oracle: str
    candidates: list[list[int]] | None
    """A list for each cell, in reading order."""
    undecided: list[str]
    """Those for which time ran out, like `r1c2=5`."""
    unique: list[str] | None
    """The givens that would each leave one solution."""


class Explanation(Result):
    """Why a puzzle has no solution or several. What does not go with the verdict is None."""

    __slots__ = ()
    verdict: str
    """`unsolvable`, `multiple`, `unique` or `unknown`."""
    complete: bool
    conflict: list[str] | None
    minimal: bool | None
    reason: str | None
    repairs: list[dict[str, Any]] | None
    rules: list[str] | None
    suspect_rules: list[str] | None
    regions: list[list[str]] | None
    solutions: list[str] | None
    differing: list[str] | None
    additions: list[dict[str, Any]] | None
    solution: str | None
    difficulty: str | None
    rating: float | None
    rating_exact: bool | None
    technique: str | None
    needless: list[str] | None
    needless_rules: list[str] | None


class Appraisal(Result):
    """How hard a puzzle is for a person."""

    __slots__ = ()
    verdict: str
    """`rated`, `unrated` or `unknown`."""
    rating: float | None
    pearl: float | None
    diamond: float | None
    technique: str | None
    exact: bool
    """False if time ran out, so that the rating is a lower bound."""
    reason: str | None
    scale: str | None
    """`explainer`, or `satoku` where a step has no published rating."""


class Assessment(Result):
    """The mark for an answer."""

    __slots__ = ()
    verdict: str
    """`right`, `wrong` or `unknown`."""
    reason: str | None
    remark: str | None
    kind: str | None
    """`right`, `breaks-rule`, `changes-given`, `incomplete`, `false-denial`, `several` or
    `no-answer`."""
    answer: str | None
    """The grid that was found in the text."""
    right_cells: int
    empty_cells: int


class Step(Result):
    """One use of a technique."""

    __slots__ = ()
    technique: str
    rating: float
    text: str
    place: list[str]
    """Like `r1c2=5`."""
    strike: list[str]


class Hint(Result):
    """The steps to one more cell, or why there are none."""

    __slots__ = ("summary", "_question", "_drawable")
    steps: list[Step]
    mistakes: list[str] | None
    """The cells that are wrong."""
    wrong_strikes: list[str] | None
    verdict: str | None
    """As in an Explanation, if the puzzle has no one solution or time ran out."""
    summary: str | None
    """For a draft, how far its steps get."""

    def __init__(
        self,
        text: str,
        words: str,
        picture: str | None,
        grid: Grid | None,
        question: tuple[Grid, Grid, dict[str, Any]] | None = None,
        summary: str | None = None,
        drawable: Drawable | None = None,
    ) -> None:
        """A pickle has the `question` that was asked, or in format 1 the `picture`."""
        super().__init__(text, words, picture, grid)
        self._question, self.summary, self._drawable = question, summary, drawable

    def __reduce__(self) -> tuple[Any, ...]:
        return Hint, (self._json, self._words, self._picture, None, self._question, self.summary)

    def _repr_svg_(self) -> str | None:
        if self._drawable is None and self._question is not None:
            # It was unpickled. Another release may take other steps, which are not drawn for these.
            puzzle, progress, wish = self._question
            how = (None, (), False), (True, DEFAULT_HINT_TIMEOUT, None)
            text, _, _, _, drawable = _native.hint(puzzle, how, progress, wish)
            self._drawable = drawable if _moves(text) == _moves(self._json) else None
        return self._picture if self._drawable is None else self._drawable.draw()

    def _parse(self) -> dict[str, Any]:
        objects = self.as_json()
        steps = [each for each in objects if "place" in each]
        others = {key: value for each in objects[len(steps) :] for key, value in each.items()}
        return {"steps": [Step(json.dumps(it), it["text"], None, None) for it in steps], **others}


def _moves(hint: str) -> list[list[object]]:
    """What the steps in a hint's JSON do, without their words."""
    return [[it.get(key) for key in ("technique", "place", "strike")] for it in json.loads(hint)]
