-- How do the five-card counts follow from combinations?
-- Each category is ways to pick its ranks, times ways to pick their suits.
-- Five ranks make a straight in 10 ways, and five cards share a suit in 4.
-- The counted column comes from evaluating all 2,598,960 hands.
WITH ways(category, formula, ranks, suits) AS (VALUES
    ('royal_flush', '1 x 4', 1, 4),
    ('straight_flush', '9 x 4', 9, 4),
    ('four_of_a_kind', '13 x 12 x 4', 13 * 12, 4),
    ('full_house', '13 x 12 x C(4,3) x C(4,2)', 13 * 12, ncr(4, 3) * ncr(4, 2)),
    ('flush', '(C(13,5) - 10) x 4', ncr(13, 5) - 10, 4),
    ('straight', '10 x (4^5 - 4)', 10, 4 ** 5 - 4),
    ('three_of_a_kind', '13 x C(12,2) x C(4,3) x 4^2', 13 * ncr(12, 2), ncr(4, 3) * 4 ** 2),
    ('two_pair', 'C(13,2) x 11 x C(4,2)^2 x 4', ncr(13, 2) * 11, ncr(4, 2) ** 2 * 4),
    ('one_pair', '13 x C(12,3) x C(4,2) x 4^3', 13 * ncr(12, 3), ncr(4, 2) * 4 ** 3),
    ('high_card', '(C(13,5) - 10) x (4^5 - 4)', ncr(13, 5) - 10, 4 ** 5 - 4)
)
SELECT category, formula, (ranks * suits)::BIGINT AS derived, count AS counted
FROM ways JOIN category_frequencies USING (category)
WHERE deal = 'five_card'
ORDER BY category_rank DESC;
