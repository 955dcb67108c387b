-- Hold'em ranges.
-- Needs: holdem_combos, holdem_hands

CREATE MACRO _holdem_terms(_pt_texts) AS TABLE
SELECT * REPLACE (coalesce(problem, CASE WHEN is_term THEN _part_problem(parts, unknown_part, CASE
    WHEN regexp_full_match(unknown_part, '[2-9TJQKA](X[2-9TJQKA][CDHSX]|[CDHS][2-9TJQKA]X)')
    THEN '% is not a Hold''em range term: x is a card, not a suit. Write AhK, AKs or AKo, or use --game omaha.'
    WHEN regexp_full_match(unknown_part, _omaha_places_regex() || '|[2-9TJQKA]*(\([2-9TJQKA]+\)[2-9TJQKA]*)+')
        AND length(regexp_replace(unknown_part, '[^2-9TJQKAX*]', '', 'g')) > 2
        AND NOT _is_unclear_in_omaha(unknown_part)
    THEN '% is valid only in Omaha. Use --game omaha, or omaha_range in SQL.'
    ELSE '% is not a Hold''em range term. Write terms such as QQ+, AKs, A5s-A2s, AhKh or 15%.'
END) END) AS problem)
FROM (
    SELECT *, parts[list_position(list_transform(patterns, lambda _pt_p: _pt_p IS NULL), true)] AS unknown_part
    FROM (
        SELECT *, list_transform(parts, lambda _pt_part, _pt_i: CASE
            WHEN contains(_pt_part, '%') THEN _share_pattern(_pt_part, 10)
            ELSE _holdem_pattern(_pt_part, _pt_i > 1)
        END) AS patterns
        FROM _distinct_terms(_pt_texts, 2)
    )
);

-- Replaced once the multiway table is built.
CREATE MACRO _holdem_top_shares(_pt_wanted) AS TABLE SELECT hand_id, [top_share] AS top_shares FROM holdem_hands;

CREATE MACRO _holdem_ranges(_pt_texts, _pt_dead) AS TABLE
WITH _pt_holdem_terms AS (FROM _holdem_terms(_pt_texts)),
    _pt_holdem_hands AS (
        SELECT hand_id, hand, ranks, top_shares, upper(hand[3]) AS suffix
        FROM holdem_hands JOIN _holdem_top_shares(_names_players(_pt_texts::VARCHAR)) USING (hand_id)
    )
FROM _range_combos('_pt_holdem_terms', '_pt_holdem_hands', 'holdem_combos', 2, _pt_dead);

-- One row for each live combo of the range.
CREATE MACRO holdem_range(text, dead := '') AS TABLE
SELECT combo_id, combo, hand, weight FROM _holdem_ranges([text::VARCHAR], dead);
