from mmap import mmap
from typing import final

from typing_extensions import Self, TypeAlias

from ._values import Answer

__all__ = [
    "VERSION",
    "DefaultMode",
    "Errors",
    "Questions",
    "command",
    "compare",
    "digits",
    "errors",
    "exact",
    "exact_board",
    "judge",
    "judge_array",
    "probability",
]

_Texts: TypeAlias = tuple[str, str, str, str]
_Rendered: TypeAlias = tuple[_Texts, list[str], list[list[float]]]

VERSION: str

@final
class DefaultMode:
    def __enter__(self) -> None: ...
    def __exit__(self, *_exception: object) -> None: ...

@final
class Errors:
    def write_to(self, memory: mmap) -> None: ...

@final
class Questions:
    def __new__(cls, name: str | None, options: dict[str, str]) -> Self: ...
    def cases(self, first: int, count: int) -> list[tuple[int, int, int, int, int]]: ...
    def rectangle(self) -> str | None: ...

def command(args: list[str]) -> int: ...
def exact(words: list[str]) -> tuple[str, int]: ...
def exact_board(words: list[str]) -> tuple[dict[int, str], list[list[int]], int]: ...
def probability(words: list[str]) -> float: ...
def digits(words: list[str], count: str) -> str: ...
def judge(questions: Questions, answers: list[Answer]) -> _Rendered: ...
def judge_array(view: memoryview, dtype: str, options: dict[str, str]) -> _Rendered: ...
def errors(view: memoryview, dtype: str, options: dict[str, str]) -> tuple[Errors, str | None]: ...
def compare(
    questions: Questions, answered: list[tuple[str, list[Answer], int]]
) -> tuple[_Texts, list[tuple[str, _Rendered]]]: ...
