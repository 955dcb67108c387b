"""Starts the command. It imports nothing slow before it is ready for Ctrl-C."""

import gc
import os
import signal


def _stop(*_: object) -> None:
    os.write(2, b"Stopped.\n")
    os._exit(128 + signal.SIGINT)


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    # Imports and compilation make millions of lasting objects, which are not worth scanning.
    gc.set_threshold(100_000)
    # NumPy's threads would otherwise spin for a tenth of a second, waiting for work.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    from pokertables.cli import app

    try:
        app.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
