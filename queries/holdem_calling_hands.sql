-- Which Hold'em hands have enough equity against a range?
-- Give equity (else 0.4), or the pot, with the bet, and the price of calling all-in.
-- Ranges: against
-- Chances: equity
-- Percentages: equity
WITH given AS (
        SELECT coalesce(getvariable('equity'), '')::VARCHAR AS wanted,
            coalesce(getvariable('pot'), '')::VARCHAR AS pot_given,
            coalesce(getvariable('price'), '')::VARCHAR AS price_given,
            try_cast(pot_given AS DOUBLE) AS pot, try_cast(price_given AS DOUBLE) AS price
    ),
    chosen AS (
        SELECT pot, price, CASE
            WHEN concat(pot_given, price_given) = '' THEN CASE
                WHEN wanted = '' THEN 0.4
                WHEN try_cast(wanted AS DOUBLE) BETWEEN 0 AND 1 THEN wanted::DOUBLE
                ELSE error('equity must be from 0 to 1, such as 0.25, not ''' || wanted || '''.')
            END
            WHEN wanted != '' OR '' IN (pot_given, price_given)
                THEN error('Give either the equity, or both the pot and the price.')
            WHEN pot BETWEEN 1e-300 AND 1e300 IS NOT TRUE
                THEN error('pot must be a number above 0, not ''' || pot_given || '''.')
            WHEN price BETWEEN 0 AND 1e300 IS NOT TRUE
                THEN error('price must be a number of 0 or more, not ''' || price_given || '''.')
            ELSE price / (pot + price)
        END AS needed
        FROM given
    )
    -- ev, the call's average gain, is shown when there is a pot.
SELECT COLUMNS(lambda name: name != 'ev' OR concat(getvariable('pot')) != '')
FROM (
    SELECT hand, combos, equity, equity * (pot + price) - price AS ev
    FROM range_equity_by_hand('*', coalesce(getvariable('against'), '15%')), chosen
    WHERE equity >= needed
)
ORDER BY equity DESC, hand;
