"""The results on many rows."""

from typing import Any


class Columns(dict[str, Any]):
    """A list for each key, with an item for each row. Grids from an array are an array again."""

    def to_pandas(self, index: Any = None) -> Any:
        """A data frame. pandas takes no array of grids by itself, so here each is a row's item."""
        import pandas

        return pandas.DataFrame({name: list(column) for name, column in self.items()}, index=index)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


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
            from ._grid_array import GridArray

            self.columns[name] = GridArray(self._puzzles.shape, "uint8")
        start = self._cells_filled.get(name, 0)
        self._cells_filled[name] = start + len(part)
        self.columns[name].reshape(-1)[start : start + len(part)] = part
