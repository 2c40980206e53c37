"""Nested lists and arrays, as the text that the library reads."""

import json
from typing import Any


def as_json(rows: object) -> str:
    """The JSON of a list, a tuple or an array. Anything else is a TypeError."""
    rows = _plain(rows) if hasattr(rows, "tolist") else rows
    if not isinstance(rows, list | tuple):
        kind = type(rows).__name__
        raise TypeError(f"expected a Grid, a string, nested lists or an array, not {kind}")
    return json.dumps(rows, default=_plain)


def _plain(array: Any) -> object:
    """NumPy's arrays and numbers as Python's own."""
    if not hasattr(array, "tolist"):
        raise TypeError(f"a cell cannot be a {type(array).__name__}")
    return array.tolist()
