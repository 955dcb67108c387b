-- Cards, or a hand's name in any spelling, to the `hand` of the tables.
--
-- A group is the ranks held in one suit, as a mask with bit 4 * rank for each. Sorting groups as
-- numbers puts them in the order of a name.

CREATE MACRO _groups_of_mask(_pt_mask) AS
    list_transform([0, 1, 2, 3], lambda _pt_suit: _pt_mask >> _pt_suit & '0x1111111111111'::BIGINT);

CREATE MACRO _rank_bit(_pt_letter) AS (1::BIGINT << 4 * _rank_number(_pt_letter)) >> 4;

CREATE MACRO _groups_of_name(_pt_name) AS list_transform(
    regexp_extract_all(_pt_name, '\(\w+\)|\w'),
    lambda _pt_g: _rank_bit(_pt_g[1]) | _rank_bit((_pt_g || '    ')[2]) | _rank_bit((_pt_g || '    ')[3])
        | _rank_bit((_pt_g || '    ')[4]) | _rank_bit((_pt_g || '    ')[5]) | _rank_bit((_pt_g || '     ')[6])
        | _rank_bit((_pt_g || '      ')[7])
);

CREATE MACRO _if_held(_pt_group, _pt_rank, _pt_letter) AS
    CASE WHEN _pt_group & (1::BIGINT << 4 * _pt_rank) > 0 THEN _pt_letter END;

-- '' for an empty group.
CREATE MACRO _spell_group(_pt_group) AS concat(
    CASE WHEN bit_count(_pt_group) > 1 THEN '(' END,
    _if_held(_pt_group, 12, 'A'), _if_held(_pt_group, 11, 'K'), _if_held(_pt_group, 10, 'Q'),
    _if_held(_pt_group, 9, 'J'), _if_held(_pt_group, 8, 'T'), _if_held(_pt_group, 7, '9'),
    _if_held(_pt_group, 6, '8'), _if_held(_pt_group, 5, '7'), _if_held(_pt_group, 4, '6'),
    _if_held(_pt_group, 3, '5'), _if_held(_pt_group, 2, '4'), _if_held(_pt_group, 1, '3'),
    _if_held(_pt_group, 0, '2'),
    CASE WHEN bit_count(_pt_group) > 1 THEN ')' END
);

-- Creating a macro binds all that it calls, and this one is slow to bind. So it is empty until the
-- end of the file.
CREATE MACRO _name_by_groups(_pt_compact, _pt_cards) AS '';

CREATE MACRO try_omaha_hand(text) AS
    list_transform([_compact(text::VARCHAR)], lambda _pt_c: _name_by_groups(_pt_c, 4))[1];

CREATE MACRO omaha_hand(text) AS coalesce(try_omaha_hand(text), error(_cards_problem(
    text::VARCHAR, ' is not the cards or name of one Omaha hand. Write them as in AsKsAhKh or (AK)(AK).'
)));

CREATE MACRO try_omaha5_hand(text) AS
    list_transform([_compact(text::VARCHAR)], lambda _pt_c: _name_by_groups(_pt_c, 5))[1];

CREATE MACRO omaha5_hand(text) AS coalesce(try_omaha5_hand(text), error(_cards_problem(
    text::VARCHAR, ' is not the cards or name of one five-card Omaha hand. Write them as in AsKsAhKhQd or (AK)(AK)Q.'
)));

CREATE MACRO try_omaha6_hand(text) AS
    list_transform([_compact(text::VARCHAR)], lambda _pt_c: _name_by_groups(_pt_c, 6))[1];

CREATE MACRO omaha6_hand(text) AS coalesce(try_omaha6_hand(text), error(_cards_problem(
    text::VARCHAR, ' is not the cards or name of one six-card Omaha hand. Write them as in AsKsAhKhQdJd or (AK)(AK)(QJ).'
)));

