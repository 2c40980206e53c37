"""Columns, frames and arrays, cut into the pieces that cross to the library."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence, Sized
from typing import Any

from . import _values
from ._errors import OptionError
from ._native import ArrowColumn, Grid

# What the library takes for a blank that is not 0.
GAP = -1
# The types of the arrays that the library reads where they lie.
NATIVE_TYPES = ("uint8", "int64")


def in_step(columns: Sequence[Any], size: int) -> Iterator[tuple[Sized, ...]]:
    """The same rows of each column: as lists, slices of Arrow columns, or arrays of shape (B, N*N).

    Rows that have to be copied come `size` at a time. The last pieces are short or empty, so that
    even no rows give the names of the result's columns.
    """
    columns = [_opened(rows) for rows in columns]
    if all(map(_needs_no_copy, columns)):
        size = 1 + max(map(len, columns))
    for pieces in zip(*(_pieces(rows, size) for rows in columns), strict=False):
        if len(set(map(len, pieces))) > 1:
            raise OptionError("the two columns have different numbers of rows")
        yield pieces


def _opened(rows: Any) -> Any:
    """An ArrowColumn, an array with a grid in each row, or else an iterator."""
    if isinstance(rows, str | bytes | Grid):
        raise TypeError("expected many rows, not one")
    if isinstance(rows, Mapping):
        raise TypeError("expected one column, not a dict")
    # The frames of Polars and the tables of Arrow have no `ndim`.
    if getattr(rows, "ndim", 2 if hasattr(type(rows), "columns") else 1) > 1:
        return _array(rows)
    column = ArrowColumn.of(rows) if _is_in_arrow(rows) else None
    return iter(rows) if column is None else column


def _is_in_arrow(rows: Any) -> bool:
    """pandas offers any column as Arrow, but would have to convert one that is stored otherwise."""
    if hasattr(rows, "iloc") and getattr(rows.dtype, "storage", None) != "pyarrow":
        return False
    return hasattr(rows, "__arrow_c_array__") or hasattr(rows, "__arrow_c_stream__")


def _array(rows: Any) -> Any:
    import numpy

    # This copies nothing from an object that has the buffer protocol, or from a tensor.
    cells = numpy.asanyarray(rows)
    grid = cells.shape[1:]
    if 0 in grid or grid == (1,) or len(grid) > 2 or grid[0] != grid[-1]:
        raise TypeError(f"expected a column, or the shape (B, N*N) or (B, N, N), not {cells.shape}")
    return cells


def _needs_no_copy(rows: Any) -> bool:
    if isinstance(rows, ArrowColumn | Iterator):
        return isinstance(rows, ArrowColumn)
    is_packed: bool = rows.flags.c_contiguous and rows.flags.aligned
    return is_packed and rows.dtype in NATIVE_TYPES and not hasattr(rows, "mask")


def _pieces(rows: Any, size: int) -> Iterator[Sized]:
    if isinstance(rows, Iterator):
        while len(piece := list(itertools.islice(rows, size))) == size:
            yield piece
        yield piece
        return
    for start in range(0, len(rows) + 1, size):
        if isinstance(rows, ArrowColumn):
            yield rows.slice(start, size)
        else:
            yield _whole_numbers(rows[start : start + size].reshape(-1, math.prod(rows.shape[1:])))


def _whole_numbers(part: Any) -> Any:
    """The cells in one of the NATIVE_TYPES, with GAP for a masked cell, NaN or a frame's null."""
    import numpy

    cells, is_blank = numpy.ma.getdata(part), numpy.ma.getmask(part)
    if cells.dtype in NATIVE_TYPES and not is_blank.any():
        return numpy.require(cells, requirements=["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
    if cells.dtype == object:
        cells = numpy.array([_number(cell) for cell in cells.flat], float).reshape(cells.shape)
    if cells.dtype.kind not in "iuf":
        raise TypeError(f"expected an array of whole numbers, not one of {cells.dtype}")
    if not numpy.can_cast(cells.dtype, numpy.int64):
        is_blank = is_blank | numpy.isnan(cells)
        # A number that is too large must not wrap round to a value.
        cells = numpy.where(is_blank, GAP, cells.astype(float)).clip(-(2**31), 2**31)
        if (cells != numpy.floor(cells)).any():
            raise TypeError("expected an array of whole numbers, not one with fractions")
    numbers = numpy.array(cells, numpy.int64, order="C")
    numbers[is_blank] = GAP
    return numbers


def _number(cell: object) -> float:
    cell = _values.plain(cell)
    if cell is not None and not isinstance(cell, int | float):
        raise TypeError(f"expected a column, or whole numbers, not cells of {type(cell).__name__}")
    return math.nan if cell is None else cell
