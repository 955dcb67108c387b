-- Which Hold'em hands have enough equity against a range?
WITH chosen AS (SELECT coalesce(getvariable('equity'), '0.4') AS wanted)
SELECT hand, combos, equity
FROM range_equity_by_hand('*', coalesce(getvariable('against'), '15%')), chosen
WHERE equity >= CASE
    WHEN try_cast(wanted AS DOUBLE) BETWEEN 0 AND 1 THEN wanted::DOUBLE
    ELSE error('equity must be from 0 to 1, such as 0.25, not ''' || wanted || '''.')
END
ORDER BY equity DESC, hand;
