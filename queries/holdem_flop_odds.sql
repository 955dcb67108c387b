-- How often does this Hold'em hand hit the flop?
-- Hands: hand
-- Percentages: probability
SELECT hand, feature, flops, probability
FROM holdem_flop_hits
WHERE hand = holdem_hand(coalesce(getvariable('hand'), 'JTs'))
ORDER BY flops DESC, feature;
