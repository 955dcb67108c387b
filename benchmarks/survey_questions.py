"""What the survey asks: each function and flag, in each game, small and wide."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

import pokertables
from measure import REPOSITORY
from pokertables.rules.cards import CARDS, SUITS
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES
from pokertables.store.folder import tables_folder

_FLOP, _SECOND_FLOP, _DEAD = "Ks7h6d", "Qc9c8h", "9s8d"
_OURS, _THEIRS = "AsAhQdJdTc2s", "KdKcJhTh9h3c"
_WIDE = ["20%", "20%"]
_DEALS, _SPOTS = 1_000_000, 1_000


class Question(NamedTuple):
    # Arguments for the terminal, and an expression in Python. Either may be empty.
    command: str
    call: str = ""


def questions(folder: Path) -> Iterator[Question]:
    """The files that they read and write are in `folder`."""
    for game in GAMES.values():
        (home := folder / game.name).mkdir()
        ours, theirs = (cards[: 2 * game.hole_cards] for cards in (_OURS, _THEIRS))
        yield from _about_equity(game.name, ours, theirs)
        yield from _about_hands(game.name, ours, theirs)
        yield from _with_files(game, home)
        yield from _about_charts(game.name, home) if game.hole_cards == 2 else ()
    yield from _about_tournaments(folder)
    yield from _in_no_game(folder)
    yield from _in_sql()


def _equity(game: str, players: list[str], by: str = "", **options: object) -> Question:
    command = f"equity {' '.join(players)} -g {game}" + f" --by-{by}" * bool(by)
    for name, value in options.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else value
        command += f" --{name.rstrip('2').replace('_', '-')} {text}"
    function = f"equity_by_{by}" if by else "equity"
    keywords = "".join(f", {name}={value!r}" for name, value in options.items())
    return Question(command, f"{function}({players}, game={game!r}{keywords})")


def _about_equity(game: str, ours: str, theirs: str) -> Iterator[Question]:
    for players in [ours, theirs], [ours, "20%"], _WIDE, [*_WIDE, "20%"]:
        yield _equity(game, players)
        yield _equity(game, players, board=_FLOP)
        yield _equity(game, players, board=_FLOP, board2=_SECOND_FLOP)
    for players in [ours, "20%"], _WIDE:
        for by in "category", "feature", "flop":
            yield _equity(game, players, by)
        for by in "card", "category", "feature":
            yield _equity(game, players, by, board=_FLOP)
    for players in _WIDE, [*_WIDE, "20%"], ["20%", *["random"] * 5]:
        yield _equity(game, players, "hand")
    for players in [ours, theirs, "20%"], [*_WIDE, "20%"]:
        yield _equity(game, players, put_in=[20, 60, 100], dead_money=3, rake=2)
    yield _equity(game, [ours, "random"], "flop")
    yield _equity(game, [ours, theirs], "flop", price=0.4)
    yield _equity(game, _WIDE, "hand", board=_FLOP)
    yield _equity(game, _WIDE, "combo", board=_FLOP)
    yield _equity(game, _WIDE, board=_FLOP, runs=2, having="top_pair")
    yield _equity(game, _WIDE, board=f"{_FLOP}Qc", threads=1)
    yield _equity(game, _WIDE, board=f"{_FLOP}Qc9c")
    yield _equity(game, _WIDE, trials=1_000_000, seed=1)
    yield _equity(game, ["AA,KK", "20%"], notation="ppt")
    yield _equity(game, ["20%", "random"], "hand", dead=_DEAD)
    yield Question(f"equity {ours} 20% --opponents 5 -g {game}")


def _about_hands(game: str, ours: str, theirs: str) -> Iterator[Question]:
    river, second = "Ks7h6d7c8s", "Qc9c8h6s7d"
    for command, call in [
        ("top --against AA", "top(against='AA', "),
        ("top --opponents 5", "top(opponents=5, "),
        ("top 20% --worst --limit 0", "top('20%', worst=True, limit=None, "),
        (f"hits random --board {_FLOP}", f"hits('random', {_FLOP!r}, "),
        ("chance-held 20% --opponents 5", "chance_held('20%', 5, "),
        ("chance-held 20% --trials 1000000", "chance_held('20%', trials=1_000_000, "),
        (f"combos 20% --dead {_DEAD}", f"combos('20%', {_DEAD!r}, "),
        ("combos 20% --list", ""),
        (f"hand {ours}", f"hand({ours!r}, "),
        ("hand 20%", "range_profile('20%', "),
        ("", "hands('20%', "),
        ("range 20%", "parse_range('20%', "),
        ("range 20% --list --format csv", ""),
        (
            f"simulate {ours} --opponents 5 --trials 1000000",
            f"simulate({ours!r}, 5, trials=1_000_000, ",
        ),
        (
            f"showdown {ours} {theirs} --board {river} --board {second}",
            f"showdown({[ours, theirs]}, {river!r}, board2={second!r}, ",
        ),
        ("", f"evaluate({ours!r}, {river!r}, "),
    ]:
        yield Question(command and f"{command} -g {game}", call and f"{call}game={game!r})")


def _with_files(game: Game, folder: Path) -> Iterator[Question]:
    """A million deals as arrays, a thousand as spots, and a wide range with a line for a combo."""
    name, held = game.name, game.hole_cards
    deck = np.arange(game.deck.lowest_rank * len(SUITS), len(CARDS), dtype=np.int8)
    deals = np.random.default_rng(0).permuted(np.tile(deck, (_DEALS, 1)), axis=1)
    holes, others, boards, _ = np.split(deals, [held, 2 * held, 2 * held + 5], axis=1)
    hole, flop, river = (
        _saved(folder / f"{each}.npy", cards)
        for each, cards in {"hole": holes, "flop": boards[:, :3], "river": boards}.items()
    )
    values = _saved(folder / "strengths.npy", pokertables.strengths(holes, boards, name))
    calls = [f"combo_ids({hole}", f"hand_ids({hole}", f"categories({values}"]
    calls += [f"strengths({hole}, {river}"]
    calls += [f"low_strengths({hole}, {river}"] * game.hi_lo
    calls += [f"state_ids({hole}, {flop}"] * (name in ("holdem", "omaha"))
    yield from (Question("", f"{call}, game={name!r})") for call in calls)

    spots, ranged = folder / "spots.csv", folder / "range.txt"
    columns = {"player1": holes, "Villain": others, "board": boards}
    pl.DataFrame(
        {heading: _spelled(cards[:_SPOTS]) for heading, cards in columns.items()}
        | {"street": np.resize(["preflop", "flop", "turn", "river"], _SPOTS)}
    ).with_columns(put_in1=50, put_in2=100).write_csv(spots)
    yield Question(
        f"equities {spots} --game {name} --column player2=Villain",
        f"equities(polars.read_csv('{spots}'), game={name!r}, columns={{'player2': 'Villain'}})",
    )
    ranged.write_text("\n".join(sorted(set(_spelled(np.sort(holes[:100_000]))))))
    yield Question(f"combos @{ranged} -g {name}", f"read_range('{ranged}', game={name!r})")
    for suffix in "csv", "json", "md", "parquet", "xlsx":
        yield Question(f"top -n 0 -g {name} --output {folder}/top.{suffix}")


def _saved(path: Path, array: np.ndarray) -> str:
    """An expression that reads it back."""
    np.save(path, array)
    return f"numpy.load('{path}')"


def _spelled(hands: np.ndarray) -> list[str]:
    return ["".join(CARDS[card] for card in hand) for hand in hands.tolist()]


def _about_charts(game: str, folder: Path) -> Iterator[Question]:
    for flags in [
        f"--output {folder}/chart.svg",
        f"20% --dead {_DEAD}",
        "--opponents 5",
        "--against 20%",
        "--against 20% --opponents 5",
        f"--against 20% --board {_FLOP}",
        f"--opponents 5 --board {_FLOP}",
    ]:
        yield Question(f"chart {flags} -g {game}")


def _about_tournaments(folder: Path) -> Iterator[Question]:
    def listed(amounts: object, between: str = ",") -> str:
        return between.join(map(str, amounts))

    for stacks in [10] * 3, [10] * 6, [10] * 9, [3] * 6, [3] * 9:
        yield Question(
            f"push-fold {listed(stacks, ' ')} --ante 0.1", f"push_fold({stacks}, ante=0.1)"
        )
    stacks, prizes = [12, 5, 25, 8, 17, 3, 21, 9, 14], [30, 20, 14, 10, 8, 6]
    table, paid, others = listed(stacks, " "), f"--payouts {listed(prizes)}", range(1, 92)
    for flags, keywords in [
        (f"{paid} --bounties 5", f"payouts={prizes}, bounties=5"),
        (f"{paid} --bounties 5 --progressive .5", f"payouts={prizes}, bounties=5, progressive=.5"),
        (
            f"{paid} --other-stacks {listed(others)} --other-tables",
            f"payouts={prizes}, other_stacks={others}, other_tables=True",
        ),
        (
            f"--blinds 1,2 --big-blind-ante 2 --output {folder}/charts.svg",
            "blinds=(1, 2), big_blind_ante=2",
        ),
        (
            "--fixed btn_push=30% --decision bb_call_co_btn",
            "fixed={'btn_push': '30%'}, decisions=['bb_call_co_btn']",
        ),
    ]:
        yield Question(f"push-fold {table} {flags}", f"push_fold({stacks}, {keywords})")
    field, places = range(1, 10_001), range(1500, 0, -1)
    yield Question(
        f"icm {listed(field, ' ')} --payouts {listed(places, '/')} --play-for 1",
        f"icm({field}, {places}, play_for=1)",
    )
    others, places = range(1, 991), range(150, 0, -1)
    yield Question(
        f"bubble-factors {table} --payouts {listed(places)} --other-stacks {listed(others)}",
        f"bubble_factors({stacks}, {places}, other_stacks={others})",
    )


def _in_no_game(folder: Path) -> Iterator[Question]:
    flops = _saved(folder / "flops.npy", np.load(folder / "holdem/flop.npy")[:1755])
    yield from map(Question._make, [
        ("calc combinations 1000 500", "combinations(1000, 500)"),
        ("calc permutations 1000 500", "permutations(1000, 500)"),
        ("calc factorial 1000", "factorial(1000)"),
        ("calc draw 47 9 2", "draw_odds(47, 9, 2)"),
        ("calc odds 3:1", "odds('3:1')"),
        ("calc repeat 1/221 100000", "at_least_once(1 / 221, 100_000)"),
        ("calc ev 0.25 300 100", "expected_value(0.25, 300, 100)"),
        ("range 20% --pio", "parse_range('20%').to_text()"),
        ("simulate seven_card", "simulate('seven_card')"),
        ("--version", "connect()"),
        ("tables", "list_tables()"),
        (f"tables omaha_hands --tables {tables_folder()}", ""),
        ("sql 'FROM omaha_hands'", "load('omaha_hands')"),
        ("", "scan('omaha6_multiway').max().collect()"),
        ("query --game omaha", "query('omaha_rankings')"),
        ("query omaha_rankings --sql", ""),
        ("build --all --force --effort 2 --seed 1 --dry-run", "build(dry_run=True)"),
        ("verify", "verify()"),
        (f"export {folder}/by_command", f"export('{folder}/by_call')"),
        ("", f"equity_histograms({flops})"),
        ("", f"combo_equities({flops}, ['random', '20%'])"),
    ])  # fmt: skip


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
        *(f"{game}_hands WHERE {game}_hand(combo) != hand" for game in GAMES),
        f"holdem_combos SELECT try_combo_on_river(combo, '{_FLOP}2c3c')",
        f"omaha_combos SELECT card_mask(combo), try_omaha_combo_on_flop(combo, '{_FLOP}')",
        "range(100_000) SELECT sum(hypergeom_at_least(47, range % 20, 2, 1))",
    ]:
        yield Question("", f"connect().sql({f'FROM {rows}'!r}).fetchall()")
