-- How do a hand's equity and rank change as Omaha players are added?
SELECT hand, opponents, equity, std_error, equity_rank
FROM omaha_multiway
WHERE hand = omaha_hand(coalesce(getvariable('hand'), '(AJ)(AT)'))
ORDER BY opponents;
