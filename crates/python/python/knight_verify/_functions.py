"""The user's function: which arguments it takes, and how to read what it returns."""

from __future__ import annotations

import inspect
import math
import numbers
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any


class Function:
    """What `asking.rs` needs in order to call a function."""

    def __init__(self, call: Callable[..., object], grid: bool, name: str | None = None) -> None:
        if not callable(call):
            raise TypeError(f"give a function to judge, not {type(call).__name__}")
        self.call = call
        self.name = str(getattr(call, "__name__", "the function")) if name is None else name
        count = 2 if grid else 4
        self.takes_sides = not _takes(call, count) and _takes(call, count + 1)

    @staticmethod
    def read_number(value: Any) -> float | str | None:
        """A float or a text with exactly the value of `value`, or None if that is no real number."""
        if getattr(value, "shape", None) == () and not isinstance(value, numbers.Number):
            value = value[()]
        if isinstance(value, Decimal):
            return str(value)
        if isinstance(value, numbers.Rational):
            return _ratio(int(value.numerator), int(value.denominator))
        if not isinstance(value, numbers.Real):
            return None
        nearest = float(value)
        if nearest == value or math.isnan(nearest):
            return nearest
        wider: Any = value
        return _ratio(*wider.as_integer_ratio()) if hasattr(wider, "as_integer_ratio") else str(wider)

    @staticmethod
    def read_board(value: Any, rows: int, cols: int) -> list[Any] | str:
        """The cells of a board, row by row, or the end of a sentence that says what is wrong."""
        lines = _items(value)
        if lines is None:
            return f"returned a value of type {type(value).__name__}, which is not a board"
        if len(lines) != rows:
            return f"returned a board of length {len(lines)}, not {rows} rows of {cols}"
        cells: list[Any] = []
        for at, line in enumerate(map(_items, lines)):
            if line is None or len(line) != cols:
                return f"returned a board whose row {at} is not a list of length {cols}"
            cells += line
        return cells


def _takes(call: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(call).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _ratio(numerator: int, denominator: int) -> str:
    # `str` refuses an int of over 4,300 digits, and `Decimal` does not.
    return f"{Decimal(numerator)}" if denominator == 1 else f"{Decimal(numerator)}/{Decimal(denominator)}"


def _items(value: Any) -> Sequence[Any] | None:
    # NumPy's `tolist` rounds nothing: it leaves a type that is wider than a float as it is.
    items = value.tolist() if hasattr(value, "tolist") else value
    return items if isinstance(items, (list, tuple)) else None
