"""`calc`: counting and odds. It needs no built tables."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import typer

from pokertables.api import calc as calculators
from pokertables.api.calc import Bet, Odds
from pokertables.cli.command import Command
from pokertables.cli.options import Output, RowFormat
from pokertables.cli.render import text
from pokertables.cli.render.formats import Format
from pokertables.cli.render.output import Destination, show
from pokertables.rows import Rows

app = typer.Typer()
_CHANCE_HELP = "A chance: 0.25, 25%, 1/4 or '1 in 4'."


class _Ways(NamedTuple):
    ways: int


class _LongCount(NamedTuple):
    """As text, since few programs keep a number beyond 64 bits."""

    ways: str


def _command(function: Callable[..., None]) -> Callable[..., None]:
    # So that -5 reaches the calculator, which says what is wrong with it.
    return app.command(cls=Command, context_settings={"ignore_unknown_options": True})(function)


@app.callback(invoke_without_command=True)
def calc(context: typer.Context) -> None:
    """Combinations, draw odds and expected value.

    \b
    Example:
      pokertables calc combinations 52 5
      pokertables calc draw 47 9 2
    """
    if context.invoked_subcommand is None:
        show(context.get_help())


@_command
def combinations(n: str, r: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to choose R of N, in any order.

    \b
    Example:
      pokertables calc combinations 52 5
    """
    _show_count("combinations", calculators.combinations(n, r), Destination(format, output))


@_command
def permutations(n: str, r: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to deal R of N, in order.

    \b
    Example:
      pokertables calc permutations 47 2
    """
    _show_count("permutations", calculators.permutations(n, r), Destination(format, output))


@_command
def factorial(n: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to put N things in order.

    \b
    Example:
      pokertables calc factorial 52
    """
    _show_count("factorial", calculators.factorial(n), Destination(format, output))


@_command
def draw(
    deck: Annotated[str, typer.Argument(help="Unseen cards.")],
    targets: Annotated[str, typer.Argument(help="How many of them help: the outs.")],
    draws: Annotated[str, typer.Argument(help="Cards to come.")],
    hits: Annotated[str, typer.Argument(help="Targets wanted.")] = "1",
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """The chance of drawing exactly, at least and at most HITS targets.

    \b
    Example, a flush draw on the flop:
      pokertables calc draw 47 9 2
    """
    _show_odds(calculators.draw_odds(deck, targets, draws, hits), Destination(format, output))


@_command
def odds(
    value: Annotated[list[str], typer.Argument(metavar="ODDS", help=f"Odds: 3:1. {_CHANCE_HELP}")],
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Turn odds into a chance, or a chance into odds.

    \b
    Example:
      pokertables calc odds 3:1
      pokertables calc odds 25%
    """
    _show_odds(calculators.odds(" ".join(value)), Destination(format, output))


@_command
def repeat(
    chance: Annotated[str, typer.Argument(help=_CHANCE_HELP)],
    tries: str,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """The chance that it happens at least once in independent tries.

    Hands from one deck are not independent. For the chance that someone at the table holds a
    hand, use `pokertables chance-held`.

    \b
    Example, aces in 100 hands:
      pokertables calc repeat 1/221 100
    """
    _show_odds([calculators.at_least_once(chance, tries)], Destination(format, output))


@_command
def ev(
    chance: Annotated[str, typer.Argument(help=_CHANCE_HELP)],
    win: Annotated[str, typer.Argument(help="What you gain if it happens.")],
    loss: Annotated[str, typer.Argument(help="What you pay if it does not.")],
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """The expected value of a bet, and the chance at which it breaks even.

    \b
    Example:
      pokertables calc ev 50% 0.90 1
    """
    bet = calculators.expected_value(chance, win, loss)
    Destination(format, output).send_rows(Rows(Bet, [bet]))


def _show_count(name: str, ways: int, destination: Destination) -> None:
    if ways < 2**63:
        destination.send_rows(Rows(_Ways, [_Ways(ways)]), headings={"ways": name})
    else:
        digits = f"{ways:,}" if destination.is_for_reading else str(ways)
        destination.send_rows(Rows(_LongCount, [_LongCount(digits)]), headings={"ways": name})


def _show_odds(events: Sequence[Odds], destination: Destination) -> None:
    if not destination.is_for_reading:
        destination.send_rows(Rows(Odds, events), omit=("possible", "certain"))
        return
    lines = text.text_table(
        ["event", "probability", "chance", "odds"],
        [[event.event, *_in_words(event)] for event in events],
        right=[False, True, False, False],
        markdown=destination.kind == Format.MARKDOWN,
    )
    show(*lines, sep="\n")


def _in_words(event: Odds) -> tuple[str, str, str]:
    """Only what is certain or impossible is called so, however near a chance comes."""
    if event.certain:
        return "100.00%", "1 in 1", "certain"
    if not event.possible:
        return "0.00%", "never", "impossible"
    chance, against = event.probability, event.odds_against
    if against is None:
        return "<0.01%", "almost never", "almost impossible"
    shown = text.percent(chance)
    if against == 1:
        in_words = "even"
    elif against > 1:
        in_words = f"{text.number(against)} to 1 against"
    elif against > 1e-300:
        in_words = f"{text.number(1 / against)} to 1 in favour"
    else:
        in_words = "almost certain"
    return ">99.99%" if shown == "100.00%" else shown, text.one_in(chance), in_words
