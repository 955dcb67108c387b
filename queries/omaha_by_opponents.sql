-- How do a hand's equity and rank change as Omaha players are added?
-- A row with a standard error is simulated, and its rank is approximate.
-- Four bare ranks, such as AAKK, name the rainbow hand.
-- Hands: hand
-- Percentages: equity
-- Errors: std_error
SELECT hand, opponents, equity, std_error, equity_rank
FROM omaha_multiway
WHERE hand = omaha_hand(coalesce(getvariable('hand'), '(AJ)(AT)'))
ORDER BY opponents;
