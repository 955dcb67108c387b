-- Which hand wins when random Omaha hands all see the river?
-- Two players are exact, and more are simulated.
-- Percentages: probability
-- Errors: std_error
WITH chosen AS (SELECT coalesce(getvariable('players'), '9')::VARCHAR AS wanted)
SELECT category, probability, std_error
FROM omaha_winning_hands, chosen
WHERE players = CASE
    WHEN wanted SIMILAR TO '[2-9]' THEN wanted::INTEGER
    ELSE error('players must be from 2 to 9, not ''' || wanted || '''.')
END
ORDER BY category_rank DESC;
