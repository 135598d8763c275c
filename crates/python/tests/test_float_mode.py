"""No result depends on the floating-point mode of the process, which is left as it was."""

import ctypes
import platform
import struct
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import knight_verify as kv
import numpy as np
import pytest
from solutions import board

pytestmark = pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"), reason="it sets MXCSR through glibc"
)
MODES = {"flush": 0x8040, "down": 0x2000, "up": 0x4000, "to zero": 0x6000}
MXCSR_OFFSET = 28


def mode(new=None):
    """The bits of MXCSR that `MODES` use, after they are set to `new`."""
    libm, state = ctypes.CDLL("libm.so.6"), ctypes.create_string_buffer(32)
    libm.fegetenv(state)
    if new is not None:
        struct.pack_into("I", state, MXCSR_OFFSET, 0x1F80 | new)
        libm.fesetenv(state)
    return struct.unpack_from("I", state, MXCSR_OFFSET)[0] & 0xE040


@contextmanager
def in_mode(bits):
    mode(bits)
    try:
        yield
        assert mode() == bits
    finally:
        mode(0)


# From k = 512 on, the chances on 3x3 are subnormal. In float32 they are from k = 64 on.
TINY = np.array([board(3, 3, k) for k in range(545)])
SINGLE = TINY[:80].astype(np.float32)
WRONG = TINY[:5].copy()
WRONG[1:, 1, 1] = 1e-310
ROUNDED = [board(8, 8, k) for k in range(41)]


def results():
    tiny = {"boards": 3, "moves": "60-79", "all": True, "float": "f32"}
    reports = [
        kv.judge_array(TINY),
        kv.judge_array(SINGLE),
        kv.judge(lambda n, k, row, col: SINGLE[k, row, col], **tiny),
        kv.judge(lambda n, k: SINGLE[k], grid=True, **tiny),
        kv.judge(lambda n, k, row, col: ROUNDED[k][row][col], boards=8, moves="0-40", rel=1.1e-15),
        kv.judge_array(WRONG, abs=2e-310),
        kv.judge_array(WRONG),
    ]
    assert [report.passed for report in reports] == [True] * 6 + [False]
    compared = kv.compare({"a": lambda n, k: ROUNDED[k]}, grid=True, boards=8, moves="30-40")
    figures = [(str(it), it.to_dict(), it.to_svg(), it.rms_ulps, it.worst) for it in [*reports, compared.reports["a"]]]
    return figures, kv.probability(3, 520, 0, 0), kv.probability(8, 30, 6, 4), kv.digits(8, 999, 0, 0, 30)


@pytest.mark.parametrize("name", MODES)
def test_every_mode_gives_the_results_of_the_default(name):
    with in_mode(MODES[name]):
        found = results()
    assert found == results()


def test_the_function_has_the_users_mode_and_may_change_it():
    seen = []
    with in_mode(MODES["up"]):
        mode(MODES["flush"])
        kv.judge(lambda *_: seen.append(mode()) or mode(MODES["up"]) and 1, boards=2, moves=0)
        with pytest.raises(ValueError):
            kv.exact(8, 1, 9, 9)
    assert (seen[0], set(seen[1:])) == (MODES["flush"], {MODES["up"]})


def test_our_threads_and_the_command_do_not_inherit_the_mode():
    np.save("tiny.npy", TINY)
    code = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
from test_float_mode import *
from knight_verify.__main__ import main
mode(MODES["flush"])
results()
sys.exit(main())
"""
    done = subprocess.run([sys.executable, "-c", code, "check", "tiny.npy"], capture_output=True, check=False)
    assert done.returncode == 0, done
