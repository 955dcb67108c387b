"""Finds the slowest questions: each kind, in each game, small and wide, through each interface.

Each is a whole process, once compiled, and its time is of CPU. They run one to a core.
"""

import os
import shlex
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from measure import REPOSITORY, attempt, report
from pokertables.rules.games import GAMES

# A question is stopped at this many seconds.
_LONGEST, _GOAL = 30, 5
_FLOP, _SECOND_FLOP, _DEAD = "Ks7h6d", "Qc9c8h", "9s8d"
_OURS, _THEIRS = "AsAhQdJdTc2s", "KdKcJhTh9h3c"


class Question(NamedTuple):
    # Arguments for the terminal, and an expression in Python. Either may be empty.
    command: str
    call: str = ""


class Timed(NamedTuple):
    seconds: float
    interface: str
    text: str
    # The error, if there was one.
    refusal: str


def _equity(game: str, players: list[str], by: str = "", **options: object) -> Question:
    flags = "".join(f" --{name.rstrip('2')} {value}" for name, value in options.items())
    command = f"equity {' '.join(players)} -g {game}{flags}" + f" --by-{by}" * bool(by)
    function = f"equity_by_{by}" if by else "equity"
    keywords = "".join(f", {name}={value!r}" for name, value in options.items())
    return Question(command, f"{function}({players}, game={game!r}{keywords})")


def _about_a_game(game: str) -> Iterator[Question]:
    size = 2 * GAMES[game].hole_cards
    ours, wide = _OURS[:size], ["20%", "20%"]
    for players in [ours, _THEIRS[:size]], [ours, "20%"], wide, [*wide, "20%"]:
        yield _equity(game, players)
        yield _equity(game, players, board=_FLOP)
        yield _equity(game, players, board=_FLOP, board2=_SECOND_FLOP)
    for players in [ours, "20%"], wide:
        for by in "category", "feature", "flop":
            yield _equity(game, players, by)
        for by in "card", "category", "feature":
            yield _equity(game, players, by, board=_FLOP)
    for players in wide, [*wide, "20%"], ["20%", *["random"] * 5]:
        yield _equity(game, players, "hand")
    yield _equity(game, [ours, "random"], "flop")
    yield _equity(game, wide, "hand", board=_FLOP)
    yield _equity(game, wide, "combo", board=_FLOP)
    yield _equity(game, wide, board=_FLOP, runs=2, having="top_pair")
    yield _equity(game, ["20%", "random"], "hand", dead=_DEAD)
    for command, call in [
        ("top --against AA", "top(against='AA', "),
        ("top --opponents 5", "top(opponents=5, "),
        (f"hits random --board {_FLOP}", f"hits('random', {_FLOP!r}, "),
        ("chance-held 20% --opponents 5", "chance_held('20%', 5, "),
        (f"combos 20% --dead {_DEAD}", f"combos('20%', {_DEAD!r}, "),
        ("hand 20%", "range_profile('20%', "),
        ("range 20%", "parse_range('20%', "),
        (f"simulate {ours} --opponents 5", f"simulate({ours!r}, 5, "),
    ]:
        yield Question(f"{command} -g {game}", f"{call}game={game!r})")


def _about_tournaments() -> Iterator[Question]:
    prizes = [30, 20, 14, 10, 8, 6]
    for stacks in [10] * 3, [10] * 6, [10] * 9, [3] * 6, [3] * 9:
        seats = " ".join(map(str, stacks))
        yield Question(f"push-fold {seats} --ante 0.1", f"push_fold({stacks}, ante=0.1)")
    stacks, payouts = [12, 5, 25, 8, 17, 3, 21, 9, 14], ",".join(map(str, prizes))
    yield Question(
        f"push-fold {' '.join(map(str, stacks))} --payouts {payouts} --bounties 5",
        f"push_fold({stacks}, payouts={prizes}, bounties=5)",
    )
    yield Question("", "icm(range(1, 10_001), range(1500, 0, -1))")
    yield Question(
        "", "bubble_factors(range(1, 11), range(150, 0, -1), other_stacks=range(1, 991))"
    )


def _in_sql() -> Iterator[Question]:
    for path in sorted(REPOSITORY.glob("queries/*.sql")):
        yield Question(f"query {path.stem}")
    for rows in [
        "holdem_range('100%')",
        "omaha_range('100%')",
        "range_equity('100%', '100%')",
        "range_equity_by_hand('100%', '20%')",
        f"range_on_flop('100%', '{_FLOP}')",
        "range_by_flop('100%')",
        "range_by_flop('20%,KsQh,8d7c')",
        "three_way('AA', 'KK', 'QQ')",
        "omaha_opponents('(JT)(98)')",
        "omaha_range_equity('20%', '20%')",
        "omaha_range_equity_by_hand('100%', '100%')",
        "omaha5_combos WHERE omaha5_hand(combo) = '(AK)(AK)Q'",
        f"holdem_turn_equity_named WHERE turn = distinct_turn('{_FLOP}2c')",
        f"holdem_river_equity_named WHERE river = distinct_river('{_FLOP}2c3c')",
        f"omaha_flop_equity_named WHERE flop = distinct_flop('{_FLOP}')",
        f"omaha_flop_equity_named WHERE combo = '{_OURS[:8]}'",
    ]:
        yield Question("", f"connect().sql({f'FROM {rows}'!r}).fetchall()")


def _time(interface: str, text: str) -> Timed:
    arguments = ["-m", "pokertables", *shlex.split(text)]
    if interface != "terminal":
        arguments = ["-c", f"import pokertables; pokertables.{text}"]
    cost, status, messages = attempt(*arguments, cpu_seconds=_LONGEST)
    if "Compiling" in messages:
        cost, status, messages = attempt(*arguments, cpu_seconds=_LONGEST)
    refusal = messages.strip().rpartition("\n")[2] if status > 0 else ""
    return Timed(cost.cpu, interface, text, refusal)


def survey() -> None:
    """Every kind of question, and those that miss the goal. It needs Linux, and a quarter hour"""
    questions = [each for game in GAMES for each in _about_a_game(game)]
    questions += [*_about_tournaments(), *_in_sql()]
    asked = [("terminal", each.command) for each in questions if each.command]
    asked += [("Python", each.call) for each in questions if each.call]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        timed = sorted(pool.map(_time, *zip(*asked, strict=True)), reverse=True)
    refused = sum(bool(each.refusal) for each in timed)
    quick = sum(not each.refusal and each.seconds <= _GOAL for each in timed)
    report(f"of {len(timed)} questions", f"{quick} answered in {_GOAL} s, {refused} refused")
    report("stopped after", f"{_LONGEST} s")
    for seconds, interface, text, refusal in timed:
        if seconds > _GOAL or refusal:
            print(f"  {seconds:5.1f} s  {interface:9}{text}  {refusal[:60]}")


BENCHMARKS = (survey,)
