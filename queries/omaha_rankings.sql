-- How do Omaha hands rank against a random hand?
-- Ranges: range
-- Percentages: win, tie, equity, top_share
SELECT equity_rank, hand, combos, win, tie, equity, top_share
FROM omaha_hands
WHERE hand IN (SELECT hand FROM omaha_range(coalesce(getvariable('range'), '0.1%')))
ORDER BY equity_rank;
