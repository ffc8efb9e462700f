"""The `gridwise` command, also run as `python -m gridwise`."""

import signal
import sys

from gridwise import _native


def main() -> int:
    """Run the command line of this process, and return its exit code."""
    # Python's handler would wait for the command to return. The binary has none.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["gridwise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
