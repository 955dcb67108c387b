"""Cards as people type them: `AsTh`, `as 10h`, `[A♠ T♥]`, or suit first, `SA H10`."""

import re
from functools import lru_cache

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.cards import CARDS, FULL_DECK, RANKS, SUITS, Deck

# Pasted text brings invisible marks, odd spaces and odd dashes.
_INVISIBLE = re.compile("[\ufeff\ufe0e\ufe0f\u200b-\u200f\u2060]")
_SPACES = re.compile("[\t\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_DASHES = re.compile("[\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d]")
_SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC")
# What may stand between cards, or around them.
_SEPARATORS = re.compile(r"""[-\s,;|/\\._·•\[\](){}<>"'`“”‘’]+""")
_RANK_FIRST = {text.upper(): card for card, text in enumerate(CARDS)}
_SUIT_FIRST = {text[::-1]: card for text, card in _RANK_FIRST.items()}
_TWO_CARD_NAME = re.compile(f"([{RANKS}])([{RANKS}])([SO]?)")
_GROUPED_NAME = re.compile(rf"([{RANKS}]|\([{RANKS}]+\)){{1,4}}")
# No list of different cards is longer, however it is spaced.
_MAX_CHARACTERS = 1_000


def plain_spacing(text: str) -> str:
    if text.isascii():
        return text.replace("\t", " ")
    return _DASHES.sub("-", _SPACES.sub(" ", _INVISIBLE.sub("", text)))


def capitals(text: str) -> str:
    """With letters for suit symbols, and T for 10."""
    return (text if text.isascii() else text.translate(_SUIT_LETTERS)).upper().replace("10", "T")


def try_cards(text: str) -> list[int] | None:
    """The cards in the order written, repeats included. None if the text is anything else."""
    cards = _cards_in(text) if len(text) <= _MAX_CHARACTERS else None
    return None if cards is None else list(cards)


# A question asks several times of each text: for the game, for the hand, for its notes.
@lru_cache(4096)
def _cards_in(text: str) -> tuple[int, ...] | None:
    if not (bare := text.replace(" ", "").upper()).isalnum() or not text.isascii() or "1" in text:
        bare = _SEPARATORS.sub("", capitals(plain_spacing(text)))
    known = _RANK_FIRST if bare[:1] in RANKS else _SUIT_FIRST
    try:
        return tuple([known[bare[at : at + 2]] for at in range(0, len(bare), 2)])
    except KeyError:
        return None


def card_words(text: str) -> list[int]:
    """How many cards are written together, in each word of a text that `try_cards` reads."""
    return [len(word) // 2 for word in _SEPARATORS.split(capitals(plain_spacing(text))) if word]


def parse_cards(text: str, deck: Deck = FULL_DECK) -> list[int]:
    """Any number of different cards of the deck, in the order written."""
    if not isinstance(text, str):
        raise PokerTablesError(f"Cards are text, such as 'AsTh', not {quoted(text, repr)}.")
    cards = try_cards(text)
    if cards is None:
        ranks = _SEPARATORS.sub("", capitals(plain_spacing(text[:_MAX_CHARACTERS])))
        if ranks and set(ranks) <= set(RANKS):
            raise PokerTablesError(
                f"{quoted(text)} is not a list of cards: each needs a suit, such as {ranks[0]}s."
            )
        raise PokerTablesError(
            f"{quoted(text)} is not a list of cards. Write each as a rank and a suit, such as AsTh."
        )
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise PokerTablesError(f"{quoted(text)} holds {CARDS[card]} twice.")
        if card not in deck.cards:
            raise PokerTablesError(
                f"{CARDS[card]} is not in this game's deck, whose lowest rank is "
                f"{RANKS[deck.lowest_rank]}."
            )
    return cards


def example_of_name(text: str) -> str | None:
    """Cards of the hand that a name such as `AKs` or `(AK)QJ` stands for. None if it is no name."""
    name = "".join(capitals(plain_spacing(text[:_MAX_CHARACTERS])).split())
    if two := _TWO_CARD_NAME.fullmatch(name):
        if not two[3] and two[1] != two[2]:
            return None
        name = f"({name[:2]})" if two[3] == "S" else name[:2]
    if not _GROUPED_NAME.fullmatch(name):
        return None
    groups = zip(re.findall(r"\(\w+\)|\w", name), SUITS[::-1], strict=False)
    cards = [rank + suit for group, suit in groups for rank in group.strip("()")]
    return "".join(cards) if len(set(cards)) == len(cards) else None


def refuse_clashes(board: int, dead: int, players: list[int]) -> None:
    """Each is a card mask. The error names a card that is in two of them."""
    places = [("is on the board", board), ("is dead", dead)]
    if board & dead:
        raise PokerTablesError(f"{_highest(board & dead)} is both on the board and dead.")
    for seat, held in enumerate(players, 1):
        for place, cards in places:
            if held & cards:
                raise PokerTablesError(
                    f"Player {seat} holds {_highest(held & cards)}, which {place}."
                )
        for other, cards in enumerate(players[: seat - 1], 1):
            if held & cards:
                raise PokerTablesError(
                    f"Players {other} and {seat} both hold {_highest(held & cards)}."
                )


def _highest(mask: int) -> str:
    return CARDS[mask.bit_length() - 1]
