"""Reads what the user's function returns, without rounding it. Call these in the default mode."""

import math
import numbers
import operator
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Optional, SupportsIndex, Union


class BadOutput(NamedTuple):
    """What stands for an answer that is no number."""

    detail: str
    """The end of a sentence that says what the function did."""


Answer = Union[float, str, BadOutput]


def scalar(value: Any) -> Any:
    """The Python value that a 0-d array or a NumPy scalar holds. Anything else stays as it is."""
    if getattr(value, "shape", None) != ():
        return value
    # `tolist` rounds nothing: it leaves a type that is wider than a float as it is. Unlike `item`,
    # it gives None for a masked value.
    return value.tolist() if hasattr(value, "tolist") else value


def read_number(returned: object) -> Answer:
    """A float or a text with exactly the value of `returned`."""
    value = scalar(returned)
    if isinstance(value, float):
        return value
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, numbers.Rational):
        return _ratio(value.numerator, value.denominator)
    if isinstance(value, numbers.Real):
        nearest = float(value)
        if nearest == value or math.isnan(nearest):
            return nearest
        wider: Any = value
        return _ratio(*wider.as_integer_ratio()) if hasattr(wider, "as_integer_ratio") else str(wider)
    if isinstance(value, SupportsIndex) and not hasattr(value, "shape"):
        return _ratio(value, 1)
    return BadOutput(f"returned a value of type {type(returned).__name__}, which is not a number")


def read_board(returned: object, rows: int, cols: int) -> list[Answer]:
    """The answer for each square, row by row. The board is a list of rows, or one flat list."""
    cells = _cells(returned, rows, cols)
    if isinstance(cells, BadOutput):
        return [cells] * (rows * cols)
    return [cell if type(cell) is float else read_number(cell) for cell in cells]


def _cells(returned: object, rows: int, cols: int) -> Union[Sequence[Any], BadOutput]:
    items = _items(returned)
    if items is None:
        return BadOutput(f"returned a value of type {type(returned).__name__}, which is not a board")
    if len(items) == rows * cols and _items(items[0]) is None:
        return items
    if len(items) != rows:
        return BadOutput(f"returned a board of length {len(items)}, not {rows} rows of {cols}")
    cells: list[Any] = []
    for at, line in enumerate(map(_items, items)):
        if line is None or len(line) != cols:
            return BadOutput(f"returned a board whose row {at} is not a list of length {cols}")
        cells += line
    return cells


def _items(value: Any) -> Optional[Sequence[Any]]:
    items = value.tolist() if hasattr(value, "tolist") else value
    return items if isinstance(items, (list, tuple)) else None


def _ratio(numerator: SupportsIndex, denominator: SupportsIndex) -> str:
    # `str` refuses an int of over 4,300 digits, and `Decimal` does not.
    top, bottom = Decimal(operator.index(numerator)), Decimal(operator.index(denominator))
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"
