"""The built tables, against figures from separate programs and against brute force."""

import math
from itertools import combinations

import pytest

import oracle
from running import reference


def game_of(combo):
    return "holdem" if len(combo) == 4 else "omaha"


def royals_as_straight_flushes(counts):
    counts = dict(counts)
    counts["straight_flush"] += counts.pop("royal_flush")
    return counts


@pytest.mark.parametrize(
    "row", reference("holdem_vs_random") + reference("omaha_vs_random"), ids=lambda row: row["hand"]
)
def test_against_a_random_hand(ask, row):
    game, hand = game_of(row["combo"]), row["hand"]
    assert ask(f"SELECT hand FROM {game}_combos WHERE combo = ?", row["combo"]) == [(hand,)]
    assert ask(f"SELECT combos, wins, ties FROM {game}_hands WHERE hand = ?", hand) == [
        (int(row["combos"]), int(row["wins"]), int(row["ties"]))
    ]
    for prefix, sql in {
        "beaten_by_": f"SELECT category, beaten_by FROM {game}_showdowns WHERE hand = ?",
        "river_": f"SELECT category, boards FROM {game}_categories "
        "WHERE street = 'river' AND hand = ?",
    }.items():
        expected = {k.removeprefix(prefix): int(v) for k, v in row.items() if k.startswith(prefix)}
        assert royals_as_straight_flushes(ask(sql, hand)) == expected


def test_combo_matchups(ask):
    for row in reference("holdem_matchups"):
        assert ask(
            """SELECT wins, ties, losses FROM holdem_combo_matchups
               WHERE combo = ? AND opponent_combo = ?""",
            row["combo"],
            row["opponent_combo"],
        ) == [(int(row["wins"]), int(row["ties"]), int(row["losses"]))]


def multiway_row(ask, combo, opponents):
    [row] = ask(
        f"""SELECT win, tie, equity, std_error FROM {game_of(combo)}_multiway
            WHERE hand = ? AND opponents = ?""",
        oracle.hand_name(oracle.cards(combo)),
        opponents,
    )
    return row


def test_two_opponents_are_exact(ask):
    for row in reference("holdem_two_opponents"):
        ties, deals = int(row["two_way_ties"]) + int(row["three_way_ties"]), int(row["deals"])
        expected = int(row["wins"]) / deals, ties / deals, float(row["equity"]), 0
        assert multiway_row(ask, row["combo"], 2) == pytest.approx(expected, abs=1e-12)


def test_simulated_equities_agree_within_their_errors(ask):
    for row in reference("multiway_simulated"):
        *_, equity, error = multiway_row(ask, row["combo"], int(row["opponents"]))
        assert abs(equity - float(row["equity"])) < 4 * math.hypot(error, float(row["std_error"]))


def test_flop_and_turn(ask):
    expected = {}
    for row in reference("flop_and_turn"):
        expected.setdefault((row["combo"], row["kind"]), {})[row["name"]] = int(row["boards"])
    for (combo, kind), counts in expected.items():
        game, hand = game_of(combo), oracle.hand_name(oracle.cards(combo))
        if kind in ("flop", "turn"):
            sql = f"""SELECT category, boards FROM {game}_categories
                      WHERE hand = ? AND street = ? AND boards > 0"""
            assert dict(ask(sql, hand, kind)) == counts
        else:
            hits = ask(f"SELECT feature, flops FROM {game}_flop_hits WHERE hand = ?", hand)
            assert counts.items() <= dict(hits).items()


@pytest.mark.parametrize(
    ("combo", "street"),
    [("AsKs", "turn"), ("5s5h", "flop"), ("AsKsQsJs", "flop"), ("As5s5h2d", "flop")],
)
def test_categories_by_brute_force(ask, combo, street):
    hole = oracle.cards(combo)
    found = ask(
        f"""SELECT category, boards FROM {game_of(combo)}_categories
            WHERE hand = ? AND street = ? AND boards > 0""",
        oracle.hand_name(hole),
        street,
    )
    assert dict(found) == oracle.categories_on(hole, 3 if street == "flop" else 4)


def test_flops_by_brute_force(ask):
    classes = {}
    for flop in combinations(range(52), 3):
        classes.setdefault(suit_class(flop), []).append(flop)
    flops = ask(
        """SELECT flop, combos, suit_pattern, pairing, high_card, straight_possible, flush_possible
           FROM flops"""
    )
    assert len(classes) == len({suit_class(oracle.cards(row[0])) for row in flops}) == 1755
    for text, *found in flops:
        flop = oracle.cards(text)
        suits, ranks = {card % 4 for card in flop}, {card // 4 for card in flop}
        # One card of each other rank, in a suit that cannot make a flush.
        others = [4 * rank + (flop[0] + 1) % 4 for rank in range(13) if rank not in ranks]
        made = {oracle.category(oracle.strength(two, flop)) for two in combinations(others, 2)}
        assert found == [
            len(classes[suit_class(flop)]),
            ["monotone", "two_tone", "rainbow"][len(suits) - 1],
            ["trips", "one_pair", "unpaired"][len(ranks) - 1],
            oracle.RANKS[max(ranks)],
            "straight" in made,
            len(suits) == 1,
        ]


def suit_class(cards):
    return tuple(sorted(oracle.mask(c // 4 for c in cards if c % 4 == s) for s in range(4)))
