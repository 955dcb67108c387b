-- How does each hand of this Hold'em range do on this flop, against a random hand?
-- Combos of a hand that do equally well share a row, with one as an example.
-- Ranges: range
-- Percentages: equity, strength
SELECT hand, arg_max(combo, combo_id) AS example, count(*) AS combos, category, equity, strength,
    mean_square_strength
FROM range_on_flop(
    coalesce(getvariable('range'), 'TT+,AQs+,AK'), coalesce(getvariable('board'), 'Kh9h4c')
)
GROUP BY hand, category, equity, strength, mean_square_strength
ORDER BY equity DESC, max(combo_id) DESC;
