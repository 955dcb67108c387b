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
    # Players of six cards have words for these two alone, and theirs is another `ts`.
    (2, 2, 2): ("triple_suited", "ts"),
    (2, 2, 1, 1): ("double_suited", "ds"),
    (3, 1, 1, 1): ("3-1-1-1", "/3111"),
    (3, 2, 1): ("3-2-1", "/321"),
    (3, 3): ("3-3", "/33"),
    (4, 1, 1): ("4-1-1", "/411"),
    (4, 2): ("4-2", "/42"),
    (5, 1): ("5-1", "/51"),
    (6,): ("6", "ms"),
}
