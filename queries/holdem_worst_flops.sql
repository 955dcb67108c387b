-- Which flops are worst for this Hold'em range, against a random hand?
-- A row stands for all the flops that differ from it only by suits, and do as well.
-- Ranges: range
-- Percentages: probability, equity, strength
SELECT flop, flops, probability, equity, strength
FROM range_by_flop(coalesce(getvariable('range'), 'TT+,AQs+,AK'))
ORDER BY round(equity, 12), flop_id DESC, flop DESC
LIMIT 20;
