"""Range text in, and range text out."""

import csv
import random
import re
from collections import Counter

import numpy as np
import pytest

from pokertables import PokerTablesError, Range, parse_range
from pokertables.ranges import exports
from pokertables.ranges.combo_sets import shapes_of
from pokertables.ranges.writing import pio_numbers
from pokertables.rules.cards import spelled
from pokertables.rules.combos import card_sets, ids_of, suit_classes
from pokertables.rules.games import GAMES
from range_cases import COUNTS, REFUSED, WEIGHTS, random_text
from running import ROOT

with (ROOT / "tests/reference/ppt_cases.tsv").open() as file:
    PPT_CASES = [row[:3] for row in csv.reader(file, delimiter="\t")][1:]


@pytest.mark.parametrize(
    ("game", "text", "combos"),
    [
        *COUNTS,
        ("short_deck", "*", 630),
        ("6+", "TT-", 30),
        ("short_deck", "Axs", 32),
        ("plo8", "A2", 17_316),
        # Two, three or four of the aces.
        ("plo5", "AA", 6 * 17_296 + 4 * 1128 + 48),
        ("bigo", "(AK)(AK)Q", 12),
        ("omaha5", "AKQJTms", 4),
        ("plo6", "AA", 6 * 194_580 + 4 * 17_296 + 1128),
        ("omaha6", "AsKs****", 230_300),
        ("omaha6", "AsKsQhJhTd9d,As Ks Qh Jh Td 8d", 2),
        ("omaha6", "(AK)(AT)(98)", 24),
        ("omaha6", "******ts", 4 * 78**3),
        ("omaha6", "******ds", 6 * 78**2 * 13**2),
        ("omaha6", "AKQJT9/321", 24 * 60),
    ],
)
def test_combos_in_a_range(game, text, combos):
    held = parse_range(text, game)
    assert len(held) == np.count_nonzero(held.weights) == combos
    assert held.weights.shape == (held.game.combos,) and held.weights.dtype == np.float64


@pytest.mark.parametrize(("game", "text", "weights"), WEIGHTS)
def test_weights(game, text, weights):
    assert Counter(parse_range(text, game).combo_weights.tolist()) == weights


@pytest.mark.parametrize(
    ("text", "combos", "weight"),
    [
        ("55+ Kx+", 428, 428),
        ("Jxs+", 168, 168),
        ("22+ Jx+ T2s+ T6o+ 5x+", 1230, 1230),
        # Less the offsuit hands up to T5o, and the suited up to 94s that have no 8 or 7 high.
        ("22+ Jx+ T2s+ T6o+ 95s+ 7xs+", 1326 - 12 * (28 + 4) - 4 * (3 + 10), 890),
        ("Kx+ 5x+", 1260, 1260),
        *[(text, 4, 4) for text in ("KhQh-Kh9h", "7c6c-4c3c", "JdJc+", "QJh")],
        ("T9-65s", 20, 20),
        ("100:JJ+,60:AQs,KQs,25:99", 38, 30.3),
        ("QQ+,40%(AJs,KQs)", 26, 21.2),
        ("#Range0#KK,AQs:0.5", 10, 8),
        ("20.4%, 22+ Ax", 270, 270),
        ("9.2%, 22+ K2s+", 122, 122),
        ("AK:0, 33", 6, 6),
        ("DQ C10", 1, 1),
    ],
)
def test_other_tools_terms(text, combos, weight):
    held = parse_range(text)
    assert (len(held), held.weights.sum()) == (combos, pytest.approx(weight))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        *REFUSED,
        ("short_deck", "22", "not in this game's deck"),
        ("short_deck", "A5s-A9s", "not in this game's deck"),
        ("omaha", "AA:xxyy", "--notation ppt"),
        ("omaha", "QQ$ds", "--notation ppt"),
        ("omaha", "AsKsQhJhTd", "--game omaha5"),
        ("plo8", "AsKsQhJhTd", "--game omaha5_hilo"),
        ("bigo", "AsAhKsKh2c3c", "not offered"),
        ("holdem", "AAKK**ts", "--game omaha6"),
        ("omaha6", "AAKK*ts", "Give 6 places"),
        ("omaha6", "AAKK**r", "impossible"),
        ("holdem", "15%", "pokertables build holdem_hands"),
        ("omaha6", "15%6h", "omaha6_multiway"),
        *[("holdem", f"15%{seats}h", "from 2h to 10h") for seats in (0, 1, 11)],
        ("holdem", b"AA", "is text"),
        pytest.param("holdem", "AA," * 7_000_000, "20,000,000 characters", id="long"),
        pytest.param("omaha", "AA" + "!K" * 101, "100 exceptions", id="exceptions"),
        pytest.param("omaha", ",".join(f"{n / 100}%" for n in range(5002)), "5,000", id="broad"),
    ],
)
def test_a_refusal_names_its_cause(game, text, message):
    with pytest.raises(PokerTablesError, match=re.escape(message)):
        parse_range(text, game)


