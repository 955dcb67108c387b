"""Starts the command. It imports nothing slow before it is ready for Ctrl-C."""

import gc
import os
import sys

from pokertables.cli.stopping import Stopping


def main() -> None:
    # A stream that the caller has closed, as with `2>&-`, is None.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    stopping = Stopping()
    # Imports and compilation make millions of lasting objects, which are not worth scanning.
    gc.set_threshold(1_000_000)
    # NumPy's threads would otherwise spin for a tenth of a second, waiting for work.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Numba would take as long to import SciPy, where that is installed, and no kernel needs it.
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]
    try:
        from pokertables.cli import app

        sys.exit(app.run(sys.argv[1:], stopping.end_if_told))
    finally:
        stopping.end_if_told()
        gc.freeze()


if __name__ == "__main__":
    main()
