"""What must hold in and between the tables. Each query returns the rows that break its claim.

A table is compared only with tables that come before it in the build.
"""

import re
from math import comb
from typing import NamedTuple

from pokertables.catalog.tables import TABLES
from pokertables.games import GAMES, HOLDEM, Game


class Invariant(NamedTuple):
    table: str
    claim: str
    violations: str

    @property
    def uses(self) -> set[str]:
        return {
            word for word in re.findall(r"(?:FROM|JOIN) (\w+)", self.violations) if word in TABLES
        }


def _differs(column: str, expression: str) -> str:
    return f"abs({column} - ({expression})) > 1e-12"


_CHANCES_DIFFER = " OR ".join(
    [
        "wins + ties + losses != deals",
        _differs("win", "wins / deals"),
        _differs("tie", "ties / deals"),
        _differs("equity", "(wins + ties / 2) / deals"),
    ]
)


def _of_game(game: Game) -> list[Invariant]:
    combos, hands, categories, showdowns, hits, multiway = (
        f"{game.name}_{kind}"
        for kind in ("combos", "hands", "categories", "showdowns", "flop_hits", "multiway")
    )
    cards = [f"card{n}" for n in range(1, game.hole_cards + 1)]
    mask = " + ".join(
        f"(1::BIGINT << 4 * strpos('23456789TJQKA', {c}[1]) + strpos('cdhs', {c}[2]) - 5)"
        for c in cards
    )
    named_alike = [
        Invariant(
            table,
            f"hands are numbered and named as in {combos}",
            f"FROM {table} ANTI JOIN {combos} USING (hand_id, hand)",
        )
        for table in (hands, categories, showdowns, hits, multiway)
    ]
    return [
        *named_alike,
        Invariant(
            combos,
            "combos are numbered by card mask, and their text matches it",
            f"""FROM {combos} QUALIFY combo_id != row_number() OVER (ORDER BY card_mask) - 1
                OR bit_count(card_mask) != {game.hole_cards} OR card_mask != {mask}
                OR combo != concat({", ".join(cards)})""",
        ),
        Invariant(
            combos,
            f"there are {game.hands:,} hands",
            f"""SELECT 1 FROM {combos} HAVING count(DISTINCT hand) != {game.hands}
                OR count(DISTINCT (hand_id, hand)) != {game.hands}""",
        ),
        Invariant(
            hands,
            f"combos are counted as in {combos}",
            f"""FROM {hands} JOIN (SELECT hand, count(*) AS n FROM {combos} GROUP BY hand)
                USING (hand)
                WHERE combos != n OR {_differs("probability", f"n / {game.combos}")}""",
        ),
        Invariant(
            hands,
            "wins, ties and losses add up to all deals, and give the equity",
            f"FROM {hands} WHERE deals != {game.deals()} OR {_CHANCES_DIFFER}",
        ),
        Invariant(
            hands,
            "weighted wins equal weighted losses",
            f"SELECT 1 FROM {hands} HAVING sum(combos * wins) != sum(combos * losses)",
        ),
        Invariant(
            hands,
            "ranks and top shares follow the equities",
            f"""FROM {hands} WINDOW as_good AS (ORDER BY equity DESC)
                QUALIFY equity_rank != row_number() OVER (ORDER BY equity DESC, hand_id)
                OR {_differs("top_share", f"sum(combos) OVER as_good / {game.combos}")}""",
        ),
        Invariant(
            categories,
            "categories add up to the boards of each street",
            f"""FROM {categories} WINDOW street AS (PARTITION BY hand_id, board_cards)
                QUALIFY {_differs("probability", "boards / sum(boards) OVER street")}
                OR sum(boards) OVER street
                   != {[game.boards(n) for n in range(1, 6)]}[board_cards]""",
        ),
        Invariant(
            showdowns,
            f"showdowns add up to the results in {hands}",
            f"""SELECT hand FROM {showdowns} s JOIN {hands} h USING (hand)
                GROUP BY hand, h.wins, h.ties, h.losses
                HAVING sum(s.wins) != h.wins OR sum(s.ties) != h.ties
                OR sum(s.losses) != h.losses OR sum(beaten_by) != h.losses""",
        ),
        Invariant(
            showdowns,
            f"each category comes as often as on the river in {categories}",
            f"""FROM {showdowns} JOIN {categories} USING (hand, category) WHERE street = 'river'
                AND wins + ties + losses != boards * {game.deals() // game.boards()}""",
        ),
        Invariant(
            showdowns,
            "a category wins as often as it beats a hand",
            f"""SELECT category FROM {showdowns} JOIN {combos} USING (hand_id) GROUP BY category
                HAVING sum(wins) != sum(beaten_by)""",
        ),
        Invariant(
            showdowns,
            "probabilities follow the counts",
            f"""FROM {showdowns}
                WHERE {_differs("beaten_by_probability", f"beaten_by / {game.deals()}")}""",
        ),
        Invariant(
            hits,
            "probabilities follow the counts",
            f"FROM {hits} WHERE {_differs('probability', f'flops / {game.boards(3)}')}",
        ),
        Invariant(
            hits,
            "no feature is commoner than one that it implies",
            f"""FROM (SELECT map(list(feature), list(flops)) AS n FROM {hits} GROUP BY hand)
                WHERE greatest(n['nut_flush_draw'], n['combo_draw']) > n['flush_draw']
                OR n['thirteen_plus_outs'] > n['wrap'] OR n['set'] > n['two_pair_or_better']""",
        ),
        Invariant(
            multiway,
            f"one opponent is as in {hands}",
            f"""FROM {multiway} m JOIN {hands} h USING (hand) WHERE opponents = 1
                AND (m.win != h.win OR m.tie != h.tie OR m.equity != h.equity)""",
        ),
        Invariant(
            multiway,
            "exact rows have no error, and simulated rows have one",
            f"""FROM {multiway} WHERE CASE WHEN opponents <= {game.exact_opponents}
                THEN method != 'exact' OR std_error != 0 OR trials != 0
                ELSE method != 'simulated' OR std_error = 0 OR trials = 0 END""",
        ),
        Invariant(
            multiway,
            "equity is the wins and a share of the ties, falls with opponents, and is ranked",
            f"""FROM {multiway} QUALIFY equity > win + tie / 2 + 1e-12
                OR equity < win + tie / (opponents + 1) - 1e-12
                OR equity > lag(equity) OVER (PARTITION BY hand_id ORDER BY opponents)
                OR equity_rank
                   != row_number() OVER (PARTITION BY opponents ORDER BY equity DESC, hand_id)""",
        ),
        # Hands share deals, so their errors may be correlated. The mean error bounds any case.
        Invariant(
            multiway,
            "the average combo has an equal share of the pot",
            f"""SELECT opponents FROM {multiway} JOIN {combos} USING (hand_id) GROUP BY opponents
                HAVING abs(favg(equity) - 1 / (opponents + 1)) > 2 * avg(std_error) + 1e-12""",
        ),
    ]


