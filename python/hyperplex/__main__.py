"""The `hyperplex` command."""

import signal
import sys

from hyperplex import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's own handler would wait until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["hyperplex", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
