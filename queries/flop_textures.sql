-- How often is the flop paired, monotone or connected?
-- Percentages: probability
SELECT suit_pattern, pairing, straight_possible,
    count(*) AS distinct_flops, sum(combos) AS combos, sum(probability) AS probability
FROM flops
GROUP BY ALL
ORDER BY combos DESC, suit_pattern;