_BOARDS = comb(48, 5)

INVARIANTS = [
    *(invariant for game in GAMES.values() for invariant in _of_game(game)),
    Invariant(
        "holdem_combo_matchups",
        "results add up to all boards, and give the equity",
        f"""FROM holdem_combo_matchups WHERE wins + ties + losses != {_BOARDS}
            OR {_differs("equity", f"(wins + ties / 2) / {_BOARDS}")}""",
    ),
    # Each row and its mirror image cancel in the XOR, unless they disagree.
    Invariant(
        "holdem_combo_matchups",
        "one side's wins are the other's losses",
        """SELECT 1 FROM holdem_combo_matchups HAVING
           bit_xor(hash(combo_id, opponent_combo_id, wins, losses))
           != bit_xor(hash(opponent_combo_id, combo_id, losses, wins))""",
    ),
    Invariant(
        "holdem_combo_matchups",
        "matchups add up to the results against a random hand",
        """FROM (SELECT combo_id, sum(wins) AS wins, sum(ties) AS ties
                 FROM holdem_combo_matchups GROUP BY combo_id)
           JOIN holdem_combos USING (combo_id) ANTI JOIN holdem_hands USING (hand, wins, ties)""",
    ),
    Invariant(
        "holdem_matchups",
        "results add up to all deals, and give the equity",
        f"FROM holdem_matchups WHERE deals != combo_pairs * {_BOARDS} OR {_CHANCES_DIFFER}",
    ),
    Invariant(
        "holdem_matchups",
        "one side's wins are the other's losses",
        """FROM holdem_matchups a ANTI JOIN holdem_matchups b
           ON a.hand = b.opponent AND a.opponent = b.hand AND a.wins = b.losses""",
    ),
    Invariant(
        "holdem_matchups",
        "matchups add up to the results against a random hand",
        """SELECT hand FROM holdem_matchups m JOIN holdem_hands h USING (hand)
           GROUP BY hand, combos, h.wins, h.ties
           HAVING sum(m.wins) != combos * h.wins OR sum(m.ties) != combos * h.ties""",
    ),
    Invariant(
        "category_frequencies",
        "categories add up to all deals, and give the chances",
        f"""FROM category_frequencies WINDOW deals AS (PARTITION BY deal)
            QUALIFY {_differs("probability", "count / sum(count) OVER deals")}
            OR {_differs("1", "(odds_against + 1) * probability")}
            OR sum(count) OVER deals != CASE deal
                WHEN 'five_card' THEN {comb(52, 5)} WHEN 'six_card' THEN {comb(52, 6)}
                WHEN 'seven_card' THEN {comb(52, 7)} ELSE {comb(52, 4) * _BOARDS} END""",
    ),
    Invariant(
        "category_frequencies",
        "counts are the sums of holdem_categories",
        f"""SELECT deal FROM category_frequencies JOIN holdem_categories USING (category)
            JOIN holdem_combos USING (hand_id)
            WHERE deal = ['five_card', 'six_card', 'seven_card'][board_cards - 2]
            GROUP BY deal, category, count, board_cards HAVING sum(boards)
                != count * {[comb(n, HOLDEM.hole_cards) for n in (5, 6, 7)]}[board_cards - 2]""",
    ),
    Invariant(
        "category_frequencies",
        "counts are the sums of omaha_categories",
        """SELECT category FROM category_frequencies JOIN omaha_categories USING (category)
           JOIN omaha_hands USING (hand_id) WHERE deal = 'omaha' AND street = 'river'
           GROUP BY category, count HAVING sum(boards * combos) != count""",
    ),
    Invariant(
        "flops",
        "weights add up to all flops, and give the probabilities",
        f"""FROM flops QUALIFY sum(combos) OVER () != {comb(52, 3)}
            OR {_differs("probability", f"combos / {comb(52, 3)}")}""",
    ),
]
