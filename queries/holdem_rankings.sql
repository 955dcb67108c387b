-- How do Hold'em hands rank against a random hand?
-- Ranges: range
-- Percentages: win, tie, equity, top_share
SELECT equity_rank, hand, combos, win, tie, equity, top_share
FROM holdem_hands
WHERE hand IN (SELECT hand FROM holdem_range(coalesce(getvariable('range'), '*')))
ORDER BY equity_rank;
