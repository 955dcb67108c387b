-- Omaha ranges.
-- Needs: omaha_combos, omaha_hands

-- Lone ranks in a row, or NULL. A A K K looks like one hand, but as terms it is any ace or king.
CREATE MACRO _spread_ranks(_pt_text) AS nullif(regexp_extract(
    _plain_spacing(_pt_text),
    replace('(?:^|[\s,;\[\]])(R(?:[\s,;]+R)+)(?:[\s,;:@\[\]]|$)', 'R', '(?:10|[2-9tjqkax*])'), 1, 'i'
), '');

-- A range with a name in parentheses is a list of names, as solvers and our tables write them.
CREATE MACRO _omaha_terms(_pt_text) AS TABLE
SELECT * REPLACE (coalesce(spread, typed) AS typed, CASE
    WHEN spread IS NOT NULL
        THEN '% could be one hand or several. Write AAKK for one, or A***,K*** for either rank.'
    WHEN problem IS NOT NULL OR NOT is_term THEN problem
    ELSE _part_problem(parts, unknown_part, CASE
        WHEN _is_unclear_in_omaha(unknown_part)
        THEN '% means different things in different tools. Give four places and a suffix, '
            || 'as in AA**ss, AKQJds or AKQJms, or put a card first, as in JsAKQ.'
        ELSE '% is not an Omaha range term. Write terms such as AA, AAKKds, AsKs**, (AK)(AK) or 15%.'
    END)
END AS problem)
FROM (
    SELECT *, parts[list_position(list_transform(patterns, lambda _pt_p: _pt_p IS NULL), true)] AS unknown_part
    FROM (
        SELECT *, list_transform(parts, lambda _pt_part: CASE
            WHEN contains(_pt_part, '%') THEN _share_pattern(_pt_part, 9)
            ELSE _omaha_pattern(_pt_part, is_names)
        END) AS patterns
        FROM (
            SELECT *, bool_or(contains(body, '(')) OVER () AS is_names,
                (SELECT _spread_ranks(_pt_text::VARCHAR)) AS spread
            FROM _distinct_terms([_pt_text::VARCHAR], 4)
        )
    )
);

-- Replaced once the multiway table is built.
CREATE MACRO _omaha_top_shares(_pt_wanted) AS TABLE SELECT hand_id, [top_share] AS top_shares FROM omaha_hands;

-- One row for each live combo of the range.
CREATE MACRO omaha_range(text, dead := '') AS TABLE
WITH _pt_omaha_terms AS (FROM _omaha_terms(text)),
    _pt_omaha_hands AS (
        SELECT hand_id, hand, ranks, top_shares, upper(label[5:]) AS suffix
        FROM omaha_hands JOIN _omaha_top_shares(_names_players(text::VARCHAR)) USING (hand_id)
    )
SELECT combo_id, combo, hand, weight
FROM _range_combos('_pt_omaha_terms', '_pt_omaha_hands', 'omaha_combos', 4, dead);
