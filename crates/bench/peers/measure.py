"""Runs one program in a process of its own, for its time, its answer and its peak memory."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

PEERS = Path(os.environ["BENCH_PEERS"])
OURS = Path(os.environ["BENCH_OURS"])
CORES = len(os.sched_getaffinity(0))
MOST_RUNS = 50
# Work that takes less than twice the time allowed for repeats runs at least this often.
FEWEST_RUNS = 3
# The other build gets this long for one run of a command.
PATIENCE_SECONDS = 30
# The exit codes of `verify` for wrong results and for work that it refuses, and that of `timeout`.
FAILED, REFUSED, TIMED_OUT = 1, 2, 124
# The commands that print no report.
PLAIN_TEXT = ("solve", "map")
# The fields of a JSON report that say what was found, and that mean the same in every release that has them.
ANSWER_FIELDS = ("verdict", "cases", "passed", "max_rel", "correctly_rounded", "rms_ulps")


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: float
    answer: str


@dataclass(frozen=True)
class Estimate:
    """What the cost model expects of one core."""

    seconds: float
    megabytes: float


class BenchmarkError(Exception):
    """A row has no figures. The other rows go on."""


class RunError(BenchmarkError):
    def __init__(self, argv: list[str], code: int, message: str) -> None:
        super().__init__(f"{' '.join(argv)} ended with exit code {code}:\n{message}")
        self.code = code


def is_failing(path: str) -> bool:
    """Whether `path` names a table that is wrong on purpose."""
    return Path(path).name.startswith("failing-")


def execute(argv: list[str], env: dict[str, str] | None = None) -> tuple[float, str, str]:
    """The seconds that a command takes, its output and its error output."""
    environment = os.environ | (env or {})
    began = time.perf_counter()
    done = subprocess.run(argv, env=environment, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode != (FAILED if "check" in argv and any(map(is_failing, argv)) else 0):
        raise RunError(argv, done.returncode, done.stderr)
    return seconds, done.stdout, done.stderr


def with_memory(argv: list[str], env: dict[str, str] | None = None) -> Result:
    """One run under GNU time. A direct child would report Python's own memory as its peak."""
    seconds, output, errors = execute(["/usr/bin/time", "-f", "%M", *argv], env)
    return Result(seconds, int(errors.split()[-1]) * 1024 / 1e6, output)


def self_timed(argv: list[str], budget: float, threads: int) -> tuple[Result, list[str]]:
    """A program that repeats its work and prints its best time and its answer; and its other lines."""
    env = dict.fromkeys(("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "BENCH_THREADS"), str(threads))
    # Memory comes from a single run, because repeated ones fragment the heap.
    once = with_memory(argv, env | {"BENCH_SECONDS": "0"})
    outputs = [once.answer]
    if once.seconds < budget:
        outputs.append(execute(argv, env | {"BENCH_SECONDS": str(budget / 2)})[1])
    first, *others = once.answer.splitlines()
    seconds = min(float(output.split()[0]) for output in outputs)
    return Result(seconds, once.megabytes, first.split(maxsplit=1)[1]), others


def library(work: str, budget: float, threads: int) -> tuple[Result, Estimate]:
    """One of our library calls, as in `f64 25 100 12 12`."""
    result, (cost,) = self_timed([str(OURS / "time-library"), *work.split()], budget, threads)
    seconds, size = map(float, cost.split())
    return result, Estimate(seconds, size / 1e6)


def peer(name: str, arguments: list[str], budget: float, threads: int) -> Result:
    in_python = [sys.executable, "-B", str(Path(__file__).with_name("libraries.py")), name]
    in_c = PEERS / (name if threads == 1 else f"{name}-threads")
    argv = [str(in_c)] if in_c.exists() else in_python
    return self_timed([*argv, *arguments], budget, threads)[0]


def package(arguments: list[str], budget: float, threads: int) -> Result:
    """Some work of `package.py`."""
    argv = [sys.executable, "-B", str(Path(__file__).with_name("package.py")), *arguments]
    return self_timed(argv, budget, threads)[0]


def answer_of(name: str, output: str) -> str:
    """What the command `name` found, without the parts of a report that a release may add to."""
    if name in PLAIN_TEXT:
        return " ".join(output.split())
    report = json.loads(output)
    if "results" in report:
        return repr([report["verdict"], report["reference"]["decimal"], report["results"][0]["value"]])
    # A release may choose another sample of cases to run.
    is_sample = report.get("sampled_from") is not None
    return json.dumps({field: report.get(field) for field in (("verdict",) if is_sample else ANSWER_FIELDS)})


def is_same_answer(ours: str, theirs: str) -> bool:
    """An older build may lack a field of a report."""
    if ours.startswith("{"):
        return all(value in (None, json.loads(ours)[field]) for field, value in json.loads(theirs).items())
    return ours == theirs


@dataclass(frozen=True)
class Command:
    """The whole process: ours with each list of options, and the other build or why it was skipped."""

    ours: list[Result]
    other: Result | str


def command(arguments: list[str], ours: list[list[str]], other: Path | None, budget: float) -> Command:
    name = arguments[0]
    if name not in PLAIN_TEXT:
        arguments = [*arguments, "--format", "json"]
    programs = [[str(OURS / "verify"), *arguments, *options] for options in ours]
    results = [with_memory(argv) for argv in programs]
    skipped = "not run"
    if other:
        try:
            results.append(with_memory(["timeout", str(PATIENCE_SECONDS), str(other), *arguments]))
            programs.append([str(other), *arguments])
        except RunError as error:
            if error.code not in (REFUSED, TIMED_OUT):
                raise
            skipped = "refused" if error.code == REFUSED else f"over {PATIENCE_SECONDS} s"

    results = [replace(result, answer=answer_of(name, result.answer)) for result in results]
    for argv, result in zip(programs, results):
        if not is_same_answer(results[0].answer, result.answer):
            raise BenchmarkError(f"{' '.join(argv)} found {result.answer[:200]}, not {results[0].answer[:200]}")

    # The programs take turns, so that a slow spell of the machine meets them all.
    times = [[result.seconds] for result in results]
    for _ in range(MOST_RUNS):
        for argv, taken in zip(programs, times):
            if sum(taken) < budget or (len(taken) < FEWEST_RUNS and min(taken) < 2 * budget):
                taken.append(execute(argv)[0])
    best = [replace(result, seconds=min(taken)) for result, taken in zip(results, times)]
    return Command(best[: len(ours)], best[-1] if len(best) > len(ours) else skipped)
