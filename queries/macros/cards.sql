-- Cards as people type them, and card masks: bit 4 * rank + suit for each card.

-- Pasted text brings invisible marks, odd spaces and odd dashes.
CREATE MACRO _plain_spacing(_pt_text) AS regexp_replace(regexp_replace(regexp_replace(
    _pt_text,
    '[\x{FEFF}\x{FE0E}\x{FE0F}\x{200B}-\x{200F}\x{2060}]', '', 'g'),
    '[\p{Z}\t]', ' ', 'g'),
    '[\p{Pd}\x{2212}]', '-', 'g');

-- Capitals, with letters for suit symbols and T for 10.
CREATE MACRO _capitals(_pt_text) AS
    replace(upper(translate(_pt_text, '♠♤♥♡♦♢♣♧', 'sshhddcc')), '10', 'T');

-- The same, without spaces. Plain ASCII, the common case, skips the slow steps.
CREATE MACRO _compact(_pt_text) AS regexp_replace(
    CASE WHEN strlen(_pt_text) = length(_pt_text) THEN replace(upper(_pt_text), '10', 'T')
    ELSE _capitals(_plain_spacing(_pt_text)) END,
    '\s+', '', 'g'
);

-- What may stand between and around cards.
CREATE MACRO _without_separators(_pt_compact) AS regexp_replace(_pt_compact, '[-,;\[\]()]', '', 'g');

-- Compact text as bare cards, each with its rank first: some sites write SA HT for AsTh.
CREATE MACRO _bare_cards(_pt_compact) AS list_transform([_without_separators(_pt_compact)], lambda _pt_bare: CASE
    WHEN regexp_full_match(_pt_bare, '([CDHS][2-9TJQKA])+') THEN regexp_replace(_pt_bare, '(.)(.)', '\2\1', 'g')
    ELSE _pt_bare
END)[1];

-- Ranks count from 1 for a deuce. Anything else is 0.
CREATE MACRO _rank_number(_pt_letter) AS strpos('23456789TJQKA', _pt_letter);

CREATE MACRO _rank_letter(_pt_number) AS '23456789TJQKA'[_pt_number];

-- The mask of bare cards in capitals, such as ASKH. NULL if it is anything else, or repeats a card.
CREATE MACRO _mask_of(_pt_cards) AS CASE
    WHEN _pt_cards = '' THEN 0::BIGINT
    WHEN regexp_full_match(_pt_cards, '([2-9TJQKA][CDHS])+') THEN list_reduce(
        list_transform(range(1, strlen(_pt_cards), 2), lambda _pt_at:
            1::BIGINT << 4 * _rank_number(_pt_cards[_pt_at]) + strpos('CDHS', _pt_cards[_pt_at + 1]) - 5
        ),
        lambda _pt_mask, _pt_bit: CASE WHEN _pt_mask & _pt_bit = 0 THEN _pt_mask | _pt_bit END
    )
END;

CREATE MACRO _cards_of(_pt_mask) AS list_transform(
    list_filter(range(51, -1, -1), lambda _pt_card: _pt_mask >> _pt_card & 1 = 1),
    lambda _pt_card: _rank_letter(_pt_card // 4 + 1) || 'cdhs'[_pt_card % 4 + 1]
);

-- Text for an error message: in quotes, on one line, and cut if it is long.
CREATE MACRO _quote(_pt_text) AS '''' || regexp_replace(
    regexp_replace(left(_pt_text, 81), '\p{Cc}+', ' ', 'g'), '^(.{77}).{4}', '\1...'
) || '''';

-- The first card that compact text holds twice, or NULL.
CREATE MACRO _repeated_card(_pt_compact) AS list_transform(
    list_filter(
        regexp_extract_all(left(_pt_compact, 400), '[2-9TJQKA][CDHS]'),
        lambda _pt_card: len(string_split(left(_pt_compact, 400), _pt_card)) > 2
    ),
    lambda _pt_card: _pt_card[1] || lower(_pt_card[2])
)[1];

CREATE MACRO _cards_problem(_pt_text, _pt_otherwise) AS _quote(_pt_text) || coalesce(
    ' holds ' || list_transform([_bare_cards(_compact(_pt_text))], lambda _pt_c: _repeated_card(_pt_c))[1]
        || ' twice.',
    _pt_otherwise
);

-- Any number of cards. NULL if the text is not cards, or repeats one.
CREATE MACRO try_card_mask(text) AS
    list_transform([_bare_cards(_compact(text::VARCHAR))], lambda _pt_c: _mask_of(_pt_c))[1];

CREATE MACRO card_mask(text) AS coalesce(try_card_mask(text), error(_cards_problem(
    text::VARCHAR, ' is not a list of cards. Write each as a rank and a suit, such as AsTh.'
)));
