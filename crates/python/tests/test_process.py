"""The command's exit codes and clean-up, and how long work shares the process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import knight_verify as kv
import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals, fork or a shell")


def python(code):
    prelude = "import os, signal, sys, threading, knight_verify as kv\n"
    done = subprocess.run(
        [sys.executable, "-c", prelude + code], capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(("words", "code"), [("8 30 6 4", 0), ("8 30 6 4 0.5", 1), ("8 30 9 9", 2), ("--nope", 2)])
def test_the_command_has_its_exit_codes(verify, words, code):
    for command in [verify], [sys.executable, "-m", "knight_verify"]:
        assert subprocess.run([*command, *words.split()], capture_output=True, check=False).returncode == code


def test_the_command_has_the_version_of_the_package(verify):
    assert subprocess.check_output([verify, "--version"], text=True).split() == ["verify", kv.__version__]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_command_and_its_child_and_removes_its_files(verify, name):
    Path("tmp").mkdir()
    os.mkfifo("pipe")
    hang = f"pipe = open({os.path.abspath('pipe')!r}, 'w'); __import__('time').sleep(600)"
    Path("hang.py").write_text(f"def knightProbability(n, k, row, col):\n    {hang}\n")
    command = subprocess.Popen(
        [verify, "run", "--solution", "hang.py", "--timeout", "600"],
        env={**os.environ, "TMPDIR": os.path.abspath("tmp")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.Signals[name], signal.SIG_DFL),  # noqa: PLW1509
    )
    with open("pipe") as pipe:
        assert os.listdir("tmp")
        command.send_signal(signal.Signals[name])
        assert (command.communicate(timeout=300)[1], command.returncode) == (b"", -signal.Signals[name])
        # The pipe ends when the child does.
        assert (pipe.read(), os.listdir("tmp")) == ("", [])


@posix_only
def test_ctrl_c_ends_a_command_that_has_no_child(verify):
    os.mkfifo("pipe")
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    command = subprocess.Popen([verify, "check", "pipe"], preexec_fn=default)  # noqa: PLW1509
    with open("pipe", "w"):
        command.send_signal(signal.SIGINT)
        assert command.wait(timeout=300) == -signal.SIGINT


@posix_only
def test_a_child_of_the_command_ignores_no_signal_that_python_does(verify):
    for name in "PIPE", "XFSZ":
        words = ["run", "--case", "1,0,0,0", "--", "sh", "-c", f"ulimit -c 0; kill -{name} $$; echo 1"]
        assert subprocess.run([verify, *words], capture_output=True, check=False).returncode == 1


@posix_only
def test_ctrl_c_interrupts_judging_and_saves_no_baseline():
    # The second thread gets the GIL only when the judging, which takes minutes, has released it.
    code = """
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.setswitchinterval(1000)
asked = threading.Event()
threading.Thread(target=lambda: asked.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
try:
    kv.judge(lambda *case: asked.set() or 0.5, boards=1000, moves=3000, sample=1, rel=0.1, save_baseline="b")
except KeyboardInterrupt:
    print(kv.exact(3, 2, 0, 0), os.listdir())
"""
    assert python(code) == "1/16 []"


@posix_only
def test_a_forked_child_can_work():
    code = """
before = kv.exact(40, 200, 3, 3)
if os.fork() == 0:
    os._exit(kv.exact(40, 200, 3, 3) != before)
print(os.wait()[1])
"""
    assert python(code) == "0"


@pytest.mark.parametrize(
    "call",
    [
        "kv.judge(busy)",
        "kv.judge(busy, grid=True)",
        "kv.compare({'a': busy})",
        "kv.judge(lambda *_: type('Lazy', (), {'shape': (), 'tolist': busy})())",
        "started.set() or [kv.digits(8, 10**18, 0, 0, 20) for _ in iter(int, 1)]",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call(call):
    # The slow finaliser makes the daemon thread ask for the GIL while Python shuts down.
    code = f"""
import time
started = threading.Event()
def busy(*_):
    started.set()
    while True:
        time.sleep(0.001)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
sys.slow = Slow()
threading.Thread(target=lambda: {call}, daemon=True).start()
print(started.wait())
"""
    assert python(code) == "True"
