"""The `verify` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command, and returns its exit code."""
    # Python's handler would only note Ctrl-C, and let the command run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    with _native.DefaultMode():
        return _native.command(["verify", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