@pytest.mark.parametrize(
    ("game", "text", "combos", "note"),
    [
        ("holdem", "AA:10%", 6, "is a weight of 10%"),
        ("holdem", "AK:0.5,AKs:0.25", 16, "two weights"),
        ("holdem", "As Ks, Qh Jh", 2, "two at a time, as AsKs and QhJh"),
        ("holdem", "Qx+ J8s+ 9x+", 1326 - 16 * 21 - 6 * 7 - 6 - 16 * 6 - 12 * 3, "push chart"),
        ("holdem", "76s+", 4, "JTs-76s"),
        ("omaha", "KKQQ,JJTT,(JT)(98)", 24, "rainbow"),
        ("omaha", "9h8h-7h6h", 1, "ppt"),
        ("omaha", "JxTx", 17_316, "ppt"),
        ("omaha", "Qhx", 20_825, "ppt"),
    ],
)
def test_text_with_another_reading_has_a_note(game, text, combos, note):
    held = parse_range(text, game)
    assert len(held) == combos and note in " ".join(held.notes)


def test_plain_text_has_no_note():
    assert parse_range("TT+,AQs+,KQ:0.5").notes == parse_range("AAxx,KKQQds", "omaha").notes == ()


@pytest.mark.parametrize(("game", "missing"), [("omaha", "a card"), ("omaha6", "3 cards")])
def test_a_hand_with_a_card_missing(game, missing):
    with pytest.raises(PokerTablesError, match=rf"^'As Ks Qh' has {missing} missing: .* cards\.$"):
        parse_range("As Ks Qh", game)


@pytest.mark.parametrize("notation", [None, "ppt"])
@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_every_hand_however_it_is_written(game, notation):
    for text in "any", "*", " Random\n", "ALL":
        assert parse_range(text, game, notation=notation) == parse_range("100%", game)


def test_six_card_patterns_against_each_of_some_combos():
    game, rng = GAMES["omaha6"], np.random.default_rng(6)
    cards = np.array([rng.choice(np.arange(28, 52), 6, replace=False) for _ in range(3000)])
    ids, hands = ids_of(game.deck, cards), [spelled(row) for row in cards.tolist()]

    def split(hand):
        return sorted(Counter(hand[1::2]).values())

    for text, notation, fits in [
        ("AAK!AAA", None, lambda h: h.count("A") == 2 and "K" in h),
        ("AsQQ***/321", None, lambda h: "As" in h and h.count("Q") > 1 and split(h) == [1, 2, 3]),
        ("AA:xxyyzz", "ppt", lambda h: h.count("A") > 1 and split(h) == [2, 2, 2]),
        ("AsKhss", "ppt", lambda h: "As" in h and "Kh" in h and h.count("s") > 2),
    ]:
        held = parse_range(text, game, notation=notation)
        expected = [fits(hand) for hand in hands]
        assert np.isin(ids, held.combo_ids).tolist() == expected and any(expected), text
        live = np.isin(ids, held.without_cards(1 << 40).combo_ids).tolist()
        assert live == [fit and "Qc" not in hand for fit, hand in zip(expected, hands, strict=True)]


def test_short_text():
    assert parse_range("AA,KK,AKs").short_text() == "KK+, AKs"
    assert (
        parse_range("AA,KK,AKs").short_text(7) is parse_range("*!AA", "omaha").short_text() is None
    )


def test_too_many_combos_are_not_listed(monkeypatch):
    monkeypatch.setattr("pokertables.ranges.writing.MAX_LISTED", 1000)
    held = parse_range("AsKs", "omaha")
    for write in held.to_text, held.to_frame:
        with pytest.raises(PokerTablesError, match="1,225 combos one by one"):
            write()
    assert held.summary().endswith("and more: 1,225 combos")


def test_dead_cards():
    assert len(parse_range("AK", dead="Ah Kh")) == 9
    with pytest.raises(PokerTablesError, match="needs a suit, such as As"):
        parse_range("AK", dead="A")


def test_operators():
    a, b = parse_range("QQ+,AK:0.5"), parse_range("KK-JJ:0.25,AKs")
    assert a | b == parse_range("QQ+,JJ:0.25,AKs,AKo:0.5")
    assert a & b == parse_range("KK-QQ:0.25,AKs:0.5")
    assert a - b == parse_range("AA,KK-QQ:0.75,AKo:0.5")
    with pytest.raises(PokerTablesError, match="combines only"):
        a | parse_range("AA", "omaha")


