"""Prints the tables of docs/internals/benchmarks.md. `run` builds what this needs, and starts it."""

import argparse
import json
import math
import platform
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import product
from pathlib import Path

import measure
from inputs import arguments_of
from measure import BenchmarkError, Command, Result
from work import (
    ARRAYS,
    BESIDE_PEERS,
    COMMANDS,
    GROWTH,
    PEER_NAMES,
    PLAIN_PYTHON,
    PYTHON,
    REGRESSIONS,
)

Table = Iterator[list[str]]

# A build that takes this many times as long as the other has become slower.
SLOWER = 1.1
# A peer is timed this often, before and after our work, because one slow spell can double its time.
PEER_TURNS = 6
# Long double has 11 more bits than a result, so its RMS error is only this near to ours.
LONG_DOUBLE_AGREEMENT = 1e-2


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.9995e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def ratio(slower: Result, faster: Result) -> str:
    times = slower.seconds / faster.seconds
    return f"{times:,.{2 if times < 2 else 1 if times < 20 else 0}f}×"


def agrees(peer: str, ours: str, theirs: str) -> bool:
    """pandas counts the rows, and the C loop rounds as floats do. The other peers give the very digits."""
    if peer == "pandas":
        return int(json.loads(ours)["cases"]) == int(theirs)
    return math.isclose(float(ours), float(theirs), rel_tol=1e-10) if peer == "padded" else ours == theirs


