-- A flop in any suits to the `flop` of the tables, and cards held on it to their `combo` there.
--
-- The tables give the suits s, h, d, c to a flop's suits in order of the ranks that each holds.

-- Each item is a suit's ranks, then two bits for the suit. Suits that tie keep their order.
CREATE MACRO _suit_key(_pt_flop, _pt_suit) AS
    (_pt_flop >> _pt_suit & '0x1111111111111'::BIGINT) * 4 + _pt_suit;

CREATE MACRO _suit_order(_pt_flop) AS list_sort(
    [_suit_key(_pt_flop, 0), _suit_key(_pt_flop, 1), _suit_key(_pt_flop, 2), _suit_key(_pt_flop, 3)]
);

CREATE MACRO _moved_suit(_pt_mask, _pt_order, _pt_to) AS
    (_pt_mask >> (_pt_order[_pt_to + 1] & 3) & '0x1111111111111'::BIGINT) << _pt_to;

-- The suits that `_pt_order` lists become c, d, h, s.
CREATE MACRO _renamed(_pt_mask, _pt_order) AS
    _moved_suit(_pt_mask, _pt_order, 0) + _moved_suit(_pt_mask, _pt_order, 1)
    + _moved_suit(_pt_mask, _pt_order, 2) + _moved_suit(_pt_mask, _pt_order, 3);

-- '' for no cards.
CREATE MACRO _lowest_card(_pt_mask) AS substr(
    '2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdKhKsAcAdAhAs',
    2 * bit_count((_pt_mask & -_pt_mask) - 1)::BIGINT + 1, 2
);

-- Up to three cards.
CREATE MACRO _spelled(_pt_mask) AS _lowest_card(_drop_lowest(_drop_lowest(_pt_mask)))
    || _lowest_card(_drop_lowest(_pt_mask)) || _lowest_card(_pt_mask);

CREATE MACRO _spelled_as_on(_pt_mask, _pt_flop) AS list_transform(
    list_transform([_suit_order(_pt_flop)], lambda _pt_o: _renamed(_pt_mask, _pt_o)),
    lambda _pt_r: _spelled(_pt_r)
)[1];

CREATE MACRO _not_a_flop(_pt_text) AS
    _cards_problem(_pt_text::VARCHAR, ' is not a flop. Give three cards, such as Ks7h2d.');

CREATE MACRO try_distinct_flop(text) AS list_transform(
    [try_card_mask(text)],
    lambda _pt_f: CASE WHEN bit_count(_pt_f) = 3 THEN _spelled_as_on(_pt_f, _pt_f) END
)[1];

CREATE MACRO distinct_flop(text) AS coalesce(try_distinct_flop(text), error(_not_a_flop(text)));

CREATE MACRO try_combo_on_flop(cards, board) AS list_transform(
    [[try_card_mask(cards), try_card_mask(board)]],
    lambda _pt_both: CASE
        WHEN bit_count(_pt_both[1]) = 2 AND bit_count(_pt_both[2]) = 3 AND _pt_both[1] & _pt_both[2] = 0
        THEN _spelled_as_on(_pt_both[1], _pt_both[2])
    END
)[1];

CREATE MACRO combo_on_flop(cards, board) AS coalesce(try_combo_on_flop(cards, board), error(CASE
    WHEN cards IS NULL OR board IS NULL THEN NULL
    WHEN bit_count(try_card_mask(board)) IS DISTINCT FROM 3 THEN _not_a_flop(board)
    WHEN bit_count(try_card_mask(cards)) IS DISTINCT FROM 2 THEN _cards_problem(
        cards::VARCHAR, ' is not one Hold''em combo. Give two cards with their suits, such as AsKs.'
    )
    ELSE _quote(cards::VARCHAR) || ' and the flop ' || _quote(board::VARCHAR) || ' both hold '
        || _cards_of(try_card_mask(cards) & try_card_mask(board))[1] || '.'
END));
