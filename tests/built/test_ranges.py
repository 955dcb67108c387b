"""The range macros, beside the Python parser, and range against range."""

import random
import re
from itertools import combinations

import duckdb
import pytest

import oracle
import pokertables
from range_cases import COUNTS, REFUSED, WEIGHTS, random_text
from running import TABLES


@pytest.mark.parametrize(("game", "text", "combos"), COUNTS)
def test_combos_in_a_range(ask, game, text, combos):
    sql = f"SELECT count(*), count(DISTINCT combo) FROM {game}_range(?)"
    assert ask(sql, text) == [(combos, combos)]


@pytest.mark.parametrize(
    ("game", "text", "dead", "combos"),
    [
        ("holdem", "AK", "As", 12),
        ("holdem", "AK", "A♥ K♥", 9),
        ("holdem", "QQ", "AhKh", 6),
        ("holdem", "AA", "Ad", 3),
        ("omaha", "AA", "As", 3432),
    ],
)
def test_dead_cards(value, game, text, dead, combos):
    assert value(f"SELECT count(*) FROM {game}_range(?, dead := ?)", text, dead) == combos


@pytest.mark.parametrize(("game", "text", "weights"), WEIGHTS)
def test_weights(ask, game, text, weights):
    assert dict(ask(f"SELECT weight, count(*) FROM {game}_range(?) GROUP BY 1", text)) == weights


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize(("text", "low", "high"), [("15%", 0, 0.15), ("5%-10%", 0.05, 0.1)])
def test_percentages_follow_top_share(ask, game, text, low, high):
    expected = ask(
        f"SELECT hand, combos FROM {game}_hands WHERE top_share > ? AND top_share <= ?", low, high
    )
    assert set(ask(f"SELECT hand, count(*) FROM {game}_range(?) GROUP BY 1", text)) == set(expected)


@pytest.mark.parametrize("column", ["combo", "hand"])
@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_our_own_columns_come_back_unchanged(ask, value, game, column):
    chosen = f"{game}_combos WHERE hand_id % 7 = 0"
    text = value(f"SELECT string_agg(DISTINCT {column}, chr(10)) FROM {chosen}")
    assert ask(f"SELECT combo_id, combo, hand FROM {game}_range(?)", text) == ask(
        f"SELECT combo_id, combo, hand FROM {chosen}"
    )