@pytest.mark.parametrize(
    ("game", "text", "combos"),
    [
        *PPT_CASES,
        *[("holdem", *case) for case in {"AKs": 4, "Axs": 39, "KT+": 32, "76s+": 32}.items()],
        *[("omaha", *case) for case in {"AAxx": 5256, "AAss": 1530, "AA KK": 36}.items()],
        ("omaha", "[Kh-Qh]xxx", 1716),
        ("omaha", "[Kh,Qh]xxx", 2101),
    ],
)
def test_propokertools_counts(game, text, combos):
    assert len(parse_range(text, game, notation="ppt")) == int(combos)


def test_propokertools_keeps_the_largest_weight():
    assert parse_range("JJ+@80,AA@20", notation="ppt") == parse_range("JJ+:0.8")


@pytest.mark.parametrize(
    "text",
    [
        "K(Q,J)",
        "K h",
        "AsAs",
        "AA@50,KK",
        "AA@0",
        "(AA@50)",
        "AAKKds",
        "T987-65",
        "!AA",
        "$q",
        "(AA",
    ],
)
def test_propokertools_refusals(text):
    with pytest.raises(PokerTablesError):
        parse_range(text, "omaha", notation="ppt")


@pytest.mark.parametrize(
    ("game", "text", "written"),
    [
        ("holdem", "KQo,33-AA,A7s+", "33+,A7s+,KQo"),
        ("holdem", "A5s,A4s,A3s@50,7h6h", "A5s-A4s,A3s:0.5,7h6h"),
        ("omaha", "AA,KKQ!AA:0.5,2345", "AA**,KKQ*:0.5,5432"),
        ("omaha", "AAKKds", "(AK)(AK)"),
        ("omaha", "AAKKr", "AAKKr"),
        ("omaha", "KK**ds,AA,(JT)(98),2s3s4s5s", "AA**,KK**ds,(JT)(98),5s4s3s2s"),
        ("omaha5", "*", "*"),
        ("omaha6", "KKKK**/3111,AAA,(98)(76)(54)@50", "AAA***,KKKK**/3111,(98)(76)(54):0.5"),
    ],
)
def test_compact_text(game, text, written):
    assert parse_range(text, game).to_text() == written


@pytest.mark.parametrize(("name", "cases"), [("holdem", 200), ("short_deck", 40), ("omaha", 15)])
def test_what_is_written_reads_back_the_same(name, cases):
    game, rng = GAMES[name], np.random.default_rng(0)
    cards = card_sets(game.deck, game.hole_cards)
    ranks = cards // 4
    groupings = [
        np.arange(game.combos),
        suit_classes(game.deck, game.hole_cards)[0],
        ranks @ 13 ** np.arange(game.hole_cards),
        (ranks >= 11).sum(axis=1) + 8 * (cards[:, 1:] % 4 == cards[:, :1] % 4).any(axis=1),
        (ranks >= 10).sum(axis=1) + 8 * np.unique(shapes_of(cards), return_inverse=True)[1],
    ]
    for case in range(cases):
        groups, held_share = groupings[case % 5], min(1, rng.uniform(1, 900) / game.combos * 2)
        by_group = rng.choice([1, 1, 0.5, rng.random(), 1e-7], groups.max() + 1)
        by_group *= rng.random(len(by_group)) < (held_share if case % 5 < 2 else 0.5)
        held = Range.from_weights(game, by_group[groups])
        assert parse_range(held.to_text(), name) == held
        if name == "holdem":
            assert parse_range(pio_numbers(held)) == held


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_any_text_is_read_or_refused_with_our_error(game):
    rng, read = random.Random(5), 0
    for _ in range(200):
        try:
            read += (
                len(parse_range(random_text(rng, game), game, notation=rng.choice([None, "ppt"])))
                > 0
            )
        except PokerTablesError as error:
            assert str(error).endswith(".")
    assert 10 < read < 190


@pytest.mark.parametrize("name", ["holdem", "short_deck", "omaha", "omaha5"])
def test_a_long_list_reads_as_its_terms_do(name, monkeypatch):
    def outcome(text):
        try:
            held = parse_range(text, name)
        except PokerTablesError as error:
            return str(error)
        return held, held.notes

    game, rng = GAMES[name], random.Random(name)
    combos = {
        frozenset(cards): spelled(cards) + rng.choice(["", ":0.25", "@50", ":0", ":1e-3"])
        for cards in (rng.sample(game.deck.cards, game.hole_cards) for _ in range(900))
    }
    clean = "".join(term + rng.choice([",", ", ", "\n", ";"]) for term in [*combos.values()] * 2)
    first = clean[: 2 * game.hole_cards]
    slips = [f"{first}{end}" for end in (":0.9", ":2", "@0.5", ":5%", "s")]
    slips += ["", "AA", first[:2] * game.hole_cards, "2c" + first[2:], first[2:]]
    texts = [clean.upper(), *(clean + slip for slip in slips)]
    assert exports.combo_lists.read(clean, game)
    at_once = list(map(outcome, texts))
    monkeypatch.setattr(exports.combo_lists, "_LONG", 10**9)
    assert at_once == list(map(outcome, texts))
