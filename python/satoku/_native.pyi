import os
from collections.abc import Callable, Sequence, Sized
from typing import Any, TypeAlias, final

_Reading: TypeAlias = tuple[str | None, Sequence[str], bool]
_Limits: TypeAlias = tuple[bool, float | None, int | None]
_How: TypeAlias = tuple[_Reading, _Limits]
_Told: TypeAlias = tuple[str, str, str | None, Grid | None]
_Store: TypeAlias = Callable[[str, Any], object]
_Chunk: TypeAlias = tuple[Sized, _Reading, _Limits, int, _Store, Callable[[int], object]]

__all__ = [
    "ArrowColumn",
    "Grid",
    "Drawable",
    "hint",
    "canonical_many",
    "count_many",
    "rate_many",
    "shuffle_many",
    "solve_many",
    "verify_many",
    "candidates",
    "canonical",
    "count",
    "decode",
    "encode",
    "explain",
    "generate",
    "rate",
    "read",
    "shuffle",
    "solve",
    "verify",
    "__version__",
]

__version__: str

@final
class ArrowColumn:
    """The rows of an Arrow column, which may lie in several chunks."""

    @staticmethod
    def of(column: object) -> ArrowColumn | None:
        """The column, if it holds strings, bytes, whole numbers or lists of those numbers."""
    def slice(self, start: int, length: int) -> ArrowColumn:
        """Up to `length` rows from `start` on. Nothing is copied."""
    def __len__(self) -> int: ...

@final
class Drawable:
    """A hint as the library gave it."""

    def draw(self) -> str | None:
        """The steps as one SVG, if there are any."""

@final
class Grid:
    """A puzzle or a solution, with its blocks, rules, symbols, title and author."""

    def __new__(
        cls, puzzle: object, *, blocks: str | None = None, rules: Sequence[str] = ...
    ) -> Grid:
        """Reads a string in any layout, nested lists with 0 or None for a blank, or an array."""
    @property
    def blocks(self) -> str:
        """The block shape, as in "3x3"."""
    @property
    def rules(self) -> list[str]:
        """The rules beyond the classic ones, each as a line of the `rules` format."""
    @property
    def symbols(self) -> str:
        """The symbols that it is written in, as in "1-9A-W" or "0-F"."""
    @property
    def title(self) -> str | None:
        """What the puzzle is called."""
    @property
    def author(self) -> str | None:
        """Who set the puzzle."""
    @property
    def unread(self) -> list[str]:
        """The texts that came with the puzzle and may state a rule, but were not read as one."""
    def tolist(self) -> list[list[int]]:
        """The rows of values, which count from 1 whatever the symbols, with 0 for a blank."""
    def to(self, format: str, *, as_read: bool = False) -> str:
        """The grid in one of the program's formats, such as "line", "pretty", "svg" or "link"."""
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def solve(puzzle: object, how: _How, strategy: str | None) -> _Told: ...
def count(puzzle: object, how: _How, limit: int) -> _Told: ...
def candidates(puzzle: object, how: _How, unique: bool, plain: bool) -> _Told: ...
def explain(puzzle: object, how: _How) -> _Told: ...
def rate(puzzle: object, how: _How, classic: bool) -> _Told: ...
def hint(
    puzzle: object, how: _How, progress: object, wish: dict[str, Any]
) -> tuple[str, str, str | None, tuple[Grid, Grid], Drawable]: ...
def verify(puzzle: object, how: _How, answer: object, take: str) -> _Told: ...
def canonical(puzzle: object, reading: _Reading) -> Grid: ...
def shuffle(puzzle: object, reading: _Reading, seed: str) -> Grid: ...
def generate(how: _How, order: dict[str, Any], draft: object, count: int) -> list[Grid]: ...
def encode(
    puzzle: object, reading: _Reading, encoding: str, amo: str, numbering: str, reduce: bool
) -> str: ...
def decode(limits: _Limits, formula: str, output: str) -> _Told: ...
def read(
    path: str | os.PathLike[str], reading: _Reading, column: str | None, format: str | None
) -> list[Grid]: ...
def solve_many(chunk: _Chunk) -> None: ...
def count_many(chunk: _Chunk, limit: int) -> None: ...
def rate_many(chunk: _Chunk, classic: bool) -> None: ...
def verify_many(chunk: _Chunk, answers: Sized, take: str) -> None: ...
def canonical_many(chunk: _Chunk) -> None: ...
def shuffle_many(chunk: _Chunk, solutions: Sized | None, seed: str) -> None: ...
