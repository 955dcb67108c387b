-- How many combos of each hand do dead cards leave?
-- Ranges: range
SELECT hand, count(*) AS combos, count(live.combo_id) AS live_combos
FROM holdem_range(coalesce(getvariable('range'), 'QQ+,AK'))
LEFT JOIN (
    SELECT combo_id FROM holdem_range('*', dead := coalesce(getvariable('dead'), 'AhKh'))
) AS live USING (combo_id)
GROUP BY hand
ORDER BY max(combo_id) DESC;
