-- How do a hand's equity and rank change as Hold'em players are added?
SELECT hand, opponents, equity, std_error, equity_rank
FROM holdem_multiway
WHERE hand = holdem_hand(coalesce(getvariable('hand'), 'JTs'))
ORDER BY opponents;
