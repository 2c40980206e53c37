"""The results on many rows."""

from typing import Any, TypeAlias

Columns: TypeAlias = dict[str, Any]


class Collector:
    """Builds the columns from the parts that the library hands over, in the order of the rows."""

    def __init__(self, puzzles: Any) -> None:
        self.columns = Columns()
        self._puzzles = puzzles
        self._cells_filled: dict[str, int] = {}

    def store(self, name: str, part: Any) -> None:
        """Appends values to a list, or cells to an array that has the shape of the puzzles."""
        if not hasattr(part, "dtype"):
            self.columns.setdefault(name, []).extend(part)
            return
        if name not in self.columns:
            import numpy

            self.columns[name] = numpy.empty(self._puzzles.shape, numpy.uint8)
        start = self._cells_filled.get(name, 0)
        self._cells_filled[name] = start + len(part)
        self.columns[name].reshape(-1)[start : start + len(part)] = part
