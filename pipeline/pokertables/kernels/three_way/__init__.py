"""Exact finishing orders of three hands of two cards, over every board.

At most one suit can make a flush. So the counts for three combos are those with suits ignored, plus
what each suit changes, and that depends only on their ranks and on which cards are in the suit.
"""
