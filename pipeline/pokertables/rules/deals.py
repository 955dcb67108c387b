"""Deals that are counted as a whole: the game whose rules apply, and the cards on the board."""

DEALS = {
    "five_card": ("holdem", 3),
    "six_card": ("holdem", 4),
    "seven_card": ("holdem", 5),
    "omaha": ("omaha", 5),
}