def test_all_omaha_combos_can_be_pasted(value):
    text = value("SELECT string_agg(combo || ':0.5', ', ') FROM omaha_combos")
    assert value("SELECT sum(weight) FROM omaha_range(?)", text) == 270_725 / 2


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [*REFUSED, ("holdem", None, "empty")],
)
def test_a_bad_term_is_quoted(ask, game, text, message):
    with pytest.raises(duckdb.InvalidInputException, match=re.escape(message)):
        ask(f"FROM {game}_range(?)", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repeat('AA,', 7000000)", "20,000,000 characters"),
        ("'AA' || repeat('!K', 101)", "100 exceptions"),
        ("(SELECT string_agg(n / 100 || '%', ',') FROM range(1, 5002) t(n))", "5,000"),
    ],
)
def test_limits(ask, value, text, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        ask("FROM omaha_range(?)", value(f"SELECT {text}"))


@pytest.mark.parametrize(
    "shape",
    [
        "SELECT count(*) FROM {}",
        "SELECT 1 FROM {} LIMIT 1",
        "FROM {} r WHERE hash(r) = 0",
        "SELECT count(*) FROM flops JOIN {} r ON flop_id = hash(r) % 9",
        "SELECT count(*) FROM flops LEFT JOIN {} r ON flop_id = hash(r) % 9",
        "SELECT EXISTS (FROM {})",
    ],
)
@pytest.mark.parametrize(
    ("call", "good", "bad"),
    [
        ("holdem_range(?)", "AA,KK", "AA,ZZ"),
        ("holdem_range('AA', dead := ?)", "As", "ZZ"),
        ("omaha_range(?)", "AAKK", "AAKK,ZZ"),
        ("range_equity('AA', ?)", "KK", "KK,ZZ"),
        ("range_equity_by_hand(?, 'AA')", "KK", "KK,ZZ"),
    ],
)
def test_errors_survive_the_optimiser_and_spare_good_input(ask, shape, call, good, bad):
    ask(shape.format(call), good)
    with pytest.raises(duckdb.InvalidInputException, match="'ZZ'"):
        ask(shape.format(call), bad)


def test_ranges_can_come_from_a_column(ask):
    assert ask(
        """SELECT text, count(*) FROM (VALUES ('AA'), ('AK')) AS mine(text), holdem_range(mine.text)
           GROUP BY ALL ORDER BY ALL"""
    ) == [("AA", 6), ("AK", 16)]


def random_holdem_term(rng):
    """A term, and a test of whether a combo's high rank, low rank and suitedness are in it."""
    high, low, lower = sorted(rng.sample(range(13), 3), reverse=True)
    a, b, c = (oracle.RANKS[rank] for rank in (high, low, lower))
    suffix = rng.choice(["", "s", "o"])
    suits = {"": (True, False), "s": (True,), "o": (False,)}[suffix]
    return rng.choice(
        [
            (f"{b}{b}+", lambda h, k, _: h == k >= low),
            (f"{b}{b}-", lambda h, k, _: h == k <= low),
            (f"{b}{b}-{a}{a}", lambda h, k, _: low <= h == k <= high),
            (f"{b}{a}{suffix}", lambda h, k, s: (h, k) == (high, low) and s in suits),
            (f"{a}{b}{suffix}+", lambda h, k, s: h == high > k >= low and s in suits),
            (
                f"{a}{b}{suffix}-{a}{c}{suffix}",
                lambda h, k, s: h == high and lower <= k <= low and s in suits,
            ),
        ]
    )


def test_random_holdem_ranges(ask):
    rng = random.Random(1)
    for _ in range(40):
        terms, weights, dead = [], {}, rng.sample(range(52), rng.randint(0, 3))
        for _ in range(rng.randint(1, 6)):
            (text, holds), (other, excluded) = random_holdem_term(rng), random_holdem_term(rng)
            has_exception, weight = rng.random() < 0.3, rng.choice([1, 1, 0.25, 0])
            terms.append(text + f"!{other}" * has_exception + f":{weight}" * (weight < 1))
            for a, b in combinations(oracle.unseen(dead)[::-1], 2):
                shape = a // 4, b // 4, a % 4 == b % 4
                if holds(*shape) and not (has_exception and excluded(*shape)):
                    weights[oracle.spelled([a, b])] = weight
        text = rng.choice([str.lower, str.upper])(rng.choice([", ", " ", ";", "\r\n"]).join(terms))
        found = ask("SELECT combo, weight FROM holdem_range(?, ?)", text, oracle.spelled(dead))
        assert dict(found) == {combo: w for combo, w in weights.items() if w}, text
        parsed = pokertables.parse_range(text, dead=oracle.spelled(dead)).to_frame()
        assert dict(parsed["combo", "weight"].rows()) == dict(found), text


def test_random_omaha_patterns(ask):
    rng = random.Random(2)
    for _ in range(25):
        hand = rng.sample(range(28, 52), rng.randint(2, 4))
        # Cards go first, since ranks that end in one s are refused as unclear.
        cards, ranks = hand[: rng.randint(0, len(hand))], [card // 4 for card in hand]
        text = oracle.spelled(cards) + "".join(oracle.RANKS[r] for r in ranks[len(cards) :])
        holds = [f"contains(combo, '{oracle.DECK[card]}')" for card in cards]
        holds += [f"len(split(combo, '{oracle.RANKS[r]}')) > {ranks.count(r)}" for r in ranks]
        assert ask("SELECT combo FROM omaha_range(?)", text.ljust(len(cards) + 4, "*")) == ask(
            f"SELECT combo FROM omaha_combos WHERE {' AND '.join(holds)}"
        ), text


def parsed(text, game):
    held = pokertables.parse_range(text, game, tables=TABLES)
    return list(zip(held.combo_ids.tolist(), held.combo_weights.tolist(), strict=True))


@pytest.mark.parametrize(("game", "texts"), [("holdem", 110), ("omaha", 40)])
def test_the_macros_agree_with_the_parser_or_refuse(ask, game, texts):
    rng, read = random.Random(4), 0
    for _ in range(texts):
        text = random_text(rng, game)
        try:
            found = ask(f"SELECT combo_id, weight FROM {game}_range(?) ORDER BY 1", text)
        except duckdb.InvalidInputException:
            continue
        assert found == parsed(text, game), text
        read += 1
    assert texts / 4 < read < texts


def test_the_macros_agree_on_lines_of_names_or_refuse(ask):
    rng, read = random.Random(6), 0
    for _ in range(30):
        rows = [[rng.choice(["", *[a + b] * 3]) for b in "AKQ"[: rng.randint(1, 3)]] for a in "AKQ"]
        text = "\n".join(map(rng.choice(",;\t ").join, rows))
        try:
            found = ask("SELECT combo_id, weight FROM holdem_range(?) ORDER BY 1", text)
        except duckdb.InvalidInputException:
            continue
        assert found == parsed(text, "holdem"), text
        read += 1
    assert 5 < read < 25


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA,100%\nKK,50%\nAKs,25%", "Rows such as AA,50%"),
        ("AA\t100%\r\n\r\nKK;22,5 %;\r\n", "Rows such as AA,50%"),
        *[
            (text, "Rows such as")
            for text in ("60%,AA\n50%,KK", "AA,100%\nKK,75", ",AA,9%\n,KK,,5%")
        ],
        *[
            (grid, "A grid")
            for grid in ("AA,AK,AQ\nKA,KK", "aa\tak\r\n\tkk", "AA;AK" + ";" * 11 + "\n;;")
        ],
        ("100%" + "," * 12 + "\n,50%", "A grid"),
        ("20.4%, 22+ Ax", "looks like a label"),
        ("[50][/50] 9.2%, 22+ K2s+", "looks like a label"),
    ],
)
def test_the_macros_refuse_what_only_the_parser_reads_rightly(ask, text, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        ask("FROM holdem_range(?)", text)


@pytest.mark.parametrize(
    ("game", "text", "opponents", "low", "high"),
    [
        ("holdem", "15%6h", 5, 0, 0.15),
        ("holdem", "10-30%3H", 2, 0.1, 0.3),
        ("omaha", "2%-5%9h", 8, 0.02, 0.05),
    ],
)
def test_percentages_for_a_full_table(ask, game, text, opponents, low, high):
    ranked = ask(
        f"""SELECT hand_id, combos FROM {game}_multiway m JOIN {game}_hands USING (hand_id)
            WHERE opponents = {opponents} ORDER BY m.equity DESC"""
    )
    total, so_far, hands = sum(combos for _, combos in ranked), 0, []
    for hand_id, combos in ranked:
        so_far += combos
        hands += [hand_id] * (low < so_far / total <= high)
    expected = ask(
        f"SELECT combo_id, 1 FROM {game}_combos WHERE hand_id IN (SELECT unnest(?)) ORDER BY 1",
        hands,
    )
    assert ask(f"SELECT combo_id, weight FROM {game}_range(?) ORDER BY 1", text) == expected
    assert parsed(text, game) == expected


def test_without_the_multiway_tables_only_their_percentages_are_refused(small):
    with pokertables.connect(small) as database:
        assert len(database.sql("FROM holdem_range('1%')").fetchall()) == 12
        with pytest.raises(duckdb.InvalidInputException, match="needs the multiway tables"):
            database.sql("FROM holdem_range('AA!1%6h')").fetchall()
    with pytest.raises(pokertables.PokerTablesError, match="pokertables build holdem_multiway"):
        pokertables.parse_range("1%6h", tables=small)


def test_a_stray_character_is_never_skipped(ask):
    rng, text = random.Random(3), "QQ+,A5s-A2s,AhKh:0.5,[50]KQo[/50],5%"
    for _ in range(40):
        place = rng.randint(0, len(text))
        with pytest.raises(duckdb.InvalidInputException):
            ask("FROM holdem_range(?)", text[:place] + rng.choice("z#?é\\'=") + text[place:])


@pytest.mark.parametrize(
    ("hero", "opponent", "equity"),
    [
        ("KsKh", "QQ+,AA", 0.49994811),
        ("QQ+", "TT+", 0.65048300),
        ("AK", "QQ+", 0.31790047),
        ("QhQs", "TT+", 0.50012509),
        ("AA", "22,QQ:0.01", 0.82210108),
        ("JsJh", "AA,22:0.01", 0.19475875),
        ("KcQc", "6c5c,AQo+", 0.31375731),
        ("Jc5c", "QdTd", 0.35524358),
    ],
)
def test_range_against_range(ask, hero, opponent, equity):
    [(win, tie, found)] = ask("SELECT win, tie, equity FROM range_equity(?, ?)", hero, opponent)
    assert found == pytest.approx(equity, abs=5e-9) == win + tie / 2
    assert ask("SELECT equity FROM range_equity(?, ?)", opponent, hero) == [
        (pytest.approx(1 - found),)
    ]


def test_by_hand_against_every_hand_is_the_hands_table(ask):
    found = dict(ask("SELECT hand, equity FROM range_equity_by_hand('*', 'random')"))
    assert found == pytest.approx(dict(ask("SELECT hand, equity FROM holdem_hands")), abs=1e-12)


@pytest.mark.parametrize(
    ("hero", "opponent", "message"),
    [("AsKs", "AsQd", "both hold As"), ("AA", "KK:0", "'KK:0' holds no"), ("", "AA", "empty")],
)
def test_impossible_matchups(ask, hero, opponent, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        ask("SELECT count(*) FROM range_equity(?, ?)", hero, opponent)
