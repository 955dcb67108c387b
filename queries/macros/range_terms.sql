-- Splits ranges into terms with weights. Nothing here depends on the game but the hand size.
-- The Python parser reads more forms. Text that it would read otherwise must be refused here.
--
-- The parser takes a list of ranges, since planning it costs more than running it. `side` says
-- which range a row is from.

CREATE MACRO _card_regex() AS '(?:10|[2-9tjqka])[cdhs♠♤♥♡♦♢♣♧]';

-- Spaces inside a term are closed up, and brackets round cards dropped. The last token is ''.
CREATE MACRO _range_tokens(_pt_text) AS regexp_extract_all(
    regexp_replace(regexp_replace(
        _plain_spacing(_pt_text),
        ' *([:@!]) *| +([+%])| +(-) +', '\1\2\3', 'g'),
        '\[ *((?:' || _card_regex() || '[ ,-]*)+)\]', ' \1', 'gi'),
    '\[[^\[\]\n]*\]'
    -- A weight with a decimal comma stays whole, to be refused: AK:0,25 is not AK:0 and 52.
    || '|[^\s,;\[\]]*[:@]0,\d+%?(?:[\s,;\[\]]|$)'
    || '|[^\s,;\[\]]+|[\[\]]'
) || [''];

CREATE MACRO _number(_pt_text) AS CASE
    WHEN regexp_full_match(_pt_text, '(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?') THEN try_cast(_pt_text AS DOUBLE)
END;

-- :0.5, :50%, @50 and @50% are all a half. NULL if it is no number.
CREATE MACRO _weight(_pt_text) AS _number(regexp_replace(_pt_text[2:], '%$', ''))
    / CASE WHEN _pt_text LIKE '@%' OR suffix(_pt_text, '%') THEN 100 ELSE 1 END;

-- Two lines with a bare percentage beside something else, or one with 100%, are a sheet's rows.
CREATE MACRO _has_rows_in_percent(_pt_lines) AS len(_pt_lines) > 1 AND list_sum(list_transform(
    _pt_lines, lambda _pt_l: regexp_matches(
        _pt_l, '([^-,; :@!] |[^,; ] *[,;])[,; ]*[0-9.]+ ?%([,; ]|$)|^[,; ]*[0-9.]+ ?%[,; ]+[^-,; :@!]'
    )::INTEGER * (1 + regexp_matches(_pt_l, '100 ?%')::INTEGER)
)) > 1;

-- Lines of names or percentages may be a grid, in which AK is suited or offsuit by its place, if
-- they have an empty cell or a name twice. `_pt_names` are those with no s or o, and not pairs.
CREATE MACRO _may_be_grid(_pt_cells, _pt_names) AS
    list_unique(list_transform(_pt_names, lambda _pt_n: least(_pt_n, reverse(_pt_n)))) < len(_pt_names)
    OR (len(_pt_names) > 0 OR contains(_pt_cells, '%')) AND regexp_matches(_pt_cells, '(^|[\r\n,]) *,')
        AND NOT regexp_matches(_pt_cells, '[!\[]|[^eE\s,][-+]');

CREATE MACRO _bare_names(_pt_text) AS list_filter(
    regexp_extract_all(replace(upper(_pt_text), '10', 'T'), '(?:^|[\s,])([2-9TJQKA]{2})\b', 1),
    lambda _pt_name: _pt_name[1] != _pt_name[2]
);

-- Text with two readings, as in ranges/doubts.py. `_pt_commas` has commas for semicolons and tabs.
CREATE MACRO _doubt(_pt_commas) AS CASE
    WHEN list_max(list_transform(
        regexp_extract_all(_pt_commas, '[@\[] *(\d*\.?\d+(?:[eE][-+]?\d+)?)(?:[\s,\[\]]|$)', 1),
        lambda _pt_figure: _pt_figure::DOUBLE
    )) BETWEEN 1e-300 AND 1 THEN 'A weight such as @0.5 could be a half, or half a percent. Write AK:0.5 or AK:0.5%.'
    WHEN regexp_matches(_pt_commas, '@\d+,[2-9]{2}([\s,]|$)')
        AND list_bool_or(list_transform(regexp_extract_all(_pt_commas, '@(\d+,[2-9]{2})\b', 1),
            lambda _pt_w: _pt_w[-1] != _pt_w[-2] OR _pt_w[:-4] = _pt_w[-2:]))
        THEN 'A weight such as @33,33 could be one weight, or a weight and a hand. Write @33.33, or @33, 33.'
    WHEN regexp_matches(_pt_commas, '^\s*[0-9.]+ ?% *,\s*[^\s,]+( +[^\s,]+)+[\s,]*$')
        THEN 'The first percentage looks like a label. Delete it, or put it last.'
    WHEN regexp_matches(_pt_commas, '(?i)(^|[\s,])(\*|random|any|all)[\s,]((?s:.*)[\s,])?(\*|random|any|all)([\s,]|$)')
        THEN 'Every hand is named twice, but a range is one player.'
    WHEN regexp_matches(_pt_commas, '[\r\n]') AND (
        len(regexp_extract_all(replace(_pt_commas, chr(13), chr(10)), '(?m)^[, ]*[^,:@%\n]+[, ]+\d+[, ]*$')) > 1
        OR regexp_matches(_pt_commas, '^[\s,]*[^\r\n]*[^-,\s:@!%][, ]+[0-9.]+ ?%[\s,]*$')
        OR regexp_matches(_pt_commas, '^[\s,]*[^,:@%\r\n]+[, ]+\d+[\s,]*$')
            AND NOT regexp_matches(_pt_commas, '\b(2+|3+|4+|5+|6+|7+|8+|9+)[\s,]*$')
    ) THEN 'Rows such as AA,75 could hold weights or hands. Write AA@75, or the terms on one line with no line end.'