@dataclass
class Tables:
    other: Path | None
    budget: float
    only: list[str]
    folder: Path
    timed: dict[str, Command] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @contextmanager
    def row(self) -> Iterator[None]:
        try:
            yield
        except BenchmarkError as error:
            self.failures.append(str(error))

    def wanted(self, works: list[str]) -> list[str]:
        return [work for work in works if any(text in work for text in self.only)]

    def megabytes(self, work: str, result: Result) -> str:
        """The peak memory, also as a multiple of the array that `work` reads, if it reads one."""
        sizes = [(self.folder / word).stat().st_size / 1e6 for word in work.split() if word.endswith(".npy")]
        return f"{result.megabytes:.0f}" + "".join(f" ({result.megabytes / size:.1f}× the array)" for size in sizes)

    def command(self, work: str, options: list[list[str]]) -> list[Result]:
        self.timed[work] = measure.command(arguments_of(work, self.folder), options, self.other, self.budget)
        return self.timed[work].ours

    def on_one_and_all(self, work: str) -> list[Result]:
        return self.command(work, [["--threads", "1"], []])

    def peer_turns(self, peer: str, arguments: list[str], threads: tuple[int, ...]) -> list[list[Result]]:
        """Half of a peer's turns, each with a result for each number of threads.

        The many failing tables get fewer turns, to keep the benchmark short.
        """
        count = PEER_TURNS // 2 if self.budget and not measure.is_failing(arguments[0]) else 1
        return [[measure.peer(peer, arguments, self.budget / 4, each) for each in threads] for _ in range(count)]

    def peers(self) -> Table:
        """Each time and ratio is a pair: on one thread, and on all."""
        yield ["Work", "Our time", "Peer", "Its time", "Its time over ours", "Our MB", "Its MB"]
        for work in self.wanted(list(BESIDE_PEERS)):
            with self.row():
                peer, threads = BESIDE_PEERS[work], (1, measure.CORES)
                words = arguments_of(work, self.folder)[1:5]
                arguments = words if peer == "pandas" else [str(int(Decimal(word))) for word in words]
                turns = self.peer_turns(peer, arguments, threads)
                if work.startswith(("solve", "check")):
                    label, ours = f"`verify {work}`", self.on_one_and_all(work)
                else:
                    label = f"Library: {work}"
                    ours = [measure.library(work, self.budget, count)[0] for count in threads]
                turns += self.peer_turns(peer, arguments, threads)
                theirs = [min(results, key=lambda result: result.seconds) for results in zip(*turns)]
                for our, their in product(ours, theirs):
                    if not agrees(peer, our.answer, their.answer):
                        raise BenchmarkError(f"{peer} found {their.answer[:60]} for {work}, not {our.answer[:60]}")
                # Whoever runs a peer would not give it threads that slow it down.
                theirs[1] = min(theirs, key=lambda result: result.seconds)
                times = [" / ".join(duration(result.seconds) for result in pair) for pair in (ours, theirs)]
                ratios = " / ".join(map(ratio, theirs, ours))
                memory = [self.megabytes(work, pair[1]) for pair in (ours, theirs)]
                yield [label, times[0], PEER_NAMES[peer], times[1], ratios, *memory]

    def arrays(self) -> Table:
        """Our times and ratios are pairs, as in `peers`. NumPy has one thread."""
        yield ["Work", "Our time", "Long double", "Its time over ours", "Our MB", "Its MB"]
        for file, works in ARRAYS.items():
            works = self.wanted([work if file in work else f"{work} {file}" for work in works])
            if not works:
                continue
            with self.row():
                path = arguments_of(file, self.folder)
                turns = self.peer_turns("long-double", path, (1,))
                rows = [self.on_array(work) for work in works]
                turns += self.peer_turns("long-double", path, (1,))
                theirs = min((turn[0] for turn in turns), key=lambda result: result.seconds)
                for work, (label, ours) in zip(works, rows):
                    for our in ours:
                        if not math.isclose(float(our.answer), float(theirs.answer), rel_tol=LONG_DOUBLE_AGREEMENT):
                            raise BenchmarkError(f"long double found an RMS of {theirs.answer}, {work} {our.answer}")
                    times = " / ".join(duration(our.seconds) for our in ours)
                    ratios = " / ".join(ratio(theirs, our) for our in ours)
                    memory = [self.megabytes(work, result) for result in (ours[1], theirs)]
                    yield [label, times, duration(theirs.seconds), ratios, *memory]

    def on_array(self, work: str) -> tuple[str, list[Result]]:
        """The label of `work`, and its results on one thread and on all, with the RMS error as the answer."""
        if work.startswith("check"):
            results = self.on_one_and_all(work)
            return f"`verify {work}`", [replace(it, answer=str(json.loads(it.answer)["rms_ulps"])) for it in results]
        results = [measure.package(arguments_of(work, self.folder), self.budget, count) for count in (1, measure.CORES)]
        return "`{}` of `{}`".format(*work.split()), results

    def python(self) -> Table:
        """On all threads."""
        yield ["Work", "Our time", "Beside", "Its time", "Its time over ours"]
        for work in self.wanted(list(PYTHON)):
            with self.row():
                label, plain = PYTHON[work]
                theirs = measure.package([plain], self.budget, 1)
                if work.startswith("run"):
                    (ours,) = self.command(work, [[]])
                    ours = replace(ours, answer=str(json.loads(ours.answer)["passed"]))
                else:
                    ours = measure.package([work], self.budget, measure.CORES)
                if ours.answer != theirs.answer:
                    raise BenchmarkError(f"{plain} found {theirs.answer[:60]}, and {work} {ours.answer[:60]}")
                yield [
                    label,
                    duration(ours.seconds),
                    PLAIN_PYTHON[plain],
                    duration(theirs.seconds),
                    ratio(theirs, ours),
                ]

    def commands(self) -> Table:
        yield ["Command", "One thread", "All threads", "MB"]
        for work in self.wanted(COMMANDS):
            with self.row():
                one, every = self.on_one_and_all(work)
                yield [f"`verify {work}`", duration(one.seconds), duration(every.seconds), self.megabytes(work, every)]

    def growth(self) -> Table:
        """One thread, as the cost model assumes. Memory is counted above that of an idle process."""
        yield ["Library call", "Time", "Growth", "Estimated time", "MB", "Estimated MB"]
        idle = measure.library("exact 3 300 0 0", 0, threads=1)[0].megabytes
        for pair in GROWTH:
            if not self.wanted(list(pair)):
                continue
            with self.row():
                measured = [measure.library(work, self.budget, threads=1) for work in pair]
                growths = ["", ratio(measured[1][0], measured[0][0])]
                for work, growth, (result, estimate) in zip(pair, growths, measured):
                    memory = [f"{max(result.megabytes - idle, 0):.1f}", f"{estimate.megabytes:.1f}"]
                    yield [work, duration(result.seconds), growth, duration(estimate.seconds), *memory]

    def against(self) -> Table:
        """The commands of the other tables, on all threads, and those that are timed only here."""
        yield ["Command", "Ours", "The other build", "Its time over ours", "Our MB", "Its MB", "Slower"]
        for work in self.wanted(REGRESSIONS):
            with self.row():
                self.command(work, [[]])
        for work, timed in self.timed.items():
            label, ours, theirs = f"`verify {work}`", timed.ours[-1], timed.other
            if isinstance(theirs, str):
                yield [label, duration(ours.seconds), theirs, "", self.megabytes(work, ours), "", ""]
            else:
                times = [duration(ours.seconds), duration(theirs.seconds), ratio(theirs, ours)]
                slower = "yes" if ours.seconds > SLOWER * theirs.seconds else ""
                yield [label, *times, self.megabytes(work, ours), self.megabytes(work, theirs), slower]


def show(title: str, table: Table) -> None:
    header = next(table)
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in table:
        print(f"| {' | '.join(row)} |", flush=True)


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    rust, c = (measure.execute([compiler, "--version"])[1].splitlines()[0] for compiler in ("rustc", "cc"))
    return f"Measured on {measure.CORES} cores of {model[1] if model else platform.machine()}, with {rust} and {c}."


def main() -> None:
    parser = argparse.ArgumentParser(prog="run", description="Prints the tables of docs/internals/benchmarks.md.")
    parser.add_argument("--against", type=Path, metavar="BINARY", help="also time another build of verify")
    parser.add_argument("--seconds", type=float, default=0.5, help="repeat short work for about this long")
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="time only rows with one of these")
    options = parser.parse_args()
    if options.against and not options.against.is_file():
        parser.error(f"there is no file {options.against}; give the path of a verify binary")
    other = options.against.resolve() if options.against else None

    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        tables = Tables(other, options.seconds, options.only, Path(folder))
        show("Beside the peers", tables.peers())
        show("Arrays", tables.arrays())
        show("Whole commands", tables.commands())
        show("Python", tables.python())
        show("Growth, and the cost model", tables.growth())
        if other:
            show("Against the other build", tables.against())
    if tables.failures:
        sys.exit("\n".join(tables.failures))


if __name__ == "__main__":
    main()
