"""Progress: its time left, and how a log and a terminal get it."""

import os
import pty
import re
import subprocess
import sys

import pytest

from pokertables.cli.render.progress import Status
from running import environment

# With the delays cut short. It works in silence, then reports, warns, and prints its answer.
WORK = """
import logging, time
from pokertables.cli.render import progress
from pokertables.cli.render.output import show
from pokertables.reading.settings import workers_for

def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass

progress._ON_A_TERMINAL = progress._ELSEWHERE = 0.05, 0.05
progress._TICK = 0.02
import rich.progress
with progress.showing_progress():
    work(0.25)
    list(workers_for("Dealing [b]", 1).map(work, [0.05] * 10))
    logging.getLogger("pokertables").info("A [red]message\\x1b")
    show("The answer")
    work(0.1)
"""


def seconds_left(status):
    found = re.search(r"about (\d+) s left", str(status))
    return found and int(found[1])


@pytest.mark.parametrize("compiling", [0, 20])
def test_the_time_left_leaves_out_compilation(compiling):
    status = Status()
    status.hear("Dealing", 0, 100)
    assert str(status) == "Dealing: 0% done"
    for second in range(1, 50):
        status.hear("Dealing", second / 50, 100 + compiling + second)
        assert seconds_left(status) == (50 - second if second > 1 else None)


def test_new_work_gets_a_new_estimate_even_from_one_long_step():
    status = Status()
    for now, share in [(0, 0), (1, 0.5), (2, 1)]:
        status.hear("Reading", share, now)
    assert str(status) == "Working"
    status.hear("Counting", 0, 2)
    assert seconds_left(status) is None
    status.hear("Counting", 0.25, 12)
    assert str(status) == "Counting: 25% done, about 30 s left"


def test_a_log_gets_lines_from_the_start():
    result = subprocess.run([sys.executable, "-c", WORK], capture_output=True, text=True)
    assert result.stdout == "The answer\n" and "\x1b" not in result.stderr
    assert result.stderr.startswith("Working\n")
    assert re.search(r"(?m)^Dealing \[b\]: \d+% done, about \d+ s left$", result.stderr)


def test_a_terminal_gets_a_bar_that_makes_way():
    ours, theirs = pty.openpty()
    command, shown = [sys.executable, "-c", WORK], b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment(TERM="xterm")):
        while b"The answer" not in shown:
            shown += os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    text, erase = shown.decode(), "\x1b[2K"
    assert "━" in text and 0 < text.index("Working") < text.index("Dealing [b]: ")
    assert f"{erase}A [red]message\\x1b\r\n" in text
    assert text.endswith(f"{erase}The answer\r\n") or text.endswith(f"{erase}The answer")


def test_quick_work_and_waiting_show_nothing_and_load_no_display():
    code = """if True:
        import sys, time
        from pokertables.cli.render import progress
        progress._ELSEWHERE = 0.1, 0.1
        with progress.showing_progress():
            time.sleep(0.4)
        assert "rich" not in sys.modules"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
