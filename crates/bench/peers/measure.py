"""Runs one contender in a process of its own, for its time, its answer and its peak memory."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

BUILT = Path("target/peers")
RELEASE = Path("target/release")
# A shared machine has slow spells that last for seconds, so short work is started several times.
STARTS = 3
SHORT_SECONDS = 3.0


@dataclass(frozen=True)
class Result:
    seconds: float
    answer: str
    megabytes: float
    # What the cost model expects of one core: seconds and megabytes.
    estimate: tuple[float, float] | None = None


def execute(argv: list[str], env: dict[str, str]) -> tuple[list[str], float]:
    """The lines that a command prints, and its peak resident memory in MB."""
    command = ["/usr/bin/time", "-f", "%M", *argv]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(argv)} failed:\n{done.stderr}")
    return done.stdout.splitlines(), int(done.stderr.split()[-1]) * 1024 / 1e6


def self_timed(argv: list[str], env: dict[str, str]) -> Result:
    results: list[Result] = []
    while len(results) < STARTS and all(result.seconds < SHORT_SECONDS for result in results):
        lines, megabytes = execute(argv, env)
        seconds, answer = lines[0].split(maxsplit=1)
        costs = [(float(line.split()[0]), float(line.split()[1]) / 1e6) for line in lines[1:]]
        results.append(Result(float(seconds), answer, megabytes, next(iter(costs), None)))
    return min(results, key=lambda result: result.seconds)


def ours(task: str, case: str, threads: int = 0, simd: str = "") -> Result:
    env = {"RAYON_NUM_THREADS": str(threads), "VERIFY_SIMD": simd}
    argv = [str(RELEASE / "contender"), task, *case.split()]
    result = self_timed(argv, env)
    # Repeated runs fragment the heap, and a user makes only one.
    return result if result.seconds > 1 else replace(result, megabytes=execute(argv, env | {"ONCE": "1"})[1])


def peer(name: str, arguments: str) -> Result:
    library = [sys.executable, "-B", str(Path(__file__).with_name("libraries.py")), name]
    argv = [str(BUILT / name)] if (BUILT / name).exists() else library
    return self_timed([*argv, *arguments.split()], {})


def verify(arguments: str) -> Result:
    """The whole command, the start of its process included."""
    results: list[Result] = []
    while len(results) < 30 and sum(result.seconds for result in results) < SHORT_SECONDS:
        start = time.perf_counter()
        lines, megabytes = execute([str(RELEASE / "verify"), *arguments.split()], {})
        results.append(Result(time.perf_counter() - start, lines[-1], megabytes))
    return min(results, key=lambda result: result.seconds)


def vector_back_ends() -> list[str]:
    """AVX-512 and AVX2, as far as this CPU has them, or else its baseline."""

    def exists(name: str) -> bool:
        argv, env = [str(RELEASE / "verify"), "1", "0", "0", "0"], os.environ | {"VERIFY_SIMD": name}
        return subprocess.run(argv, env=env, capture_output=True, check=False).returncode == 0

    return list(filter(exists, ["avx512", "avx2"])) or list(filter(exists, ["sse", "neon"]))
