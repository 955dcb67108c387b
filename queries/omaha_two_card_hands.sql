-- Which six Hold'em hands are inside an Omaha hand?
-- Four bare ranks, such as AAKK, name the rainbow hand.
-- Hands: hand
-- Percentages: equity
WITH typed AS (SELECT coalesce(getvariable('hand'), 'AsKsQhJh') AS text),
    -- The cards as given, or an example if it is a name.
    chosen AS (
        SELECT coalesce(try_card_mask(text), card_mask(combo)) AS held
        FROM typed JOIN omaha_hands ON hand = omaha_hand(text)
    )
SELECT c.combo AS cards, hand, equity
FROM chosen JOIN holdem_combos AS c ON card_mask & held = card_mask JOIN holdem_hands USING (hand)
ORDER BY equity DESC, combo_id DESC;
