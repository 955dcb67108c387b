"""How a command ends early: at a signal, or once its reader, such as `head`, has seen enough.

It clears up and then dies by that signal, so that a shell's loop stops too.
"""

import os
import signal
import socket
import threading
import time
from contextlib import suppress

from pokertables.store.scratch import remove_all_scratch

# Windows lacks some of these.
_STOPS = {each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")}
_LOST_READER = {each for each in signal.Signals if each.name == "SIGPIPE"}
# For the command to wind up. A library or a kernel may keep it from hearing.
_SECONDS_ALLOWED = 0.5
# Taken for good by the first thread to end the process.
_ending = threading.Lock()


class Stopping:
    """Make it once, on the main thread."""

    def __init__(self) -> None:
        self._signal = 0
        # The number of each signal is written to this at once, whatever the main thread is doing.
        self._heard, self._told = socket.socketpair()
        self._told.setblocking(False)
        signal.set_wakeup_fd(self._told.fileno())
        # A job that was started with a signal ignored, as by nohup, is meant to outlive it.
        heeded = {each for each in _STOPS if signal.getsignal(each) is not signal.SIG_IGN}
        for each in heeded | _LOST_READER:
            signal.signal(each, self._hear)
        threading.Thread(target=self._watch, daemon=True).start()

    def end_if_told(self) -> None:
        """Libraries wrap these events in errors of their own, so ask this before reporting one."""
        if self._signal:
            _die_by(self._signal)

    def _hear(self, number: int, _frame: object) -> None:
        if not self._signal:
            self._signal = number
            if number in _STOPS:
                raise KeyboardInterrupt

    def _watch(self) -> None:
        while (number := self._heard.recv(1)[0]) not in _STOPS:
            pass
        time.sleep(_SECONDS_ALLOWED)
        _die_by(number)


def _die_by(number: int) -> None:
    import ctypes

    _ending.acquire()
    remove_all_scratch()
    if number in _STOPS:
        # On a terminal, the line may hold a progress bar. After SIGHUP there is no terminal.
        with suppress(OSError):
            os.write(2, b"\r\x1b[K" * os.isatty(2) + b"Stopped.\n")
    # This restores the default action, which `signal.signal` does only on the main thread.
    ctypes.pythonapi.PyOS_setsig(number, None)
    signal.raise_signal(number)
    # A container's first process is spared such signals.
    os._exit(128 + number)
