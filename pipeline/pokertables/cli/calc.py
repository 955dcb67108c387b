"""`calc`: counting and odds, by the SQL macros. It needs no built tables."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

import typer

from pokertables.api.database import Database
from pokertables.cli.options import Output, RowFormat
from pokertables.cli.render import text
from pokertables.cli.render.output import Destination, literal_rows
from pokertables.errors import PokerTablesError

app = typer.Typer()
_CHANCE_HELP = "A chance: 0.25, 25%, 1/4 or '1 in 4'."
_ODDS = re.compile(r"(?i)(.+?) *(?::|-?to-?|(?<=\d)-) *(.+?)(?: +(against|on|in favou?r))?")


def _command(function: Callable[..., None]) -> Callable[..., None]:
    # So that -5 reaches the calculator, which says what is wrong with it.
    return app.command(context_settings={"ignore_unknown_options": True})(function)


@app.callback(invoke_without_command=True)
def calc(context: typer.Context) -> None:
    """Combinations, draw odds and expected value.

    \b
    Example:
      pokertables calc combinations 52 5
      pokertables calc draw 47 9 2
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


@_command
def combinations(n: str, r: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to choose R of N, in any order.

    \b
    Example:
      pokertables calc combinations 52 5
    """
    _show_count("ncr", "combinations", Destination(format, output), n=n, r=r)


@_command
def permutations(n: str, r: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to deal R of N, in order.

    \b
    Example:
      pokertables calc permutations 47 2
    """
    _show_count("npr", "permutations", Destination(format, output), n=n, r=r)


@_command
def factorial(n: str, format: RowFormat = None, output: Output = None) -> None:
    """Ways to put N things in order.

    \b
    Example:
      pokertables calc factorial 52
    """
    _show_count("exact_factorial", "factorial", Destination(format, output), n=n)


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
    arguments = "$deck, $targets, $draws, $hits"
    chances = Database.without_tables().row(
        f"""SELECT hypergeom({arguments}) AS exactly, hypergeom_at_least({arguments}) AS at_least,
            hypergeom_at_most({arguments}) AS at_most""",
        **_without_commas(deck=deck, targets=targets, draws=draws, hits=hits),
    )
    events = {f"{text.words(name)} {hits}": chance for name, chance in chances.items()}
    _show_chances(events, Destination(format, output))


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
    typed = " ".join(value)
    if sides := _ODDS.fullmatch(typed.strip()):
        both = Database.without_tables().row(
            """SELECT odds_to_probability($a, $b) AS in_favour,
                odds_to_probability($b, $a) AS against""",
            **_without_commas(a=sides[1], b=sides[2]),
        )
        if sides[3]:
            events = {typed: both["against" if sides[3].lower() == "against" else "in_favour"]}
        else:
            events = {f"{typed} {text.words(side)}": chance for side, chance in both.items()}
    else:
        events = {typed: _chance(typed, " Odds are written 3:1.")}
    _show_chances(events, Destination(format, output))


@_command
def repeat(
    chance: Annotated[str, typer.Argument(help=_CHANCE_HELP)],
    tries: str,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """The chance that it happens at least once in independent tries.

    \b
    Example, aces in 100 hands:
      pokertables calc repeat 1/221 100
    """
    result = Database.without_tables().row(
        "SELECT at_least_once($p, $tries) AS p", p=_chance(chance), **_without_commas(tries=tries)
    )
    _show_chances({f"at least once in {tries}": result["p"]}, Destination(format, output))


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
    rows = Database.without_tables().relation(
        """SELECT $p::DOUBLE AS probability, expected_value($p, $win, $loss) AS expected_value,
            try($loss::DOUBLE / nullif($win::DOUBLE + $loss::DOUBLE, 0))
                AS break_even_probability""",
        p=_chance(chance),
        **_without_commas(win=win, loss=loss),
    )
    Destination(format, output).send(rows)


def _without_commas(**numbers: str) -> dict[str, str]:
    """1,326 is a number. 0,5 keeps its comma, and is refused."""
    grouped = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
    return {k: v.replace(",", "") if grouped.fullmatch(v) else v for k, v in numbers.items()}


def _chance(typed: str, or_else: str = "") -> float:
    spelled = re.sub(r"(?i) in ", "/", typed).replace(" ", "")
    top, _, bottom = (spelled[:-1] + "/100" if spelled.endswith("%") else spelled).partition("/")
    try:
        parts = _without_commas(top=top, bottom=bottom or "1")
        chance = float(Fraction(str(float(parts["top"]))) / Fraction(str(float(parts["bottom"]))))
    except (ValueError, ArithmeticError):
        chance = -1
    if not 0 <= chance <= 1:
        raise PokerTablesError(
            f"'{typed}' is not a chance. Write 0.25, 25%, 1/4 or '1 in 4'.{or_else}"
        )
    return chance


def _show_count(macro: str, name: str, destination: Destination, **arguments: str) -> None:
    # As text, since Parquet would round a count beyond 64 bits.
    row = Database.without_tables().row(
        f"SELECT {macro}({', '.join(f'${key}' for key in arguments)})::VARCHAR AS digits",
        **_without_commas(**arguments),
    )
    count = int(row["digits"])
    large = f"{count:,}" if destination.is_for_reading else row["digits"]
    destination.send(literal_rows([name], [[count if count < 2**63 else large]]))


def _show_chances(events: dict[str, float], destination: Destination) -> None:
    rows: list[tuple[object, ...]]
    if destination.is_for_reading:
        names = ["event", "probability", "chance", "odds"]
        rows = [(event, p, text.one_in(p), _odds_in_words(p)) for event, p in events.items()]
    else:
        names = ["event", "probability", "one_in", "odds_against"]
        rows = [(e, p, *((1 / p, (1 - p) / p) if p else (None, None))) for e, p in events.items()]
    destination.send(literal_rows(names, rows))


def _odds_in_words(chance: float) -> str:
    if chance in (0, 0.5, 1):
        return {0: "impossible", 0.5: "even", 1: "certain"}[chance]
    likelier, rarer = max(chance, 1 - chance), min(chance, 1 - chance)
    return f"{text.number(likelier / rarer)} to 1 {'against' if chance < 0.5 else 'in favour'}"
