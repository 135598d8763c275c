"""Checks the types of arguments, and writes each as the command takes it. Rust checks the values."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, TypedDict, Union

Amount = Union[float, Fraction, Decimal, str]

_LONGEST_LIST = 1_000_000


class RuleOptions(TypedDict, total=False):
    rel: Amount | None
    abs: Amount | None
    ulps: Amount | None
    decimals: int | None
    digits: int | None
    float: Literal["f64", "f32"] | None


class ReportOptions(TypedDict, total=False):
    baseline: str | os.PathLike[str] | None
    slack: float | None
    save_baseline: str | os.PathLike[str] | None
    max_failures: int | None


class CompareOptions(RuleOptions, total=False):
    boards: str | int | Iterable[int | str] | None
    moves: str | int | Iterable[int] | None
    sample: int | None
    seed: int | None
    all: bool
    min_answer: Amount | None
    grid: bool


class JudgeOptions(CompareOptions, ReportOptions, total=False):
    pass


class ArrayOptions(RuleOptions, ReportOptions, total=False):
    grid: int | None
    columns: str | None


def _refuse(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def whole(name: str, value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise _refuse(name, "an int", value)
    return str(operator.index(value))


def _list(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value.step == 1 and 0 <= value.start < value.stop:
        return f"{value.start}-{value.stop - 1}"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        items = list(islice(value, _LONGEST_LIST + 1))
        if len(items) > _LONGEST_LIST:
            raise ValueError(f'{name}: the list has over {_LONGEST_LIST:,} items; use fewer, or a text like "0-100"')
        return ",".join(item if isinstance(item, str) else whole(f"each of {name}", item) for item in items)
    return whole(name, value)


def _amount(name: str, value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, (numbers.Real, Decimal, str)):
        raise _refuse(name, "a number", value)
    return str(value)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise _refuse(name, "a str", value)
    return value


def _path(name: str, value: Any) -> str:
    if not isinstance(value, (str, os.PathLike)):
        raise _refuse(name, "a path", value)
    return os.fsdecode(value)


def _flag(name: str, value: Any) -> str | None:
    if not isinstance(value, bool):
        raise _refuse(name, "True or False", value)
    return "" if value else None


_Writers = Mapping[str, Callable[[str, Any], Union[str, None]]]

_RULE: _Writers = {"rel": _amount, "abs": _amount, "ulps": _amount, "decimals": whole, "digits": whole, "float": _text}
_REPORT: _Writers = {"baseline": _path, "slack": _amount, "save_baseline": _path, "max_failures": whole}
_CASES: _Writers = {"boards": _list, "moves": _list, "sample": whole, "seed": whole, "min_answer": _amount}
COMPARE: _Writers = {**_CASES, "all": _flag, "grid": _flag, **_RULE}
JUDGE: _Writers = {**COMPARE, **_REPORT}
ARRAY: _Writers = {"grid": whole, "columns": _text, **_RULE, **_REPORT}


def option_words(options: Mapping[str, object], writers: _Writers) -> dict[str, str]:
    """The keywords that are given. One that is None or False is not."""
    for name in options:
        if name not in writers:
            raise TypeError(f"there is no keyword {name!r}; choose among {', '.join(writers)}")
    words = {name: writers[name](name, value) for name, value in options.items() if value is not None}
    return {name: word for name, word in words.items() if word is not None}


def case_words(board: object, k: object, row: object, col: object) -> list[str]:
    side = board if isinstance(board, str) else whole("board", board)
    return [side, whole("k", k), whole("row", row), whole("col", col)]
