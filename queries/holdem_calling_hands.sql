-- Which Hold'em hands have enough equity against a range?
SELECT hand, combos, equity
FROM range_equity_by_hand('*', coalesce(getvariable('against'), '15%'))
WHERE equity >= _chance('equity', coalesce(getvariable('equity'), '0.4'))
ORDER BY equity DESC, hand;
