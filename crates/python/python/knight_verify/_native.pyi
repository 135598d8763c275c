from mmap import mmap
from typing import final

from typing_extensions import Self, TypeAlias

from ._values import Answer

__all__ = [
    "VERSION",
    "Answers",
    "DefaultMode",
    "Errors",
    "Questions",
    "Renderer",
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

_Found: TypeAlias = tuple[Renderer, bool]
_Rendered: TypeAlias = tuple[_Found, list[str], list[list[float]]]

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
    def rectangle(self) -> str | None: ...

@final
class Answers:
    def __new__(cls, name: str, questions: Questions) -> Self: ...
    def wanted(self, first: int, count: int) -> list[tuple[int, int, int, int, int]]: ...
    def add(self, questions: Questions, given: list[Answer], nanoseconds: int) -> None: ...

@final
class Renderer:
    def render(self, form: str) -> str: ...

def command(args: list[str]) -> int: ...
def exact(words: list[str]) -> tuple[str, int]: ...
def exact_board(words: list[str]) -> tuple[dict[int, str], list[list[int]], int]: ...
def probability(words: list[str]) -> float: ...
def digits(words: list[str], count: str) -> str: ...
def judge(questions: Questions, answers: Answers) -> _Rendered: ...
def judge_array(view: memoryview, dtype: str, options: dict[str, str]) -> _Rendered: ...
def errors(view: memoryview, dtype: str, options: dict[str, str]) -> tuple[Errors, str | None]: ...
def compare(questions: Questions, answered: list[Answers]) -> tuple[_Found, list[tuple[str, _Rendered]]]: ...
