"""Checks the types of arguments, and writes each as the command takes it. Rust checks the values."""

import numbers
import operator
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, Optional, SupportsIndex, TypedDict, Union

from ._native import DefaultMode
from ._values import scalar

Amount = Union[float, Fraction, Decimal, str]
Board = Union[SupportsIndex, str]

_LONGEST_LIST = 1_000_000


class RuleOptions(TypedDict, total=False):
    rel: Optional[Amount]
    abs: Optional[Amount]
    ulps: Optional[Amount]
    decimals: Optional[SupportsIndex]
    digits: Optional[SupportsIndex]
    float: Optional[Literal["f64", "f32"]]


class ReportOptions(TypedDict, total=False):
    baseline: Union[str, os.PathLike[str], None]
    slack: Optional[float]
    strict: bool
    save_baseline: Union[str, os.PathLike[str], None]
    csv: Union[str, os.PathLike[str], None]
    max_failures: Optional[SupportsIndex]


class CompareOptions(RuleOptions, total=False):
    boards: Union[Board, Iterable[Board], None]
    moves: Union[str, SupportsIndex, Iterable[SupportsIndex], None]
    sample: Optional[SupportsIndex]
    seed: Optional[SupportsIndex]
    all: bool
    min_answer: Optional[Amount]
    grid: bool


class JudgeOptions(CompareOptions, ReportOptions, total=False):
    pass


class ArrayOptions(RuleOptions, ReportOptions, total=False):
    grid: Optional[SupportsIndex]
    columns: Optional[str]


if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack  # noqa: PLC0414
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack  # noqa: PLC0414
else:
    # The annotations must also evaluate where there is no `Unpack`.
    Unpack = dict.fromkeys((ArrayOptions, CompareOptions, JudgeOptions), Any)


def _refuse(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def whole(name: str, value: Any) -> str:
    number = scalar(value)
    # Every array has `__index__`, whatever it holds.
    if isinstance(number, bool) or hasattr(number, "shape") or not hasattr(number, "__index__"):
        raise _refuse(name, "an int", value)
    return str(operator.index(number))


def _list(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value.step == 1 and 0 <= value.start < value.stop:
        return f"{value.start}-{value.stop - 1}"
    if isinstance(scalar(value), Iterable) and not isinstance(value, bytes):
        items = list(islice(value, _LONGEST_LIST + 1))
        if len(items) > _LONGEST_LIST:
            raise ValueError(f'{name}: the list has over {_LONGEST_LIST:,} items; use fewer, or a text like "0-100"')
        return ",".join(item if isinstance(item, str) else whole(f"each of {name}", item) for item in items)
    return whole(name, value)


def _amount(name: str, value: Any) -> str:
    # A NumPy scalar keeps its own digits: float32(1e-6) means 1e-6.
    number = value if isinstance(value, numbers.Real) else scalar(value)
    if isinstance(number, (numbers.Real, Decimal, str)) and not isinstance(number, bool):
        return str(number)
    try:
        return whole(name, value)
    except TypeError:
        raise _refuse(name, "a number", value) from None


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise _refuse(name, "a str", value)
    return value


def _path(name: str, value: Any) -> str:
    if not isinstance(value, (str, os.PathLike)):
        raise _refuse(name, "a path", value)
    return os.fsdecode(value)


def _flag(name: str, value: Any) -> Optional[str]:
    if not isinstance(scalar(value), bool):
        raise _refuse(name, "True or False", value)
    return "" if value else None


_Writers = Mapping[str, Callable[[str, Any], Union[str, None]]]

_RULE: _Writers = {"rel": _amount, "abs": _amount, "ulps": _amount, "decimals": whole, "digits": whole, "float": _text}
_GATE: _Writers = {"baseline": _path, "slack": _amount, "strict": _flag, "save_baseline": _path}
_REPORT: _Writers = {**_GATE, "csv": _path, "max_failures": whole}
_CASES: _Writers = {"boards": _list, "moves": _list, "sample": whole, "seed": whole, "min_answer": _amount}
COMPARE: _Writers = {**_CASES, "all": _flag, "grid": _flag, **_RULE}
JUDGE: _Writers = {**COMPARE, **_REPORT}
ARRAY: _Writers = {"grid": whole, "columns": _text, **_RULE, **_REPORT}


def option_words(options: Mapping[str, object], writers: _Writers) -> dict[str, str]:
    """The keywords that are given. One that is None or False is not."""
    for name in options:
        if name not in writers:
            raise TypeError(f"there is no keyword {name!r}; choose among {', '.join(writers)}")
    with DefaultMode():
        words = {name: writers[name](name, value) for name, value in options.items() if value is not None}
    return {name: word for name, word in words.items() if word is not None}


def case_words(board: object, k: object, row: object, col: object) -> list[str]:
    side = board if isinstance(board, str) else whole("board", board)
    return [side, whole("k", k), whole("row", row), whole("col", col)]
