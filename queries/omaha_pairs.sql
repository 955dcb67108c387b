-- How often does an Omaha hand hold aces, or any pair?
-- Percentages: probability
SELECT holding, combos, combos / ncr(52, 4) AS probability, ncr(52, 4) / combos AS one_in
FROM (
    SELECT 'at least two aces' AS holding, sum(combos) AS combos FROM omaha_hands WHERE ranks LIKE 'AA%'
    UNION ALL
    SELECT 'at least a pair', sum(combos) FROM omaha_hands WHERE pairing != 'unpaired'
)
ORDER BY combos;
