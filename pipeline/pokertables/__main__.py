"""Starts the command. It imports nothing slow before it is ready for Ctrl-C."""

import os
import signal


def _stop(*_: object) -> None:
    os.write(2, b"Stopped.\n")
    os._exit(128 + signal.SIGINT)


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    from pokertables.cli import app

    app.main()


if __name__ == "__main__":
    main()
