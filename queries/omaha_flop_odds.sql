-- How often does this Omaha hand hit the flop?
-- Four bare ranks, such as AAKK, name the rainbow hand.
-- Hands: hand
-- Percentages: probability
SELECT hand, feature, flops, probability
FROM omaha_flop_hits
WHERE hand = omaha_hand(coalesce(getvariable('hand'), '(AJ)(AT)'))
ORDER BY flops DESC, feature;
