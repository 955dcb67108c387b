-- Which Hold'em hands gain most in multiway pots?
-- The gain is the rise from heads-up in equity, counted in equal shares of the pot.
-- Percentages: heads_up_equity, equity
-- Errors: std_error
WITH chosen AS (SELECT coalesce(getvariable('opponents'), '5')::VARCHAR AS wanted)
SELECT hand, h.equity AS heads_up_equity, h.equity_rank AS heads_up_rank,
    m.equity, std_error, m.equity_rank, m.equity * (opponents + 1) - h.equity * 2 AS gain
FROM holdem_multiway AS m JOIN holdem_hands AS h USING (hand), chosen
WHERE opponents = CASE
    WHEN wanted SIMILAR TO '[1-9]' THEN wanted::INTEGER
    ELSE error('opponents must be from 1 to 9, not ''' || wanted || '''.')
END
ORDER BY gain DESC
LIMIT 20;
