-- How does this Hold'em range do on each texture of flop, against a random hand?
-- Flops count by how often they come when the range is held, which its own cards change.
-- Ranges: range
-- Percentages: probability, equity, strength
SELECT suit_pattern, pairing, straight_possible, sum(r.probability) AS probability,
    weighted_avg(equity, r.probability) AS equity, weighted_avg(strength, r.probability) AS strength
FROM range_by_flop(coalesce(getvariable('range'), 'TT+,AQs+,AK')) r JOIN flops USING (flop_id)
GROUP BY suit_pattern, pairing, straight_possible
ORDER BY equity DESC;
