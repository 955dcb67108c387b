"""The ways that a hand's cards can share suits."""

# The name and the label suffix for each split of the cards among suits.
SUIT_SHAPES = {
    (2,): ("suited", "s"),
    (1, 1): ("offsuit", "o"),
    (2, 2): ("double_suited", "ds"),
    (2, 1, 1): ("single_suited", "ss"),
    (1, 1, 1, 1): ("rainbow", "r"),
    (3, 1): ("three_suited", "ts"),
    (4,): ("monotone", "ms"),
    (2, 2, 1): ("double_suited", "ds"),
    (2, 1, 1, 1): ("single_suited", "ss"),
    (3, 2): ("three_two_suited", "tds"),
    (3, 1, 1): ("three_suited", "ts"),
    (4, 1): ("four_suited", "fs"),
    (5,): ("monotone", "ms"),
}
