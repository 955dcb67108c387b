-- holdem_turn_equity, with names and shares, and from real cards.
-- Needs: holdem_combos, turns, holdem_turn_equity

CREATE VIEW holdem_turn_equity_named AS
SELECT turn_id, turn, combo_id, combo, hand, wins, ties, 45540 - wins - ties AS losses,
    (wins + ties / 2) / 45540 AS equity, strength, mean_square_strength
FROM holdem_turn_equity JOIN turns USING (turn_id) JOIN holdem_combos USING (combo_id);

CREATE MACRO distinct_turn(text) AS _board(text, 4);
CREATE MACRO try_distinct_turn(text) AS _try_board(text, 4);
CREATE MACRO combo_on_turn(cards, board) AS _combo_on(cards, 2, board, 4);
CREATE MACRO try_combo_on_turn(cards, board) AS _try_combo_on(cards, 2, board, 4);
