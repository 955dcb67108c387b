-- Turns one part of a term (the parts are split by !) into a pattern, or NULL if it is unknown.
--
-- A combo fits a pattern if its ranks are LIKE one of `ranks`, it holds the `cards`, it has the
-- `suffix` and is the `hand` where those are given, and its top share against `opponents` lies
-- within `shares`.

CREATE MACRO _pattern(
    _pt_ranks, _pt_cards := 0, _pt_suffix := NULL, _pt_hand := NULL, _pt_shares := [0, 1],
    _pt_opponents := 1
) AS {
    ranks: _pt_ranks, cards: _pt_cards::BIGINT, suffix: _pt_suffix::VARCHAR,
    hand: _pt_hand::VARCHAR, shares: _pt_shares::DOUBLE[], opponents: _pt_opponents::INTEGER
};

-- 15%, 5%-10%, 5-10% or 15%6h. The last is for six players, of at most `_pt_seats`.
CREATE MACRO _share_pattern(_pt_part, _pt_seats) AS list_transform(
    [{
        ends: list_transform(regexp_extract_all(_pt_part, '([\d.]+)[-%]', 1), lambda _pt_end: _number(_pt_end) / 100),
        players: coalesce(try_cast(regexp_extract(_pt_part, '%(\d\d?)[hH]$', 1) AS INTEGER), 2)
    }],
    lambda _pt_s: CASE
        WHEN regexp_full_match(_pt_part, '([\d.]+%?-)?[\d.]+%(\d\d?[hH])?') AND _pt_s.players BETWEEN 2 AND _pt_seats
            AND list_count(_pt_s.ends) = len(_pt_s.ends) AND list_max(_pt_s.ends) <= 1
        THEN _pattern(['%'], _pt_shares := list_sort(([0] || _pt_s.ends)[-2:]), _pt_opponents := _pt_s.players - 1)
    END
)[1];

CREATE MACRO _names_players(_pt_text) AS regexp_matches(_pt_text, '%[^,; ]*[hH]');

-- The ranks that a part names, descending, as a list of letters.
CREATE MACRO _ranks_in(_pt_part) AS list_transform(
    list_sort(list_transform(
        regexp_extract_all(_pt_part, '[2-9TJQKA]'), lambda _pt_r: _rank_number(_pt_r)
    ), 'DESC'),
    lambda _pt_r: _rank_letter(_pt_r)
);

-- Places, each a card, a rank or a wildcard: ASKS** or AAXX.
CREATE MACRO _places_pattern(_pt_places, _pt_suffix) AS list_transform(
    [regexp_replace(_pt_places, '([2-9TJQKA][CDHS])|.', '\1', 'g')],
    lambda _pt_bare: list_transform([_mask_of(_pt_bare)], lambda _pt_m: CASE WHEN _pt_m IS NOT NULL THEN _pattern(
        [list_reduce(['%'] || _ranks_in(_pt_places), lambda _pt_like, _pt_r: _pt_like || _pt_r || '%')],
        _pt_cards := _pt_m, _pt_suffix := _pt_suffix
    ) END)[1]
)[1];

-- Hold'em hands from one to another, each given as [high rank, low rank]. Either the high card
-- stays and the kicker runs, or both run and the gap stays.
CREATE MACRO _run_pattern(_pt_from, _pt_to, _pt_suffix) AS CASE
    WHEN _pt_from[1] - _pt_from[2] = _pt_to[1] - _pt_to[2]
        OR _pt_from[1] = _pt_to[1] AND _pt_from[1] NOT IN (_pt_from[2], _pt_to[2])
    THEN _pattern(
        list_transform(
            generate_series(least(_pt_from[2], _pt_to[2]), greatest(_pt_from[2], _pt_to[2])),
            lambda _pt_low: _rank_letter(
                _if(_pt_from[1] = _pt_to[1], _pt_from[1], _pt_low + _pt_from[1] - _pt_from[2])
            ) || _rank_letter(_pt_low)
        ),
        _pt_suffix := _pt_suffix
    )
END;

