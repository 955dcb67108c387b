-- Which Omaha hands can call an all-in against a range?
-- The pot includes the bet, and the price is what the call costs. ev is the call's average gain.
-- Ranges: against
-- Percentages: equity
WITH given AS (SELECT coalesce(getvariable('pot'), '150') AS pot, coalesce(getvariable('price'), '100') AS price),
    amounts AS (
        SELECT
            CASE WHEN try_cast(pot AS DOUBLE) BETWEEN 1e-300 AND 1e300 THEN pot::DOUBLE
                ELSE error('pot must be a number above 0, not ''' || pot || '''.') END AS pot,
            CASE WHEN try_cast(price AS DOUBLE) BETWEEN 0 AND 1e300 THEN price::DOUBLE
                ELSE error('price must be a number of 0 or more, not ''' || price || '''.') END AS price
        FROM given
    ),
    chosen AS (SELECT coalesce(getvariable('against'), '10%') AS against)
SELECT hand, combos, equity, equity * (pot + price) - price AS ev
FROM amounts, query(CASE
    -- The standard ranges are in the small table. Any other needs omaha_matchups.
    WHEN upper(trim(coalesce(getvariable('against'), '10%')))
        IN ('AA', 'KK', 'QQ', 'AA,KK', '5%', '10%', '15%', '20%', '30%', '50%')
    THEN 'SELECT hand, combos, r.equity FROM omaha_vs_ranges r JOIN omaha_hands USING (hand)
          WHERE opponent = (SELECT upper(trim(against)) FROM chosen)'
    ELSE 'FROM omaha_range_equity_by_hand(''*'', getvariable(''against''))'
END)
WHERE equity >= price / (pot + price)
ORDER BY equity DESC, hand;
