-- How often am I dealt a pair, suited cards or offsuit cards?
-- Percentages: probability
SELECT CASE WHEN pairing = 'one_pair' THEN 'pair' ELSE suit_shape END AS shape,
    count(*) AS hands, sum(combos) AS combos, sum(probability) AS probability, 1 / sum(probability) AS one_in
FROM holdem_hands
GROUP BY shape
ORDER BY combos;
