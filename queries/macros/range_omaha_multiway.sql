-- Lets omaha_range() read 15%6h. It works without this file, before the simulations end.
-- Needs: omaha_hands, omaha_multiway

-- Each hand's top share against 1, 2... opponents. Release 1's table has no such column.
CREATE OR REPLACE MACRO _omaha_top_shares(_pt_wanted) AS TABLE
SELECT hand_id, list(top_share ORDER BY opponents) AS top_shares
FROM (
    SELECT hand_id, 1 AS opponents, top_share FROM omaha_hands
    UNION ALL
    SELECT hand_id, opponents, sum(combos) OVER (PARTITION BY opponents ORDER BY m.equity DESC) / 270725
    FROM omaha_multiway m JOIN omaha_hands USING (hand_id)
    WHERE opponents > 1 AND _pt_wanted
)
GROUP BY hand_id;
