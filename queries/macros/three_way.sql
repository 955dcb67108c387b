-- Three Hold'em hands, in any order.
-- Needs: holdem_hands, holdem_three_way

-- The table has summed over suits, so real cards would get another spot's figures.
CREATE MACRO _whole_holdem_hand(_pt_text) AS CASE
    WHEN try_card_mask(_pt_text) IS NOT NULL THEN error(concat(
        _quote(_pt_text::VARCHAR), ' names suits. Give a hand such as AKs, or use `pokertables equity`.'
    ))
    ELSE holdem_hand(_pt_text)
END;

-- `_pt_seats` has, for each of the table's hands, the seat in which it was given.
CREATE MACRO _places(_pt_deals, _pt_seats, _pt_order) AS
    _pt_deals[concat(_pt_order[_pt_seats[1]], _pt_order[_pt_seats[2]], _pt_order[_pt_seats[3]])];

CREATE MACRO _three_way(_pt_first, _pt_second, _pt_third) AS TABLE
WITH _pt_given AS (
        SELECT list(hand ORDER BY seat) AS hands, list(hand_id ORDER BY seat) AS ids,
            list(seat ORDER BY hand_id, seat) AS seats
        FROM (
            SELECT unnest([1, 2, 3]) AS seat, unnest(list_transform(
                [_pt_first::VARCHAR, _pt_second::VARCHAR, _pt_third::VARCHAR],
                lambda _pt_each: _whole_holdem_hand(_pt_each)
            )) AS hand
        )
        JOIN holdem_hands USING (hand)
    ),
    _pt_found AS (
        SELECT hands, seats, combos, [equity1, equity2, equity3] AS equities, MAP {
            '123': places_123, '132': places_132, '213': places_213, '231': places_231,
            '312': places_312, '321': places_321, '113': places_113, '131': places_131,
            '311': places_311, '122': places_122, '212': places_212, '221': places_221,
            '111': places_111
        } AS deals
        FROM _pt_given
        JOIN holdem_three_way
            ON hand1_id = ids[seats[1]] AND hand2_id = ids[seats[2]] AND hand3_id = ids[seats[3]]
    )
SELECT hands[1] AS hand1, hands[2] AS hand2, hands[3] AS hand3, combos,
    _places(deals, seats, '123') AS places_123,
    _places(deals, seats, '132') AS places_132,
    _places(deals, seats, '213') AS places_213,
    _places(deals, seats, '231') AS places_231,
    _places(deals, seats, '312') AS places_312,
    _places(deals, seats, '321') AS places_321,
    _places(deals, seats, '113') AS places_113,
    _places(deals, seats, '131') AS places_131,
    _places(deals, seats, '311') AS places_311,
    _places(deals, seats, '122') AS places_122,
    _places(deals, seats, '212') AS places_212,
    _places(deals, seats, '221') AS places_221,
    _places(deals, seats, '111') AS places_111,
    equities[list_position(seats, 1)] AS equity1,
    equities[list_position(seats, 2)] AS equity2,
    equities[list_position(seats, 3)] AS equity3
FROM _pt_found;

-- Their row of holdem_three_way, with the seats as given. There is none if they cannot be dealt.
CREATE MACRO three_way(hand1, hand2, hand3) AS TABLE FROM _three_way(hand1, hand2, hand3);
