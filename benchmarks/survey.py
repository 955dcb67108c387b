"""Finds the slowest questions, through each interface.

Each is a whole process, once compiled, and its time is of CPU. They run one to a core.
"""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten
from typing import NamedTuple

import pokertables
from measure import REPOSITORY, attempt, report
from survey_questions import Question, questions

# A question is stopped at this many seconds.
_LONGEST, _GOAL = 30, 5
# How a refusal starts, at the terminal and in Python. Any other message is of a fault.
_REFUSALS = ("Error: ", "pokertables.")


class Timed(NamedTuple):
    seconds: float
    interface: str
    text: str
    # The error, if there was one.
    refusal: str


def _time(interface: str, text: str) -> Timed:
    arguments = ["-m", "pokertables", *shlex.split(text)]
    if interface != "terminal":
        arguments = ["-c", f"import numpy, polars, pokertables; pokertables.{text}"]
    cost, status, messages = attempt(*arguments, cpu_seconds=_LONGEST)
    if "Compiling" in messages:
        cost, status, messages = attempt(*arguments, cpu_seconds=_LONGEST)
    refusal = messages.strip().rpartition("\n")[2] if status > 0 else ""
    return Timed(cost.cpu, interface, text, refusal)


def _left_out(asked: list[Question]) -> Iterator[str]:
    """The public functions, and the commands and flags of `docs/flags.md`, that are in none."""
    called = {re.match(r"\w*", each.call)[0] for each in asked}
    functions = (name for name in pokertables.__all__ if name[0].islower())
    yield from (f"{name}()" for name in functions if name not in called)
    page = (REPOSITORY / "docs/flags.md").read_text("utf-8")
    for section in f"\n{page}".split("\n## pokertables"):
        command = section.partition("\n")[0].strip()
        uses = [each.command.split() for each in asked if each.command.startswith(command)]
        flags = re.findall(r"^\| `(--[\w-]+)", section, re.MULTILINE)
        yield from [command] * (not uses)
        yield from (f"{command} {flag}" for flag in flags if not any(flag in use for use in uses))


def survey() -> None:
    """Each function and flag, and those that miss the goal. It needs Linux, and 20 minutes"""
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        asked = list(questions(Path(folder)))
        texts = [("terminal", each.command) for each in asked if each.command]
        texts += [("Python", each.call) for each in asked if each.call]
        timed = sorted(pool.map(_time, *zip(*texts, strict=True)), reverse=True)
    refused = sum(bool(each.refusal) for each in timed)
    quick = sum(not each.refusal and each.seconds <= _GOAL for each in timed)
    report(f"of {len(timed):,} questions", f"{quick:,} answered in {_GOAL} s, {refused} refused")
    report("stopped after", f"{_LONGEST} s")
    report("not asked", ", ".join(_left_out(asked)))
    for seconds, interface, text, refusal in timed:
        if seconds > _GOAL or refusal:
            print(f"  {seconds:5.1f} s  {interface:9}{shorten(text, 150)}  {refusal[:60]}")
    if faults := [
        each for each in timed if each.refusal and not each.refusal.startswith(_REFUSALS)
    ]:
        sys.exit(f"These failed, and were not refused: {faults}")


BENCHMARKS = (survey,)
