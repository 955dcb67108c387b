-- What are an Omaha hand's best and worst matchups?
-- Hands: hand
-- Percentages: win, tie, equity
WITH chosen AS (SELECT coalesce(getvariable('top'), '5') AS shown)
SELECT opponent, opponent_combos, win, tie, equity
FROM omaha_opponents(coalesce(getvariable('hand'), '(AK)(AK)')), chosen
QUALIFY least(row_number() OVER (ORDER BY equity, opponent), row_number() OVER (ORDER BY equity DESC, opponent DESC))
    <= CASE
        WHEN regexp_full_match(shown::VARCHAR, '0*[1-9]\d*') THEN shown::DOUBLE
        ELSE error('top must be a whole number above 0, such as 5, not ''' || shown || '''.')
    END
ORDER BY equity DESC, opponent;
