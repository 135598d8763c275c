"""The command, which is installed as `verify` and as `knight-verify`."""

import glob
import signal
import sys

from . import _native


def _expanded(word: str) -> list[str]:
    """The files that match a word with `*` or `?` in it, or else the word itself. A bracket is plain text."""
    matches = glob.glob(word.replace("[", "[[]")) if "*" in word or "?" in word else []
    return sorted(matches) or [word]


def main() -> int:
    """Runs the command, and returns its exit code."""
    # Python's handler would only note Ctrl-C, and let the command run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    words = sys.argv[1:]
    # The shells of Windows leave patterns to the program.
    if sys.platform == "win32":
        words = [match for word in words for match in _expanded(word)]
    with _native.DefaultMode():
        return _native.command(["verify", *words])


if __name__ == "__main__":
    sys.exit(main())