-- AK, TT+, A5s- or JTs-76s. + climbs to aces or raises the kicker, and - goes down to deuces.
CREATE MACRO _holdem_run(_pt_part) AS list_transform(
    [list_transform(string_split(_pt_part, '-'), lambda _pt_end:
        list_sort([_rank_number(_pt_end[1]), _rank_number(_pt_end[2])], 'DESC')
    )],
    lambda _pt_ends: list_transform(
        [CASE
            WHEN _pt_part[-1] NOT IN ('+', '-') THEN _pt_ends[-1]
            WHEN _pt_part[1] = _pt_part[2] THEN _if(_pt_part[-1] = '+', [13, 13], [1, 1])
            ELSE [_pt_ends[1][1], _if(_pt_part[-1] = '+', _pt_ends[1][1] - 1, 1)]
        END],
        lambda _pt_last: _run_pattern(_pt_ends[1], _pt_last, nullif(regexp_extract(_pt_part, '[SO]'), ''))
    )[1]
)[1];

-- `_pt_part` is in capitals. After a !, one card or rank is enough: AK!As.
CREATE MACRO _holdem_pattern(_pt_part, _pt_excluded) AS CASE
    WHEN regexp_full_match(_pt_part, replace('RR[SO]?[-+]?|RR-RR|RRS-RRS|RRO-RRO', 'R', '[2-9TJQKA]'))
        THEN _holdem_run(_pt_part)
    WHEN regexp_full_match(_pt_part, ('(R[X*]|[X*]R|[X*]{2})[SO]?|RC(-?RC|R|[X*])')
            .replace('R', '[2-9TJQKA]').replace('C', '[CDHS]'))
        OR _pt_excluded AND regexp_full_match(_pt_part, '[2-9TJQKA][CDHS]?')
        THEN list_transform(
            [regexp_extract(_pt_part, '^([X*].|.[X*])([SO])$|^(.*)$', ['places', 'suffix', 'all'])],
            lambda _pt_p: _places_pattern(_pt_p.places || _pt_p.all, nullif(_pt_p.suffix, ''))
        )[1]
END;

-- AAss, AKQJs and AKs** mean different things in different tools.
CREATE MACRO _is_unclear_in_omaha(_pt_part) AS
    regexp_full_match(_pt_part, '[2-9TJQKA]{2,4}[SO][X*]*|[2-9TJQKAX*]{2,3}(DS|SS|R|TS|MS)');

CREATE MACRO _omaha_places_regex() AS replace(
    'P{1,4}|P{4}(DS|SS|R|TS|MS)|([2-9TJQKA][CDHS]-?){3}[2-9TJQKA][CDHS]', 'P', '([2-9TJQKA][CDHS]?|[X*])'
);

-- Where `_pt_names` is true, four bare ranks are the rainbow hand.
CREATE MACRO _omaha_pattern(_pt_part, _pt_names) AS CASE
    WHEN contains(_pt_part, '(') OR _pt_names AND regexp_full_match(_pt_part, '[2-9TJQKA]{4}')
        THEN list_transform([_name_by_groups(_pt_part, 4)], lambda _pt_name: CASE WHEN _pt_name IS NOT NULL
            THEN _pattern(
                [list_reduce([''] || _ranks_in(_pt_name), lambda _pt_x, _pt_y: _pt_x || _pt_y)],
                _pt_hand := _pt_name
            )
        END)[1]
    -- A fifth card that is the ten of spades would pass for the suffix ts.
    WHEN _is_unclear_in_omaha(_pt_part) OR regexp_full_match(_pt_part, '(.[CDHS]){4}TS') THEN NULL
    WHEN regexp_full_match(_pt_part, _omaha_places_regex()) THEN list_transform(
        [regexp_extract(
            _pt_part, '^((?:[2-9TJQKA][CDHS]?|[X*]){4})(DS|SS|R|TS|MS)$|^(.*)$',
            ['places', 'suffix', 'all']
        )],
        lambda _pt_p: _places_pattern(_pt_p.places || _pt_p.all, nullif(_pt_p.suffix, ''))
    )[1]
END;

-- The parts of a term in capitals. A percentage keeps its 10, and a word for every hand is 100%.
CREATE MACRO _parts(_pt_body) AS list_transform(string_split(_pt_body, '!'), lambda _pt_part: CASE
    WHEN lower(_pt_part) IN ('*', 'random', 'any', 'all') THEN '100%'
    WHEN contains(_pt_part, '%') THEN _pt_part
    ELSE _capitals(_pt_part)
END);
