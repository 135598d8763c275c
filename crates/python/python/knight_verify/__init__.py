"""Is this floating-point knight probability right, and by exactly how much is it off?

The knight probability is the chance that a knight making k uniformly random moves is still on the
board. `exact`, `probability` and `digits` compute it. `judge`, `judge_array`, `assert_accurate` and
`compare` measure your own results against the exact fractions.
"""

from ._answers import digits, exact, probability
from ._judging import assert_accurate, compare, judge, judge_array
from ._native import VERSION as _VERSION
from ._reports import Comparison, Finding, Report

__version__: str = _VERSION

__all__ = [
    "Comparison",
    "Finding",
    "Report",
    "assert_accurate",
    "compare",
    "digits",
    "exact",
    "judge",
    "judge_array",
    "probability",
]
