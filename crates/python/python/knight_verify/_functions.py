"""Calls the user's function, on the user's thread and in the user's floating-point mode."""

import inspect
import sys
import time
from collections.abc import Callable
from typing import Optional

from ._native import Answers, DefaultMode, Questions
from ._values import Answer, read_board, read_number

# How many cases are fetched from Rust at a time.
_BATCH = 1024


class Function:
    """A function to judge. With `grid`, it returns a whole board at a time."""

    def __init__(self, call: Callable[..., object], grid: bool, name: Optional[str] = None) -> None:
        if not callable(call):
            raise TypeError(f"give a function to judge, not {type(call).__name__}")
        self.name = str(getattr(call, "__name__", "the function")) if name is None else name
        self._call, self._grid = call, grid
        count = 2 if grid else 4
        self._takes_sides = not _takes(call, count) and _takes(call, count + 1)

    def ask(self, questions: Questions) -> Answers:
        """Calls the function on each case, and on any that the judge then wants asked again."""
        if not self._takes_sides and (board := questions.rectangle()):
            arguments = "rows, cols, k" if self._grid else "rows, cols, k, row, col"
            raise ValueError(
                f"a function of n cannot be asked about board {board}; use square boards, or a function of ({arguments})"
            )
        with DefaultMode():
            asked = Answers(self.name, questions)
        while asked.wanted(0, 1):
            start = time.perf_counter_ns()
            given = self._ask_boards(asked) if self._grid else self._ask_cases(asked)
            with DefaultMode():
                asked.add(questions, given, time.perf_counter_ns() - start)
        return asked

    def _ask_cases(self, asked: Answers) -> list[Answer]:
        call, takes_sides = self._call, self._takes_sides
        answers: list[Answer] = []
        while cases := asked.wanted(len(answers), _BATCH):
            for rows, cols, k, row, col in cases:
                try:
                    returned = call(rows, cols, k, row, col) if takes_sides else call(rows, k, row, col)
                    if isinstance(returned, float):
                        answers.append(returned)
                    else:
                        with DefaultMode():
                            answers.append(read_number(returned))
                except Exception as error:
                    self._locate(error, f"{rows}x{cols}, k = {k}, from ({row}, {col})")
                    raise
        return answers

    def _ask_boards(self, asked: Answers) -> list[Answer]:
        """The cases hold every start of each board and k, row by row."""
        answers: list[Answer] = []
        while cases := asked.wanted(len(answers), 1):
            rows, cols, k, _, _ = cases[0]
            try:
                returned = self._call(rows, cols, k) if self._takes_sides else self._call(rows, k)
                with DefaultMode():
                    answers += read_board(returned, rows, cols)
            except Exception as error:
                self._locate(error, f"{rows}x{cols}, k = {k}")
                raise
        return answers

    def _locate(self, error: Exception, place: str) -> None:
        """Adds the case to the user's exception. Python before 3.11 has no notes, so there it is printed."""
        note = f"{self.name} was called on {place}"
        if sys.version_info >= (3, 11):
            error.add_note(note)
        else:
            print(note, file=sys.stderr)


def _takes(call: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(call).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
