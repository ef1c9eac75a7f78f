"""The `arena2048` command."""

import signal
import sys

from arena2048 import _native


def main() -> int:
    # The commands handle Ctrl-C themselves. Python's handler would never get to run.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["arena2048", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
