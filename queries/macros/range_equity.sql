-- Exact preflop Hold'em equity of one range against another. Each pair of combos that share no
-- card counts by the product of their weights, which is what card removal means.
-- Needs: holdem_combos, holdem_hands, holdem_combo_matchups

-- Weighted counts of boards, by hero hand.
CREATE MACRO _range_results(_pt_hero, _pt_opponent) AS TABLE
WITH _pt_sides AS MATERIALIZED (FROM _holdem_ranges([_pt_hero::VARCHAR, _pt_opponent::VARCHAR], '')),
    _pt_results AS (
        SELECT hand, count(*) AS combos, sum(weight * wins) AS wins, sum(weight * ties) AS ties,
            sum(weight * deals) AS deals
        FROM (
            SELECT m.combo_id, sum(o.weight * wins) AS wins, sum(o.weight * ties) AS ties,
                sum(o.weight * (wins + ties + losses)) AS deals
            FROM holdem_combo_matchups m
            JOIN _pt_sides h ON h.side = 1 AND h.combo_id = m.combo_id
            JOIN _pt_sides o ON o.side = 2 AND o.combo_id = m.opponent_combo_id
            GROUP BY m.combo_id
        )
        JOIN _pt_sides USING (combo_id)
        WHERE side = 1
        GROUP BY hand
    )
SELECT unnest(CASE
    WHEN always_hero IS NULL OR always_opponent IS NULL
        THEN error(_quote(_if(always_hero IS NULL, hero_text, opponent_text)) || ' holds no combos.')
    WHEN results IS NULL THEN error(concat(
        _quote(hero_text), ' against ', _quote(opponent_text), ' is impossible: ',
        coalesce(
            'both hold ' || _cards_of(always_hero & always_opponent)[1],
            'every pair of combos shares a card'
        ), '.'
    ))
    ELSE results
END, max_depth := 2)
FROM (SELECT _pt_hero::VARCHAR AS hero_text, _pt_opponent::VARCHAR AS opponent_text),
    (SELECT list(_pt_results) AS results FROM _pt_results),
    (
        -- The cards that every combo of a side holds.
        SELECT bit_and(card_mask) FILTER (side = 1) AS always_hero,
            bit_and(card_mask) FILTER (side = 2) AS always_opponent
        FROM _pt_sides
    );

-- One row. HAVING makes even count(*) read the results, and so meet any error.
CREATE MACRO range_equity(hero, opponent) AS TABLE
SELECT sum(wins) / sum(deals) AS win, sum(ties) / sum(deals) AS tie, sum(wins + ties / 2) / sum(deals) AS equity
FROM _range_results(hero, opponent)
HAVING count(*) > 0;

-- One row for each hero hand, best first. `combos` counts those that can meet the opponent's range.
CREATE MACRO range_equity_by_hand(hero, opponent) AS TABLE
SELECT hand, combos, wins / deals AS win, ties / deals AS tie, (wins + ties / 2) / deals AS equity
FROM _range_results(hero, opponent)
ORDER BY equity DESC, hand;
