"""What a run found. Every figure is read from the JSON that the command would write."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Optional, Union

from ._native import DefaultMode, Renderer

# What renders a report or a comparison, and whether that passed.
_Verdict = tuple[Renderer, bool]
# That of a report, its notes, and the three errors of its worst result and of each failure.
_Found = tuple[_Verdict, list[str], list[list[float]]]


@dataclass(frozen=True)
class Finding:
    """One result and its error. The errors of a NaN are infinite."""

    case: tuple[Union[int, str], int, int, int]
    """The board, k, row and column, as `exact` takes them."""
    value: str
    """The result, as a text that loses none of its digits. It is empty if there was no number."""
    expected: str
    """The true answer, to 20 digits."""
    ulps: float
    rel: float
    abs: float


def _finding(fields: dict[str, Any], errors: list[float]) -> Finding:
    rows, cols, k, row, col = (int(fields["case"][name]) for name in ("rows", "cols", "k", "row", "col"))
    case = (rows if rows == cols else f"{rows}x{cols}", k, row, col)
    return Finding(case, fields["claim"], fields["expected"], *errors)


class _Rendered:
    """Prints as the command's text, and shows in a notebook as tables and a plot."""

    def __init__(self, verdict: _Verdict) -> None:
        """Raises `ValueError` where the command would exit with 2."""
        renderer, self._passed = verdict
        self._render: Callable[[str], str] = renderer.render
        if not self._passed and self._fields["verdict"] == "error":
            raise ValueError("\n".join(self._fields.get("errors", ())) or self._render("text"))

    def __getstate__(self) -> dict[str, Any]:
        """The renderer cannot be pickled, so a copy gets all of its texts instead."""
        texts = {form: self._render(form) for form in ("text", "json", "html", "svg")}
        return {**self.__dict__, "_render": texts.__getitem__}

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def passed(self) -> bool:
        """Whether every case passed, and the results are no worse than the baseline if there is one."""
        return self._passed

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command writes with `--json`."""
        with DefaultMode():
            fields: dict[str, Any] = json.loads(self._render("json"))
        return fields

    def to_svg(self) -> str:
        """The plot that the command draws with `--svg`."""
        return self._render("svg")

    def __bool__(self) -> bool:
        """The same as `passed`, so that `assert judge(solve)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        return self._render("text").rstrip("\n")

    def _repr_html_(self) -> str:
        # As an image, the plot's style sheet cannot reach the rest of the notebook.
        plot = base64.b64encode(self.to_svg().encode()).decode()
        return self._render("html") + f'<img alt="A plot of the errors" src="data:image/svg+xml;base64,{plot}">'


class Report(_Rendered):
    """What `judge` or `judge_array` found. It prints as the command's report."""

    def __init__(self, found: _Found) -> None:
        verdict, self._notes, self._errors = found
        super().__init__(verdict)

    @property
    def cases(self) -> int:
        """The number of cases."""
        return int(self._fields["cases"])

    @property
    def failed(self) -> int:
        """The number of cases that failed."""
        return int(self._fields["failed"])

    @property
    def cause(self) -> Optional[str]:
        """What best explains the failures, such as "f32", or None if no case failed."""
        cause: Optional[str] = self._fields["cause"]
        return cause

    @property
    def rms_ulps(self) -> Optional[float]:
        """The root mean square of the finite errors in ULPs, or None if no error is finite."""
        rms = self._fields["rms_ulps"]
        with DefaultMode():
            return None if rms is None else float(rms)

    @property
    def mean_ulps(self) -> Optional[float]:
        """The mean of the signed errors, which is positive if the results tend to be too high."""
        mean = self._fields["mean_ulps"]
        with DefaultMode():
            return None if mean is None else float(mean)

    @property
    def worst(self) -> Optional[Finding]:
        """The result with the largest error in ULPs, whether or not it passed."""
        worst = self._fields["worst"]
        return None if worst is None else _finding(worst, self._errors[0])

    @property
    def failures(self) -> list[Finding]:
        """The smallest failures, up to `max_failures` of them."""
        return [_finding(*failure) for failure in zip(self._fields["failures"], self._errors[1:])]


class Comparison(_Rendered):
    """What `compare` found. It prints as the table of `verify compare`."""

    def __init__(self, verdict: _Verdict, reports: list[tuple[str, _Found]]) -> None:
        super().__init__(verdict)
        self._reports = {name: Report(report) for name, report in reports}

    @property
    def winner(self) -> Optional[str]:
        """The name of the most accurate function, or None if the cases do not show one to be so."""
        winner: Optional[str] = self._fields["winner"]
        return winner

    @property
    def reports(self) -> dict[str, Report]:
        """The report of each function, the smallest RMS error first."""
        return dict(self._reports)
