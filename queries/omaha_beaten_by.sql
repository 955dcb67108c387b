-- What beats these Omaha hands, and so why is AAKK not the best?
-- Each figure is the share of all deals lost to that category.
-- Ranges: range
-- Percentages: equity, up_to_two_pair_share, trips_share, straight_share, flush_share, higher_share
SELECT hand, equity,
    sum(beaten_by_probability) FILTER (category_rank <= 3) AS up_to_two_pair_share,
    sum(beaten_by_probability) FILTER (category = 'three_of_a_kind') AS trips_share,
    sum(beaten_by_probability) FILTER (category = 'straight') AS straight_share,
    sum(beaten_by_probability) FILTER (category = 'flush') AS flush_share,
    sum(beaten_by_probability) FILTER (category_rank >= 7) AS higher_share
FROM omaha_showdowns JOIN omaha_hands USING (hand)
WHERE hand IN (SELECT hand FROM omaha_range(coalesce(getvariable('range'), 'AAKKds,AATTds,AA99ds,AA55ds')))
GROUP BY hand, equity
ORDER BY equity DESC;
