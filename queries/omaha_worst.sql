-- Which Omaha hands are worst against a random hand?
-- Percentages: equity
SELECT equity_rank, hand, label, combos, equity
FROM omaha_hands
ORDER BY equity_rank DESC
LIMIT 20;
