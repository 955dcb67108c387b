-- Exact preflop Omaha equity, from omaha_matchups.
-- Needs: omaha_combos, omaha_hands

-- omaha_equity_rows.sql replaces this once the table is built. Every caller reads `hand_id`.
CREATE MACRO _omaha_matchups() AS TABLE
SELECT error(
        'omaha_matchups is not built: run `pokertables build omaha_matchups`, which takes about 2 min of CPU and 1.2 GB.'
    )::BIGINT AS hand_id,
    0 AS opponent_id, 0 AS opponent_combos, 0 AS wins, 0 AS ties;

CREATE MACRO _omaha_opponents(_pt_hand) AS TABLE
SELECT theirs.hand AS opponent, opponent_combos, m.wins / boards AS win, m.ties / boards AS tie,
    (m.wins + m.ties / 2) / boards AS equity
FROM (SELECT hand_id FROM (SELECT omaha_hand(_pt_hand) AS hand) JOIN omaha_hands USING (hand))
JOIN (SELECT *, opponent_combos * 1086008 AS boards FROM _omaha_matchups()) m USING (hand_id)
JOIN omaha_hands theirs ON theirs.hand_id = opponent_id
ORDER BY (m.wins + m.ties / 2) / boards, opponent;

-- One row for each hand that this one can meet, the toughest first. The chances are the hand's own.
CREATE MACRO omaha_opponents(hand) AS TABLE FROM _omaha_opponents(hand);

-- Creating a macro binds all that it calls, and ranges are slow to bind. So this one has only its
-- columns until the end of the file.
CREATE MACRO _omaha_whole_hands(_pt_text) AS TABLE
SELECT 0 AS hand_id, '' AS hand, 0 AS combos, 0.0 AS weight;

-- Weighted counts of boards, by hero hand. The table holds each matchup from both seats, and is in
-- order of hand_id, so only the rows of the range with fewer hands are read.
CREATE MACRO _omaha_range_results(_pt_hero, _pt_opponent) AS TABLE
WITH _pt_ours AS MATERIALIZED (FROM _omaha_whole_hands(_pt_hero)),
    _pt_theirs AS MATERIALIZED (FROM _omaha_whole_hands(_pt_opponent)),
    _pt_fewer AS MATERIALIZED (
        SELECT (SELECT count(*) FROM _pt_ours) <= (SELECT count(*) FROM _pt_theirs) AS is_ours
    ),
    _pt_sums AS (
        SELECT m.hand_id, sum(h.combos * o.weight * m.wins) AS wins, sum(h.combos * o.weight * m.ties) AS ties,
            sum(h.combos * o.weight * opponent_combos) AS met
        FROM (SELECT hand_id, combos FROM _pt_ours, _pt_fewer WHERE is_ours) h
        JOIN _omaha_matchups() m ON h.hand_id = m.hand_id
        JOIN _pt_theirs o ON o.hand_id = m.opponent_id
        GROUP BY m.hand_id
        UNION ALL
        SELECT m.opponent_id, sum(weight * (opponent_combos * 1086008 - m.wins - m.ties)), sum(weight * m.ties),
            sum(weight * opponent_combos)
        FROM (SELECT hand_id, combos * weight AS weight FROM _pt_theirs, _pt_fewer WHERE NOT is_ours) o
        JOIN _omaha_matchups() m ON o.hand_id = m.hand_id
        GROUP BY m.opponent_id
    ),
    _pt_results AS (
        SELECT hand, combos, weight * wins AS wins, weight * ties AS ties, weight * met * 1086008 AS deals
        FROM _pt_sums JOIN _pt_ours USING (hand_id)
    )
SELECT unnest(CASE
    WHEN results IS NULL AND hands > 0 THEN error(concat(
        _quote(_pt_hero::VARCHAR), ' against ', _quote(_pt_opponent::VARCHAR),
        ' is impossible: every pair of combos shares a card.'
    ))
    ELSE results
END, max_depth := 2)
FROM (SELECT list(_pt_results) AS results FROM _pt_results),
    -- Counting both ranges meets any error in them, even where no row is read.
    (SELECT count(*) AS hands FROM (FROM _pt_ours UNION ALL FROM _pt_theirs));

-- One row. HAVING makes even count(*) read the results, and so meet any error.
CREATE MACRO omaha_range_equity(hero, opponent) AS TABLE
SELECT sum(wins) / sum(deals) AS win, sum(ties) / sum(deals) AS tie, sum(wins + ties / 2) / sum(deals) AS equity
FROM _omaha_range_results(hero, opponent)
HAVING count(*) > 0;

-- One row for each hero hand that can meet the opponent's range, best first.
CREATE MACRO omaha_range_equity_by_hand(hero, opponent) AS TABLE
SELECT hand, combos, wins / deals AS win, ties / deals AS tie, (wins + ties / 2) / deals AS equity
FROM _omaha_range_results(hero, opponent)
ORDER BY equity DESC, hand;

-- A range as whole hands. The table has summed over each hand's combos, so they must weigh the same.
CREATE OR REPLACE MACRO _omaha_whole_hands(_pt_text) AS TABLE
SELECT unnest(CASE
    WHEN hands IS NULL THEN error(_quote(_pt_text::VARCHAR) || ' holds no combos.')
    WHEN split IS NOT NULL THEN error(concat(
        _quote(_pt_text::VARCHAR), ' tells suits apart within the hand ', split,
        '. Name whole hands, or use `pokertables equity --game omaha`.'
    ))
    ELSE hands
END, max_depth := 2)
FROM (
    SELECT list({hand_id: hand_id, hand: hand, combos: combos, weight: most}) AS hands,
        arg_min(hand, equity_rank) FILTER (held < combos OR least < most) AS split
    FROM (
        SELECT hand, count(*) AS held, min(weight) AS least, max(weight) AS most
        FROM omaha_range(_pt_text) GROUP BY hand
    )
    JOIN omaha_hands USING (hand)
);
