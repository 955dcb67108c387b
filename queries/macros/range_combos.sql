-- From a range's patterns to its combos, for any game.
--
-- An error() in a filter or in a column of its own can be optimised away, or fire on good rows.
-- So rows are gathered into one list, which the error replaces, and then spread out again.

CREATE MACRO _hand_fits(_pt_pattern, _pt_suffix, _pt_hand, _pt_top_shares) AS
    coalesce(_pt_pattern.suffix = _pt_suffix, true) AND coalesce(_pt_pattern.hand = _pt_hand, true)
    AND _pt_top_shares[_pt_pattern.opponents] > _pt_pattern.shares[1]
    AND _pt_top_shares[_pt_pattern.opponents] <= _pt_pattern.shares[2];

-- Each hand's top share against 1, 2... opponents. Release 1's multiway tables have no such column.
CREATE MACRO _top_shares_by_opponents(_pt_hands, _pt_multiway, _pt_wanted) AS TABLE
SELECT hand_id, list(top_share ORDER BY opponents) AS top_shares
FROM (
    SELECT hand_id, 1 AS opponents, top_share FROM query_table(_pt_hands)
    UNION ALL
    SELECT hand_id, opponents,
        sum(combos) OVER (PARTITION BY opponents ORDER BY m.equity DESC) / sum(combos) OVER (PARTITION BY opponents)
    FROM query_table(_pt_multiway) m JOIN query_table(_pt_hands) USING (hand_id)
    WHERE opponents > 1 AND _pt_wanted
)
GROUP BY hand_id;

-- A problem that starts with % is about its term.
CREATE MACRO _about(_pt_typed, _pt_problem) AS
    CASE WHEN starts_with(_pt_problem, '%') THEN _quote(_pt_typed) || _pt_problem[2:] ELSE _pt_problem END;

-- The first three arguments name tables: the rows of `_range_terms` with their `patterns`, the
-- hands with their `suffix` in capitals and their `top_shares` by opponents, and the combos.
CREATE MACRO _range_combos(_pt_terms, _pt_hands, _pt_combos, _pt_hand_size, _pt_dead) AS TABLE
WITH _pt_checked AS MATERIALIZED (
    SELECT unnest(CASE
        WHEN first_problem IS NOT NULL THEN error(_about(first_problem[1], first_problem[2]))
        WHEN opponents > (SELECT max(len(top_shares)) FROM query_table(_pt_hands))
            THEN error('A percentage such as 15%6h needs the multiway tables. Run `pokertables build`.')
        WHEN broad > 5000 THEN error('The range has over 5,000 different terms with wildcards or percentages.')
        ELSE terms
    END, max_depth := 2)
    FROM (
        SELECT arg_min([typed, problem], place) FILTER (problem IS NOT NULL) AS first_problem,
            count(*) FILTER (length(replace(patterns[1].ranks[1], '%', '')) < _pt_hand_size) AS broad,
            max(list_max(list_transform(patterns, lambda _pt_p: _pt_p.opponents))) AS opponents,
            list({
                side: side, place: place, typed: typed, weight: weight, label: label,
                pattern: patterns[1], exclusions: patterns[2:]
            }) FILTER (is_term) AS terms
        FROM query_table(_pt_terms)
    )
), _pt_open AS MATERIALIZED (
    SELECT *, unnest(pattern.ranks) AS wanted FROM _pt_checked WHERE bit_count(pattern.cards) < _pt_hand_size
), _pt_candidates AS (
    -- Every join is on equal keys, so the work grows with the terms and what they match.
    SELECT side, place, weight, label, exclusions, combo_id, card_mask, ranks, suffix, h.hand, top_shares
    FROM _pt_checked
    JOIN query_table(_pt_combos) ON card_mask = pattern.cards
    JOIN query_table(_pt_hands) h USING (hand_id)
    UNION ALL
    SELECT side, place, weight, label, exclusions, combo_id, card_mask, ranks, suffix, h.hand, top_shares
    FROM _pt_open
    JOIN (
        FROM (SELECT DISTINCT wanted FROM _pt_open)
        JOIN (SELECT DISTINCT ranks FROM query_table(_pt_hands)) ON ranks LIKE wanted
    ) USING (wanted)
    JOIN query_table(_pt_hands) h USING (ranks)
    JOIN query_table(_pt_combos) USING (hand_id)
    WHERE _hand_fits(pattern, suffix, h.hand, top_shares) AND card_mask & pattern.cards = pattern.cards
), _pt_tallies AS MATERIALIZED (
    -- By combo, the weight of the last term that names it. By term, that it names something.
    SELECT side, combo_id, place AS matched_place, arg_max(weight, place) FILTER (is_kept) AS weight,
        max(label) AS label, arg_max(weight, place) FILTER (is_kept AND label IS NULL) AS weight_after_label
    FROM (
        SELECT *, len(list_filter(exclusions, lambda _pt_x:
            _hand_fits(_pt_x, suffix, hand, top_shares) AND card_mask & _pt_x.cards = _pt_x.cards
            AND len(list_filter(_pt_x.ranks, lambda _pt_like: ranks LIKE _pt_like)) > 0
        )) = 0 AS is_kept
        FROM _pt_candidates
    )
    GROUP BY GROUPING SETS ((side, combo_id), (place))
)
SELECT unnest(CASE
    WHEN impossible IS NOT NULL
        THEN error(_quote(impossible) || ' is impossible: no hand has those ranks with those suits.')
    WHEN true_label IS NOT NULL
        THEN error('''' || true_label || '%'' is the share of the terms after it, so it looks like a label. Drop it.')
    WHEN dead_mask >= 0 THEN list_filter(combos, lambda _pt_c: _pt_c.card_mask & dead_mask = 0)
END, max_depth := 2)
FROM (SELECT card_mask(coalesce(_pt_dead::VARCHAR, '')) AS dead_mask),
    (
        SELECT arg_min(typed, place) AS impossible
        FROM _pt_checked
        WHERE pattern.suffix IS NOT NULL AND place NOT IN (SELECT matched_place FROM _pt_tallies WHERE side IS NULL)
    ),
    (
        SELECT max(label) FILTER (abs(label - share) < 0.051) AS true_label
        FROM (
            SELECT max(label) AS label, 100 * sum(weight_after_label) / ncr(52, _pt_hand_size) AS share
            FROM _pt_tallies WHERE side > 0 GROUP BY side
        )
    ),
    (
        SELECT list({
            side: side, combo_id: combo_id, combo: combo, hand: hand, weight: weight,
            card_mask: card_mask
        } ORDER BY combo_id) AS combos
        FROM _pt_tallies JOIN query_table(_pt_combos) USING (combo_id) WHERE weight > 0
    );

-- Of terms that differ only in weight, the last decides. Faulty rows all stay.
CREATE MACRO _distinct_terms(_pt_texts, _pt_hand_size) AS TABLE
SELECT *, _parts(body) AS parts FROM _range_terms(_pt_texts, _pt_hand_size)
QUALIFY problem IS NOT NULL OR place = max(place) OVER (PARTITION BY side, body, is_term);

-- What is wrong with a term, given the first of its parts that has no pattern.
CREATE MACRO _part_problem(_pt_parts, _pt_unknown, _pt_otherwise) AS CASE
    WHEN len(_pt_parts) > 101 THEN '% has over 100 exceptions.'
    WHEN _pt_unknown IS NOT NULL
        THEN coalesce('% holds ' || _repeated_card(_pt_unknown) || ' twice.', _pt_otherwise)
END;
