-- Does one Omaha hand overtake another as players are added?
-- The lead is the first hand's, in standard errors. Within 2 either way, it may be noise.
-- Its error takes the two hands' errors as independent, though they share deals.
-- Four bare ranks, such as AAKK, name the rainbow hand.
-- Hands: hand, other
-- Percentages: equity, other_equity
-- Errors: lead_std_error
SELECT opponents, a.hand, a.equity, b.hand AS other, b.equity AS other_equity,
    sqrt(a.std_error ** 2 + b.std_error ** 2) AS lead_std_error,
    (a.equity - b.equity) / nullif(lead_std_error, 0) AS lead_in_errors
FROM omaha_multiway AS a JOIN omaha_multiway AS b USING (opponents)
WHERE a.hand = omaha_hand(coalesce(getvariable('hand'), '(AJ)(AT)'))
    AND b.hand = omaha_hand(coalesce(getvariable('other'), '(AT)(AT)'))
ORDER BY opponents;