END;

-- What is wrong with a range as a whole, or NULL.
CREATE MACRO _text_problem(_pt_text, _pt_hand_size) AS CASE
    WHEN length(_pt_text) > 20000000 THEN 'The range is too long. The limit is 20,000,000 characters.'
    WHEN contains(_pt_text, '%') AND _has_rows_in_percent(list_filter(
        regexp_split_to_array(_plain_spacing(_pt_text), '[\r\n]'), lambda _pt_row: trim(_pt_row) != ''
    )) THEN 'Rows such as AA,50% are not read in SQL. Write AA@50, or convert them with `pokertables range`.'
    WHEN _pt_hand_size = 2 AND length(_pt_text) < 20000 AND regexp_matches(_pt_text, '[^ \r\n] *[\r\n][ \r\n]*[^ \r\n]')
        AND list_transform(
            [_plain_spacing(translate(_pt_text, E';\t', ',,'))],
            lambda _pt_commas: _may_be_grid(_pt_commas, _bare_names(_pt_commas))
        )[1] THEN 'A grid of hands is not read in SQL. Convert it with `pokertables range`, or write its terms on one line.'
    ELSE _doubt(_plain_spacing(translate(_pt_text, E';\t', ',,')))
END;

-- One row for each term, in order of `place`. `body` is the term without its weight. A row with a
-- `problem` may be a stray tag, or stand for the whole text.
CREATE MACRO _range_terms(_pt_texts, _pt_hand_size) AS TABLE
WITH _pt_tokens AS (
    SELECT unnest(tokens) AS token, generate_subscripts(tokens, 1) AS place, text_problem
    FROM (
        SELECT list_max(list_transform(lines, lambda _pt_line: _text_problem(_pt_line, _pt_hand_size))) AS text_problem,
            flatten(list_transform(lines, lambda _pt_line:
                _range_tokens(_if(text_problem IS NULL, coalesce(_pt_line, ''), ''))
            )) AS tokens
        FROM (SELECT _pt_texts AS lines)
    )
), _pt_marked AS (
    SELECT *,
        token LIKE '[%]' AS is_tag,
        regexp_full_match(token, _card_regex() || '([:@].*)?', 'i') AS is_card
    FROM _pt_tokens
), _pt_placed AS (
    SELECT *,
        -- The [50] that is open before this token.
        nullif(regexp_extract(arg_max(token, place) FILTER (is_tag) OVER before, '^\[([^/].*)\]$', 1), '') AS block,
        coalesce(max(place) FILTER (NOT is_card) OVER before, 0) + 1 AS first_card,
        -- A filtered count(*) would take time in the square of the tokens.
        count(_if(token = '', 1, NULL)) OVER before + 1 AS side,
        coalesce(max(place) FILTER (token = '') OVER before, 0) + 1 AS first_token
    FROM _pt_marked
    WINDOW before AS (ORDER BY place ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
), _pt_joined AS (
    -- Lone cards in a row are taken a full hand at a time.
    SELECT _if(is_card, place - (place - first_card) % _pt_hand_size, place) AS term_place,
        string_agg(token, ' ' ORDER BY place) AS typed, count(*) AS tokens,
        is_card, is_tag, block, text_problem, side, first_token
    FROM _pt_placed
    GROUP BY term_place, is_card, is_tag, block, text_problem, side, first_token
), _pt_weighed AS (
    SELECT *,
        regexp_extract(typed, '[:@].*') AS own_weight,
        _weight(coalesce(nullif(own_weight, ''), '@' || block, ':1')) AS weight
    FROM _pt_joined
)
SELECT side, term_place AS place, typed, regexp_replace(typed, '[:@].*| ', '', 'g') AS body, weight,
    CASE
        WHEN text_problem IS NOT NULL THEN text_problem
        WHEN typed = '' AND block IS NOT NULL THEN '''[' || block || ']'' is not closed. Write [50]AK,AQs[/50].'
        WHEN typed = '' AND term_place = first_token
            THEN 'The range is empty. Write one such as QQ+,AKs, or * for all hands.'
        WHEN is_tag THEN CASE
            WHEN _if(block IS NULL, typed LIKE '[/%', typed != '[/' || block || ']')
                THEN '% is out of place. Write [50]AK,AQs[/50].'
            WHEN block IS NULL AND coalesce(_weight('@' || typed[2:-2]), 2) > 1
                THEN '% is not a weight from 0 to 100. Write [50]AK,AQs[/50].'
        END
        WHEN is_card AND tokens < _pt_hand_size THEN '% is left over: a hand is ' || _pt_hand_size || ' cards.'
        WHEN own_weight != '' AND block IS NOT NULL THEN '% has a weight of its own inside a [weight] block.'
        WHEN coalesce(weight, 2) > 1
            THEN '% has a bad weight. Write 0 to 1 as in AK:0.5, or a percentage as in AK@50.'
    END AS problem,
    NOT is_tag AND typed != '' AS is_term,
    -- Push-fold tools write a range's share before it, as in 9.2%, 22+ K2s+.
    CASE WHEN term_place = min(term_place) FILTER (is_term) OVER (PARTITION BY side)
        THEN _number(regexp_extract(typed, '^(\d+\.\d+)%$', 1))
    END AS label
FROM _pt_weighed;
