-- How does one Hold'em hand do against each of some others?
-- Ranges: hand, against
-- Percentages: win, tie, equity
SELECT coalesce(getvariable('hand'), 'A8o') AS hand, theirs.hand AS opponent, combos AS opponent_combos,
    1 - theirs.win - tie AS win, tie, 1 - theirs.equity AS equity,
    odds_against(theirs.equity) AS odds_in_favour
FROM range_equity_by_hand(
    coalesce(getvariable('against'), 'ATo+'), coalesce(getvariable('hand'), 'A8o')
) AS theirs
ORDER BY theirs.equity DESC, opponent;
