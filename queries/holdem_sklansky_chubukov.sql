-- Up to what stack does pushing a Hold'em hand face up beat folding the small blind?
-- These Sklansky-Chubukov numbers are dollars behind, with blinds of 1 and 2. AA has no limit.
-- The column stack is the same in big blinds, before the small blind is posted.
WITH against AS (
        SELECT hand, equity, opponent_combo_id
        FROM holdem_combo_matchups
        JOIN (SELECT hand, min(combo_id) AS combo_id FROM holdem_combos GROUP BY hand) USING (combo_id)
    ),
    -- With S behind, a push gains 3 over a fold if the big blind folds, and 2e - (1 - 2e)S if it
    -- is called and has equity e. The big blind calls with its best so many combos.
    calls AS (
        SELECT hand, 3 * (1225 - count(*) OVER best) + sum(2 * equity) OVER best AS gained,
            sum(1 - 2 * equity) OVER best AS lost_per_dollar
        FROM against
        WINDOW best AS (PARTITION BY hand ORDER BY equity, opponent_combo_id)
    ),
    limits AS (
        SELECT hand, min(gained / lost_per_dollar) FILTER (lost_per_dollar > 0) AS dollars
        FROM calls
        GROUP BY hand
    )
SELECT hand, round(dollars, 6) AS number, round((dollars + 1) / 2, 2) AS stack
FROM limits
ORDER BY dollars DESC NULLS FIRST;
