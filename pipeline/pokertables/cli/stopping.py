"""How a command ends early: at Ctrl-C, or once its reader, such as `head`, has seen enough."""

import os
import signal
import socket
import threading
import time
from typing import NoReturn

from pokertables.store.scratch import remove_scratch_folders

# Seconds for the command to wind up after Ctrl-C. A library or a kernel may keep it from hearing.
_PATIENCE = 0.5
# Taken for good by the first thread to end the process.
_ending = threading.Lock()


class Stopping:
    """Make it once, on the main thread."""

    def __init__(self) -> None:
        self._is_interrupted = self._has_lost_reader = False
        # The number of each signal is written to this at once, whatever the main thread is doing.
        self._heard, self._told = socket.socketpair()
        self._told.setblocking(False)
        signal.set_wakeup_fd(self._told.fileno())
        signal.signal(signal.SIGINT, self._interrupt)
        if hasattr(signal, "SIGPIPE"):
            signal.signal(signal.SIGPIPE, self._lose_reader)
        threading.Thread(target=self._watch, daemon=True).start()

    def end_if_told(self) -> None:
        """Libraries wrap both events in errors of their own, so ask this before reporting one."""
        if self._is_interrupted:
            _stop()
        if self._has_lost_reader:
            remove_scratch_folders()
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.raise_signal(signal.SIGPIPE)

    def _interrupt(self, *_: object) -> None:
        if not self._is_interrupted:
            self._is_interrupted = True
            raise KeyboardInterrupt

    def _lose_reader(self, *_: object) -> None:
        self._has_lost_reader = True

    def _watch(self) -> None:
        while signal.SIGINT not in self._heard.recv(64):
            pass
        time.sleep(_PATIENCE)
        _stop()


def _stop() -> NoReturn:
    _ending.acquire()
    remove_scratch_folders()
    # On a terminal, the line may hold a progress bar.
    os.write(2, b"\r\x1b[K" * os.isatty(2) + b"Stopped.\n")
    # A normal exit would wait for threads that are still compiling or counting.
    os._exit(128 + signal.SIGINT)
