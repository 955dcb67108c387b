-- A Hold'em range on flops, against one random hand.
-- Needs: holdem_combos, flops, holdem_flop_equity

CREATE MACRO _flop_mask(_pt_text) AS list_transform(
    [try_card_mask(_pt_text)],
    lambda _pt_f: CASE WHEN bit_count(_pt_f) = 3 THEN _pt_f ELSE error(_not_a_board(_pt_text, 3)) END
)[1];

-- The rows pass through a list so that having none is an error, even under count(*).
CREATE MACRO _range_on_flop(_pt_text, _pt_board) AS TABLE
WITH _pt_live AS (
    SELECT r.*, e.* EXCLUDE (flop_id, flop, combo_id, combo, hand)
    FROM holdem_range(_pt_text) r
    JOIN holdem_combos c USING (combo_id)
    JOIN holdem_flop_equity e ON e.combo = _spelled_as_on(c.card_mask, _flop_mask(_pt_board))
    WHERE e.flop = distinct_flop(_pt_board)
)
SELECT unnest(coalesce(_pt_all, error(
    _quote(_pt_text::VARCHAR) || ' has no combo left on the flop ' || _spelled(_flop_mask(_pt_board)) || '.'
)), max_depth := 2)
FROM (SELECT list(_pt_live ORDER BY combo_id) AS _pt_all FROM _pt_live);

-- One row for each combo of the range that the flop leaves, in the suits given.
CREATE MACRO range_on_flop(text, board) AS TABLE FROM _range_on_flop(text, board);

-- A flop in other suits is the tables' flop with the range's suits renamed to match. The 24
-- renamings give one version of a range that names no suits, and up to 24 of one that does.
CREATE MACRO _range_by_flop(_pt_text) AS TABLE
WITH _pt_held AS MATERIALIZED (
        SELECT c.card_mask, r.weight FROM holdem_range(_pt_text) r JOIN holdem_combos c USING (combo_id)
    ),
    _pt_renamings AS (
        SELECT concat(c, d, h, s)::INTEGER AS renaming, [c, d, h, s] AS suits
        FROM range(4) _pt_c(c), range(4) _pt_d(d), range(4) _pt_h(h), range(4) _pt_s(s)
        WHERE (1 << c) + (1 << d) + (1 << h) + (1 << s) = 15
    ),
    -- For each renaming from the tables' suits to real ones, the range in the tables' suits.
    _pt_renamed AS MATERIALIZED (
        SELECT renaming, combo_id, weight
        FROM (
            SELECT renaming, combo_id, _renamed(c.card_mask, suits) AS card_mask
            FROM _pt_renamings CROSS JOIN holdem_combos c
        ) JOIN _pt_held USING (card_mask)
    ),
    -- A version is known by the first renaming that gives it.
    _pt_versions AS MATERIALIZED (
        SELECT renaming, min(renaming) OVER (PARTITION BY held) AS version
        FROM (
            SELECT renaming, string_agg(concat(combo_id, ':', weight) ORDER BY combo_id) AS held
            FROM _pt_renamed GROUP BY renaming
        )
    ),
    -- Real flops that meet the same versions do equally well, and share a row.
    _pt_flops AS (
        SELECT flop_id, version, max(real_mask) AS real_mask, count(*) AS flops
        FROM (
            SELECT flop_id, _renamed(f.card_mask, suits) AS real_mask, min(version) AS version
            FROM _pt_versions JOIN _pt_renamings USING (renaming) CROSS JOIN flops f
            GROUP BY flop_id, real_mask
        )
        GROUP BY flop_id, version
    ),
    _pt_results AS (
        SELECT flop_id, version, sum(weight) AS live_weight,
            sum(weight * equity) / sum(weight) AS equity, sum(weight * strength) / sum(weight) AS strength
        FROM holdem_flop_equity JOIN (
            SELECT renaming AS version, combo_id, weight FROM _pt_renamed
            WHERE renaming IN (SELECT version FROM _pt_versions)
        ) USING (combo_id)
        GROUP BY flop_id, version
    ),
    _pt_rows AS (
        SELECT flop_id, _spelled(real_mask) AS flop, flops,
            flops * live_weight / sum(flops * live_weight) OVER () AS probability, equity, strength
        FROM _pt_flops JOIN _pt_results USING (flop_id, version)
    )
SELECT unnest(coalesce(_pt_all, error(_quote(_pt_text::VARCHAR) || ' holds no combos.')), max_depth := 2)
FROM (SELECT list(_pt_rows ORDER BY flop_id, flop) AS _pt_all FROM _pt_rows);

-- One row for each flop that differs for this range, and that leaves some of it.
CREATE MACRO range_by_flop(text) AS TABLE FROM _range_by_flop(text);
