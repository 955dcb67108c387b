-- How often is an Omaha hand double suited, rainbow and so on?
-- Ranges: range
-- Percentages: probability
SELECT suit_shape, count(DISTINCT hand) AS hands, count(*) AS combos,
    count(*) / ncr(52, 4) AS probability, ncr(52, 4) / count(*) AS one_in
FROM omaha_range(coalesce(getvariable('range'), '*')) JOIN omaha_hands USING (hand)
GROUP BY suit_shape
ORDER BY combos DESC, suit_shape;
