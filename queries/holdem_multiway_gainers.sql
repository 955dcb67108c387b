-- Which Hold'em hands gain most in multiway pots?
-- A multiple is equity over an equal share of the pot. The gain is its rise from heads-up.
SELECT hand, h.equity AS heads_up_equity, h.equity_rank AS heads_up_rank,
    m.equity, std_error, m.equity_rank, m.equity * (opponents + 1) - h.equity * 2 AS gain
FROM holdem_multiway AS m JOIN holdem_hands AS h USING (hand)
WHERE opponents = _opponents(coalesce(getvariable('opponents'), '5'), 9)
ORDER BY gain DESC
LIMIT 20;
