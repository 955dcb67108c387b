-- How do a hand's equity and rank change as Hold'em players are added?
-- A row with a standard error is simulated, and its rank is approximate.
-- Hands: hand
-- Percentages: equity
-- Errors: std_error
SELECT hand, opponents, equity, std_error, equity_rank
FROM holdem_multiway
WHERE hand = holdem_hand(coalesce(getvariable('hand'), 'JTs'))
ORDER BY opponents;