CREATE MACRO _two_ranks(_pt_a, _pt_b) AS
    CASE WHEN _rank_number(_pt_a) > _rank_number(_pt_b) THEN _pt_a || _pt_b ELSE _pt_b || _pt_a END;

CREATE MACRO _holdem_name(_pt_c) AS CASE
    WHEN regexp_full_match(_pt_c, '[2-9TJQKA]{2}') AND _pt_c[1] = _pt_c[2] THEN _pt_c
    WHEN regexp_full_match(_pt_c, '[2-9TJQKA]{2}[SO]') AND _pt_c[1] != _pt_c[2]
        THEN _two_ranks(_pt_c[1], _pt_c[2]) || lower(_pt_c[3])
    ELSE list_transform([_bare_cards(_pt_c)], lambda _pt_two: CASE
        WHEN regexp_full_match(_pt_two, '([2-9TJQKA][CDHS]){2}') AND _pt_two[1:2] != _pt_two[3:4]
        THEN _two_ranks(_pt_two[1], _pt_two[3]) || CASE
            WHEN _pt_two[1] = _pt_two[3] THEN '' WHEN _pt_two[2] = _pt_two[4] THEN 's' ELSE 'o'
        END
    END)[1]
END;

CREATE MACRO try_holdem_hand(text) AS
    list_transform([_compact(text::VARCHAR)], lambda _pt_c: _holdem_name(_pt_c))[1];

CREATE MACRO holdem_hand(text) AS coalesce(try_holdem_hand(text), error(_cards_problem(
    text::VARCHAR, ' is not one Hold''em hand. Give two cards, such as AsKs, or a name, such as AA, AKs or AKo.'
)));

CREATE MACRO try_short_deck_hand(text) AS nullif(regexp_extract(try_holdem_hand(text), '^[^2-5]+$'), '');

CREATE MACRO short_deck_hand(text) AS coalesce(try_short_deck_hand(text), error(_cards_problem(
    text::VARCHAR, ' is not one short deck hand. Give two cards from 6 up, such as As6s, or a name, such as A6s.'
)));

-- Games that are dealt alike name their hands alike.
CREATE MACRO try_omaha_hilo_hand(text) AS try_omaha_hand(text);
CREATE MACRO omaha_hilo_hand(text) AS omaha_hand(text);
CREATE MACRO try_omaha5_hilo_hand(text) AS try_omaha5_hand(text);
CREATE MACRO omaha5_hilo_hand(text) AS omaha5_hand(text);
CREATE MACRO try_short_deck_trips_hand(text) AS try_short_deck_hand(text);
CREATE MACRO short_deck_trips_hand(text) AS short_deck_hand(text);

-- The name, in parentheses form, of compact text that is this many cards or a name of that many.
CREATE OR REPLACE MACRO _name_by_groups(_pt_compact, _pt_cards) AS list_transform(
    [list_transform(
        list_sort(CASE
            WHEN regexp_full_match(_pt_compact, '([2-9TJQKA]|\([2-9TJQKA]{1,6}\)){1,4}')
                THEN _groups_of_name(_pt_compact)
            ELSE list_transform(
                list_transform([_bare_cards(_pt_compact)], lambda _pt_bare: _mask_of(_pt_bare)),
                lambda _pt_m: _groups_of_mask(_pt_m)
            )[1]
        END, 'DESC'),
        lambda _pt_g: _spell_group(_pt_g)
    )],
    -- A rank repeated in one group would vanish, so the ranks are counted before and after.
    lambda _pt_s: CASE
        WHEN strlen(regexp_replace(concat(_pt_s[1], _pt_s[2], _pt_s[3], _pt_s[4]), '[()]', '', 'g')) = _pt_cards
            AND strlen(regexp_replace(_pt_compact, '[^2-9TJQKA]+', '', 'g')) = _pt_cards
        THEN concat(_pt_s[1], _pt_s[2], _pt_s[3], _pt_s[4])
    END
)[1];
