"""Python's values as puzzles and answers, for the functions on one row and on many.

Strings, Grids and lists of numbers go to the library as they are. Every other value comes here, and
is either turned into one of Python's plain types, or is a TypeError.
"""

import math
from collections.abc import Mapping
from typing import Any

# From here on, a float does not keep every digit of a whole number.
INEXACT_FLOATS = 2**53


def puzzle(value: object) -> str | list[Any]:
    """A puzzle by itself."""
    value = plain(value)
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return _grid(value)
    kind = type(value).__name__
    raise TypeError(f"expected a Grid, a string, nested lists or an array, not {kind}")


def row(value: object) -> str | list[Any] | int | None:
    """A puzzle in a column, which may have a gap, or have been read as numbers."""
    value = plain(value)
    return value if value is None or type(value) is int else puzzle(value)


def answer(value: object) -> str | list[Any] | int | None:
    """An answer, which may also be a model's chat messages."""
    value = plain(value)
    messages = [value] if isinstance(value, Mapping) else value
    if isinstance(messages, list | tuple) and all(isinstance(it, Mapping) for it in messages):
        own = [it for it in messages if it.get("role", "assistant") == "assistant"]
        return _text_of(own[-1]) if own else None
    return row(value)


def plain(value: Any) -> object:
    """A value of NumPy, pandas, Polars or Arrow as Python's own, with None for any gap."""
    for method in ("as_py", "to_pylist", "to_list", "tolist"):
        if hasattr(value, method):
            value = getattr(value, method)()
            break
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, float) and abs(value) < INEXACT_FLOATS and value.is_integer():
        return int(value)
    is_gap = (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    return None if is_gap else value


def _text_of(message: Mapping[str, Any]) -> str:
    """A message's content is a string, or a list of parts of which some have text."""
    if "content" not in message and "role" not in message:
        raise TypeError(f"expected a chat message, not a dict with the keys {list(message)}")
    content = plain(message.get("content"))
    if isinstance(content, list):
        return "\n".join(part.get("text") or "" for part in content)
    return "" if content is None else str(content)


def _nested(value: object) -> Any:
    # Nearly every row is a list of plain numbers, and a call for each cell would take far longer.
    if type(value) is list and set(map(type, value)) <= {int, type(None)}:
        return value
    value = plain(value)
    if isinstance(value, list | tuple):
        return [_nested(each) for each in value]
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(f"a cell cannot be a {type(value).__name__}")


def _grid(lists: object) -> list[Any]:
    """The library reads the rows, and names the place of one that is too short or has no value."""
    rows: list[Any] = _nested(lists)
    shape, first = [], rows
    while isinstance(first, list) and first:
        shape.append(len(first))
        first = first[0]
    if len(shape) > 2:
        raise TypeError(f"expected a grid's rows or cells, not lists of shape {tuple(shape)}")
    side = math.isqrt(len(rows))
    if side > 1 and side * side == len(rows) and not any(map(_is_a_row, rows)):
        return [rows[start : start + side] for start in range(0, len(rows), side)]
    return rows


def _is_a_row(value: object) -> bool:
    """A cell may be a string too, but has two characters at most."""
    return isinstance(value, list) or (isinstance(value, str) and len(value) > 2)
