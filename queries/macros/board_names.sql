-- A board in any suits to the `flop`, `turn` or `river` of the tables, and cards held on it to
-- their `combo` there.
--
-- The tables give the suits s, h, d, c to a board's suits in order of the ranks that each holds.

-- Each item is a suit's ranks, then two bits for the suit. Suits that tie keep their order.
CREATE MACRO _suit_key(_pt_board, _pt_suit) AS
    (_pt_board >> _pt_suit & '0x1111111111111'::BIGINT) * 4 + _pt_suit;

CREATE MACRO _suit_order(_pt_board) AS list_sort(
    [_suit_key(_pt_board, 0), _suit_key(_pt_board, 1), _suit_key(_pt_board, 2), _suit_key(_pt_board, 3)]
);

CREATE MACRO _moved_suit(_pt_mask, _pt_order, _pt_to) AS
    (_pt_mask >> (_pt_order[_pt_to + 1] & 3) & '0x1111111111111'::BIGINT) << _pt_to;

-- The suits that `_pt_order` lists become c, d, h, s.
CREATE MACRO _renamed(_pt_mask, _pt_order) AS
    _moved_suit(_pt_mask, _pt_order, 0) + _moved_suit(_pt_mask, _pt_order, 1)
    + _moved_suit(_pt_mask, _pt_order, 2) + _moved_suit(_pt_mask, _pt_order, 3);

CREATE MACRO _drop_lowest(_pt_mask) AS _pt_mask & (_pt_mask - 1);

-- '' for no cards.
CREATE MACRO _lowest_card(_pt_mask) AS substr(
    '2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs',
    2 * bit_count((_pt_mask & -_pt_mask) - 1)::BIGINT + 1, 2
);

-- The lowest three cards.
CREATE MACRO _spelled(_pt_mask) AS _lowest_card(_drop_lowest(_drop_lowest(_pt_mask)))
    || _lowest_card(_drop_lowest(_pt_mask)) || _lowest_card(_pt_mask);

-- Up to six cards, in the suits that the board has in the tables.
CREATE MACRO _spelled_as_on(_pt_mask, _pt_board) AS list_transform(
    list_transform([_suit_order(_pt_board)], lambda _pt_o: _renamed(_pt_mask, _pt_o)),
    lambda _pt_r: CASE WHEN bit_count(_pt_r) <= 3 THEN '' ELSE list_transform(
        [_drop_lowest(_drop_lowest(_drop_lowest(_pt_r)))], lambda _pt_high: _spelled(_pt_high)
    )[1] END || _spelled(_pt_r)
)[1];

CREATE MACRO _not_a_board(_pt_text, _pt_size) AS _cards_problem(_pt_text::VARCHAR, [
    ' is not a flop. Give three cards, such as Ks7h2d.',
    ' is not a turn. Give all four cards, such as Ks7h2d9c.',
    ' is not a river. Give all five cards, such as Ks7h2d9c3s.'
][_pt_size - 2]);

CREATE MACRO _try_board(_pt_text, _pt_size) AS list_transform(
    [try_card_mask(_pt_text)],
    lambda _pt_f: CASE WHEN bit_count(_pt_f) = _pt_size THEN _spelled_as_on(_pt_f, _pt_f) END
)[1];

-- Good cards give no message, here and below. Only then is the call a constant that a scan can use.
CREATE MACRO _board(_pt_text, _pt_size) AS coalesce(_try_board(_pt_text, _pt_size), error(CASE
    WHEN bit_count(try_card_mask(_pt_text)) IS DISTINCT FROM _pt_size THEN _not_a_board(_pt_text, _pt_size)
END));

CREATE MACRO _try_combo_on(_pt_cards, _pt_held, _pt_board, _pt_size) AS list_transform(
    [[try_card_mask(_pt_cards), try_card_mask(_pt_board)]],
    lambda _pt_both: CASE
        WHEN bit_count(_pt_both[1]) = _pt_held AND bit_count(_pt_both[2]) = _pt_size
            AND _pt_both[1] & _pt_both[2] = 0
        THEN _spelled_as_on(_pt_both[1], _pt_both[2])
    END
)[1];

CREATE MACRO _combo_on(_pt_cards, _pt_held, _pt_board, _pt_size) AS coalesce(
    _try_combo_on(_pt_cards, _pt_held, _pt_board, _pt_size),
    error(list_transform([[try_card_mask(_pt_cards), try_card_mask(_pt_board)]], lambda _pt_both: CASE
        WHEN _pt_cards IS NULL OR _pt_board IS NULL THEN NULL
        WHEN bit_count(_pt_both[2]) IS DISTINCT FROM _pt_size THEN _not_a_board(_pt_board, _pt_size)
        WHEN bit_count(_pt_both[1]) IS DISTINCT FROM _pt_held THEN _cards_problem(_pt_cards::VARCHAR, _if(
            _pt_held = 2,
            ' is not one Hold''em combo. Give two cards with their suits, such as AsKs.',
            ' is not one Omaha combo. Give four cards with their suits, such as AsKsQhJh.'
        ))
        ELSE _quote(_pt_cards::VARCHAR) || ' and the ' || ['flop ', 'turn ', 'river '][_pt_size - 2]
            || _quote(_pt_board::VARCHAR) || ' both hold ' || _cards_of(_pt_both[1] & _pt_both[2])[1] || '.'
    END)[1])
);

CREATE MACRO distinct_flop(text) AS _board(text, 3);
CREATE MACRO try_distinct_flop(text) AS _try_board(text, 3);
CREATE MACRO combo_on_flop(cards, board) AS _combo_on(cards, 2, board, 3);
CREATE MACRO try_combo_on_flop(cards, board) AS _try_combo_on(cards, 2, board, 3);
