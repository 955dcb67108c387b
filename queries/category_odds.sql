-- How often does each category come?
-- The deal is five_card, six_card, seven_card or omaha.
-- Percentages: probability
WITH chosen AS (SELECT coalesce(getvariable('deal'), 'five_card') AS wanted)
SELECT category, count, probability, odds_against, distinct_values
FROM category_frequencies, chosen
WHERE deal = CASE
    WHEN wanted IN (SELECT deal FROM category_frequencies) THEN wanted
    ELSE error('deal must be five_card, six_card, seven_card or omaha, not ''' || wanted || '''.')
END
ORDER BY category_rank DESC;
