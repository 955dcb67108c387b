-- How does one Hold'em hand do against each of some others?
SELECT hand, opponent, win, tie, equity, probability_to_odds(equity) AS odds_in_favour
FROM holdem_matchups
WHERE hand = holdem_hand(coalesce(getvariable('hand'), 'A8o'))
    AND opponent IN (SELECT hand FROM holdem_range(coalesce(getvariable('opponents'), 'ATo+')))
ORDER BY equity;
