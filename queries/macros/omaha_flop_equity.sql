-- omaha_flop_equity, with names and shares, and from real cards.
-- Needs: omaha_combos, flops, omaha_flop_equity

CREATE VIEW omaha_flop_equity_named AS
SELECT flop_id, flop, combo_id, combo, hand, wins, ties, 122175900 - wins - ties AS losses,
    (wins + ties / 2) / 122175900 AS equity
FROM omaha_flop_equity JOIN flops USING (flop_id) JOIN omaha_combos USING (combo_id);

CREATE MACRO omaha_combo_on_flop(cards, board) AS _combo_on(cards, 4, board, 3);
CREATE MACRO try_omaha_combo_on_flop(cards, board) AS _try_combo_on(cards, 4, board, 3);
