"""Says where other tools mean something else by text that has one meaning here."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pokertables.ranges.terms import Term
from pokertables.rules.card_text import capitals
from pokertables.rules.game import Game

_RANK = "[2-9TJQKA]"
_PERCENTAGE = re.compile(r"[0-9.]+%")


def other_readings(terms: Sequence[Term], game: Game, among_names: bool) -> Iterator[str]:
    # One term to a line, so that each rule is one search however many terms there are.
    typed = "\n".join([term.typed for term in terms])
    bodies = capitals("\n".join([term.body for term in terms]))
    if "%" in bodies:
        for before, term in pairwise(terms):
            if _PERCENTAGE.fullmatch(term.typed) and before.typed == before.body.strip("%"):
                yield (
                    f"{term.typed} adds the best {term.typed} of all hands to {before.typed}. "
                    f"For a weight, write {before.typed}@{term.typed[:-1]}."
                )
                break
    if "%" in typed and (found := re.search(r"^(.+):([0-9.]+)%$", typed, re.M)):
        yield (
            f"{found[0]} is a weight of {found[2]}%. For the part of {found[1]} among the best "
            f"{found[2]}% of hands, write {found[1]}!{found[2]}%-100%, or use --notation ppt."
        )
    if game.hole_cards == 2:
        yield from _of_two_cards(bodies)
    else:
        yield from _of_more_cards(bodies, game, among_names)


def _of_two_cards(bodies: str) -> Iterator[str]:
    # Only lone cards, once joined, have a space in them.
    if " " in bodies and (found := re.search("^(..) (..)\n(..) (..)$", bodies, re.M)):
        a, b, c, d = (card.capitalize() for card in found.groups())
        yield f"Single cards are taken two at a time, as {a}{b} and {c}{d}: a hand here is two."
    if "+" in bodies and re.search(r"([2-9TJQK])[CDHS]?(?!\1)[2-9TJQK][CDHSO]?\+", bodies):
        yield "A + raises the kicker only: 76s+ is 76s. For connectors, write JTs-76s."
    if found := re.search(f"^({_RANK})(?!\\1)({_RANK})([CDH])$", bodies, re.M):
        high, low, suit = found[1], found[2], found[3].lower()
        yield (
            f"{high}{low}{suit} is any {high} with the {low}{suit}. For both in that suit, write "
            f"{high}{suit}{low}{suit}."
        )


def _of_more_cards(bodies: str, game: Game, among_names: bool) -> Iterator[str]:
    if game.hole_cards == 4 and re.search(f"(?:^|!){_RANK}{{4}}(?:$|!)", bodies, re.M):
        yield (
            f"{'With a name in parentheses, this' if '(' in bodies else 'This'} is a list of "
            "names: four bare ranks are rainbow. For any suits, name each shape, as in "
            "KKQQds,KKQQss,KKQQr."
            if among_names
            else "Four bare ranks are a pattern, in any suits. Add r for the rainbow hand."
        )
    if "-" in bodies and re.search(
        f"^(?:{_RANK}[CDHS]){{2}}-(?:{_RANK}[CDHS]){{2}}$", bodies, re.M
    ):
        yield (
            "Cards such as 9h8h-7h6h are one hand. For a run of them, use --notation ppt, or "
            "--game holdem."
        )
    # AAxx and AsKsxx are plain enough: each x fills a place that is left.
    filled = f"(?:{_RANK}[CDHS]?|X){{{game.hole_cards}}}"
    if "X" in bodies and re.search(f"X{_RANK}|^(?!{filled}).*X", bodies, re.M):
        yield "An x is any card. For x as a suit, as in JxTx or Qhx, use --notation ppt."
