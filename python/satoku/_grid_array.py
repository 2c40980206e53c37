"""An array of grids that Arrow takes as a column. Only this module needs NumPy to be imported."""

from typing import Any

import numpy


class GridArray(numpy.ndarray[Any, Any]):
    """An ordinary array, except that PyArrow takes it although it has several dimensions."""

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow

        column = pyarrow.array(numpy.asarray(self).reshape(-1))
        for length in reversed(self.shape[1:]):
            column = pyarrow.FixedSizeListArray.from_arrays(column, length)
        return column if type is None else column.cast(type)

    # What is computed from it, or stored, is a plain array or a number.
    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else numpy.asarray(array)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return numpy.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(numpy.asarray(self))
