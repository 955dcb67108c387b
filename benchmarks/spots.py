"""Single spots and the evaluator, beside the fastest peer found for each.

Both sides are warm, on one thread, from text in to result out, and must agree.
"""

import random
import time
from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

import pokertables
from measure import command, median_seconds, process, report
from pokertables.rules.cards import CARDS

Equities = Callable[[], Sequence[float]]


def _compare(peer: str, theirs: Equities, ours: Equities, target: str, runs: int = 9) -> None:
    np.testing.assert_allclose(ours(), theirs(), atol=1e-6)
    slow, fast = median_seconds(theirs, ours, runs=runs, clock=time.process_time)
    report(f"{peer}, pokertables", f"{1000 * slow:,.2f} ms, {1000 * fast:,.2f} ms")
    report("faster by", f"{slow / fast:,.1f}x", target)


def _ours(players: list[str], board: str = "", game: str | None = None) -> Equities:
    return lambda: pokertables.equity(players, board, game=game, threads=1).equity


def _poker_equity(players: list[str], board: str = "") -> Equities:
    from poker_equity import exact_from_text

    return lambda: [each["equity"] for each in exact_from_text("omaha", players, board)["players"]]


def ranges_on_a_flop() -> None:
    """Hold'em, about 200 against 400 combos on a flop"""
    from xiapl.card import Card
    from xiapl.range import Range
    from xiapl.simulation import RangeEquityMode, SimulationOptions, calculate_range_equity
    from xiapl.utils import cards_to_mask

    ranges = [
        "22+,A8s+,KTs+,QTs+,JTs,ATo+,KQo",
        "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,98s,87s,A4o+,K9o+,QTo+,JTo",
    ]
    options = SimulationOptions.exact()
    options.threads = 1
    flop = cards_to_mask([Card.from_string(card) for card in ("Ks", "7h", "2d")])
    aggregate = RangeEquityMode.AGGREGATE_ONLY

    def theirs() -> list[float]:
        result = calculate_range_equity(*map(Range.from_string, ranges), flop, options, aggregate)
        return [result.hero_aggregate_equity, result.villain_aggregate_equity]

    report("combos", " and ".join(str(len(pokertables.parse_range(text))) for text in ranges))
    _compare("xiapl", theirs, _ours(ranges, "Ks7h2d"), "3x")


def three_hands() -> None:
    """Hold'em, three known hands, preflop"""
    from pokerfast import equity

    hands = ["AhKh", "QsQd", "8c7c"]
    _compare("pokerfast", lambda: equity.equity(hands), _ours(hands), "6x, aim 20x", runs=51)


def omaha_spots() -> None:
    """Omaha: two known hands preflop, then a hand against AA on a flop"""
    hands = ["AsAhKsKh", "JdTd9c8c"]
    _compare("poker-equity", _poker_equity(hands), _ours(hands), "100x", runs=5)
    players, flop = ["JdTd9c8c", "AA**"], "Qs7d2c"
    _compare("poker-equity", _poker_equity(players, flop), _ours(players, flop), "30x", runs=3)


def omaha_hand_against_ranges() -> None:
    """Omaha, one hand against a range preflop, exact, beside 250,000 simulated trials"""
    from poker_equity import chunk_from_text

    def theirs() -> object:
        return chunk_from_text("omaha", ["JdTd9c8c", "AA**"], samples=250_000, seed=1, threads=1)

    for opponent in ("AA", "10%", "*!As"):
        ours = _ours(["JdTd9c8c", opponent])
        ours()
        slow, fast = median_seconds(theirs, ours, clock=time.process_time)
        figures = f"{1000 * fast:.0f} ms, {fast / slow:.2f} of poker-equity's {1000 * slow:.0f} ms"
        report(f"against {opponent}", figures, "1, aim 0.1")


def all_ins() -> None:
    """50,000 Hold'em all-ins, two- and three-way, on all streets"""
    from pokerfast import equity

    rng, rows = random.Random(0), []
    for _ in range(50_000):
        cards = rng.sample(CARDS, 11)
        hands = ["".join(cards[at : at + 2]) for at in (0, 2, 4)][: rng.choice([2, 2, 2, 3])]
        rows.append((hands, "".join(cards[6 : 6 + rng.choice([0, 3, 4, 5])])))
    names = ["player1", "player2", "player3", "board"]
    spots = pl.DataFrame(
        [[*hands, *[None] * (3 - len(hands)), board] for hands, board in rows], names, orient="row"
    )
    _compare(
        "pokerfast",
        lambda: [equity.equity(hands, board)[0] for hands, board in rows],
        lambda: pokertables.equities(spots, threads=1)["equity1"].to_list(),
        "3x",
        runs=1,
    )


def hits() -> None:
    """pokertables.hits for every combo, on a flop, once compiled"""
    for game in "holdem", "omaha", "omaha5":
        [seconds] = median_seconds(lambda game=game: pokertables.hits("*", "Js9s4h", game=game))
        report(game, f"{1000 * seconds:,.0f} ms")


def spot_startup() -> None:
    """`pokertables equity` on a flop, as a whole process, once compiled"""
    question = "equity", "QQ+,AKs", "22+,ATs+,KQ", "--board", "Ks7h2d"
    command(*question)
    bare, ours = median_seconds(
        lambda: process("-c", "import numba, duckdb"), lambda: command(*question), runs=11
    )
    report("import numba, duckdb; equity", f"{1000 * bare:.0f} ms, {1000 * ours:.0f} ms")
    report("slower by", f"{ours / bare:.1f}x", "at most 4x")


def strengths() -> None:
    """`strengths` on a million hands of Hold'em, then of Omaha, beside a loop over phevaluator"""
    from phevaluator import evaluate_cards, evaluate_omaha_cards

    decks = np.random.default_rng(0).permuted(
        np.tile(np.arange(52, dtype=np.int8), (10**6, 1)), axis=1
    )
    for size, evaluate, target in [
        (2, evaluate_cards, "50x, aim 95x"),
        (4, evaluate_omaha_cards, "22x, aim 45x"),
    ]:
        cards = decks[:, : 5 + size].astype(np.int64)
        _compare_strengths(cards, evaluate, target)


def _compare_strengths(cards: np.ndarray, evaluate: Callable[..., int], target: str) -> None:
    rows = cards.tolist()
    _compare(
        "phevaluator",
        lambda: [7463 - evaluate(*row) for row in rows],
        lambda: pokertables.strengths(cards[:, 5:], cards[:, :5]),
        target,
        runs=9,
    )


BENCHMARKS = (
    ranges_on_a_flop,
    three_hands,
    omaha_spots,
    omaha_hand_against_ranges,
    all_ins,
    hits,
    spot_startup,
    strengths,
)
