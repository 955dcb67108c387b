-- holdem_river_equity, with names and shares, and from real cards.
-- Needs: holdem_combos, rivers, holdem_river_equity

CREATE VIEW holdem_river_equity_named AS
SELECT river_id, river, combo_id, combo, hand, wins, ties, 990 - wins - ties AS losses,
    (wins + ties / 2) / 990 AS equity
FROM holdem_river_equity JOIN rivers USING (river_id) JOIN holdem_combos USING (combo_id);

CREATE MACRO distinct_river(text) AS _board(text, 5);
CREATE MACRO try_distinct_river(text) AS _try_board(text, 5);
CREATE MACRO combo_on_river(cards, board) AS _combo_on(cards, 2, board, 5);
CREATE MACRO try_combo_on_river(cards, board) AS _try_combo_on(cards, 2, board, 5);
