"""`equity`, `combos` and `top`."""

from typing import Annotated

import typer

from pokertables.cli.options import (
    Dead,
    GameName,
    Opponents,
    Output,
    RowFormat,
    Tables,
    check_opponents,
    find_game,
)
from pokertables.cli.output import Destination
from pokertables.cli.range_text import RANGE_HELP, range_label, read_text, reading_of
from pokertables.cli.text import counted
from pokertables.errors import PokerTablesError
from pokertables.games import HOLDEM, Game
from pokertables.query.database import Database

Range = Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)]


def against_random(game: Game, opponents: int) -> str:
    """SQL for each hand's results against this many random hands."""
    check_opponents(game, opponents)
    columns = "hand, win, tie, equity, equity_rank"
    if opponents == 1:
        return f"(SELECT {columns}, 0::DOUBLE AS std_error FROM {game.name}_hands)"
    return f"(SELECT {columns}, std_error FROM {game.name}_multiway WHERE opponents = {opponents})"


def with_liveness(game: Game) -> str:
    """SQL for the combos of the range `$text`, each `live` unless it holds a `$dead` card."""
    return f"""(SELECT r.*, card_mask & card_mask($dead) = 0 AS live
                FROM {game.name}_range($text) r JOIN {game.name}_combos USING (combo_id))"""


def no_equity_with(dead: str, counting_command: str) -> PokerTablesError:
    return PokerTablesError(
        f"No table holds equity with '{dead}' dead. "
        f"Count combos with: {counting_command} AK --dead Ah."
    )


def method_note(game: Game, opponents: int) -> str:
    against = f"Against {counted(opponents, 'random hand')}"
    if opponents <= game.exact_opponents:
        return f"{against}: exact."
    return f"{against}: simulated, with its standard error (±)."


def equity(
    context: typer.Context,
    hero: Range,
    opponent: Annotated[
        str | None, typer.Argument(metavar="OPPONENT", help="A Hold'em hand or range.")
    ] = None,
    game_name: GameName = "holdem",
    opponents: Opponents = 1,
    by_hand: Annotated[bool, typer.Option("--by-hand", help="One row for each hand.")] = False,
    board: Annotated[str | None, typer.Option("--board", "--flop", hidden=True)] = None,
    dead: Annotated[str | None, typer.Option(hidden=True)] = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Preflop all-in equity against a range or random hands.

    \b
    Example:
      pokertables equity "QQ+,AKs" "15%"
      pokertables equity AAKKds --game omaha --opponents 5
    """
    game = find_game(game_name)
    if opponent and opponent.lower() in ("v", "vs", "vs.", "versus") and context.args:
        opponent = context.args.pop(0)
    if dead:
        raise no_equity_with(dead, "combos")
    if context.args or board:
        raise PokerTablesError(
            f"Cannot use '{board or ' '.join(context.args)}': the tables are preflop only, with no "
            'board and one opposing range. Quote each range: equity "QQ+, AKs" "15%".'
        )
    if opponent is not None and opponent.strip().lower() in ("random", "*", "100%"):
        opponent = None
    if opponent is not None and (game != HOLDEM or opponents != 1):
        raise PokerTablesError(
            f"Cannot play against '{range_label(opponent)}': no table holds Omaha, or several "
            "opponents, against a range. Leave it out to play against random hands."
        )
    if hero == opponent == "-":
        raise PokerTablesError("Only one range can be '-'. Put the other in a file, as @FILE.")

    database = Database.open(tables)
    text, label = read_text(hero), range_label(hero)
    notes = reading_of(database, game, text, label)
    if opponent is None:
        counting = f"SELECT count(DISTINCT hand) AS hands FROM {game.name}_range($text)"
        held = database.row(counting, text=text)["hands"]
        if not held:
            raise PokerTablesError(f"'{label}' holds no combos. Write a range such as AA or 15%.")
        means = ", ".join(
            f"weighted_avg({c}, weight) AS {c}" for c in ("win", "tie", "equity", "std_error")
        )
        rows = database.relation(
            f"""SELECT {"hand" if by_hand else "$label AS hero"}, {opponents} AS opponents, {means}
                FROM {game.name}_range($text) JOIN {against_random(game, opponents)} USING (hand)
                GROUP BY ALL ORDER BY equity DESC""",
            text=text,
            **({} if by_hand else {"label": label}),
        )
        notes.append(method_note(game, opponents))
        if opponents > game.exact_opponents and held > 1 and not by_hand:
            notes.append("For several hands, the error is their average, which is an upper bound.")
    else:
        other, other_label = read_text(opponent), range_label(opponent)
        notes += reading_of(database, game, other, other_label)
        notes.append("Exact, with card removal.")
        if by_hand:
            rows = database.relation("FROM range_equity_by_hand($a, $b)", a=text, b=other)
        else:
            rows = database.relation(
                "SELECT $hero AS hero, $opponent AS opponent, * FROM range_equity($a, $b)",
                hero=label,
                opponent=other_label,
                a=text,
                b=other,
            )
    Destination(format, output).send(rows, list(dict.fromkeys(notes)))


def combos(
    held: Range,
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
    list_them: Annotated[bool, typer.Option("--list", help="One row for each live combo.")] = False,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Count a range's combos, before and after blockers.

    \b
    Example:
      pokertables combos AK --dead AhKh
      pokertables combos "AA**ds" --game omaha
    """
    game, database = find_game(game_name), Database.open(tables)
    text, label, dead = read_text(held), range_label(held), " ".join(dead_cards or [])
    notes = reading_of(database, game, text, label)
    if list_them:
        rows = database.relation(
            f"FROM {game.name}_range($text, dead := $dead) ORDER BY combo_id DESC",
            text=text,
            dead=dead,
        )
    else:
        rows = database.relation(
            f"""SELECT $label AS range, count(*) AS combos, count(*) FILTER (live) AS live_combos,
                    coalesce(sum(weight) FILTER (live), 0) AS live_weight,
                    coalesce(sum(weight), 0) / {game.combos} AS share,
                    live_weight / nullif(
                        ncr(52 - bit_count(card_mask($dead)), {game.hole_cards}), 0
                    ) AS live_share
                FROM {with_liveness(game)}""",
            label=label,
            text=text,
            dead=dead,
        )
        notes.append(
            f"Shares count weights: of all {game.combos:,} combos, and of those still live."
        )
    Destination(format, output).send(rows, notes)


def top(
    within: Annotated[
        str | None, typer.Argument(metavar="RANGE", help="Rank only the hands of this range.")
    ] = None,
    game_name: GameName = "holdem",
    opponents: Opponents = 1,
    worst: Annotated[bool, typer.Option("--worst", help="Start from the worst hand.")] = False,
    limit: Annotated[
        int, typer.Option("--limit", "-n", metavar="N", min=0, help="Hands to show; 0 for all.")
    ] = 20,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Rank hands by equity against random hands.

    \b
    Example:
      pokertables top --game omaha
      pokertables top "22+,Axs" --opponents 5 --worst -n 10
    """
    game, database = find_game(game_name), Database.open(tables)
    notes, only, parameters = [method_note(game, opponents)], "", {}
    if within is not None:
        if _looks_like_a_count(within):
            raise PokerTablesError(
                f"'{within}' could be a number or ranks. Write -n {within} for that many hands, "
                "or ranks from the highest, as in T9 or 52."
            )
        parameters = {"text": read_text(within)}
        notes = reading_of(database, game, parameters["text"], range_label(within)) + notes
        only = f"WHERE hand IN (SELECT hand FROM {game.name}_range($text))"
    simulated = opponents > game.exact_opponents
    if simulated:
        notes.append("The order of hands within two errors of each other is uncertain.")
    destination = Destination(format, output)
    # The short heading keeps a printed table within 80 columns.
    rank = "rank" if destination.is_for_reading else "equity_rank"
    rows = database.relation(
        f"""FROM (
                SELECT r.equity_rank AS {rank}, hand, combo, combos, r.win, r.tie, r.equity,
                    {"std_error," if simulated else ""}
                    sum(combos) OVER (ORDER BY r.equity DESC) / {game.combos} AS top_share
                FROM {game.name}_hands JOIN {against_random(game, opponents)} r USING (hand)
            ) {only} ORDER BY {rank} {"DESC" if worst else ""}
            LIMIT {min(limit, game.hands) or game.hands}""",
        **parameters,
    )
    destination.send(rows, notes, most=None)


def _looks_like_a_count(text: str) -> bool:
    """5, 10 and 25 do. 22, 52 and 2345 are hands."""
    if not text.isdecimal():
        return False
    rising = len(text) < 4 and list(text) != sorted(text, reverse=True)
    return len(text) == 1 or rising or "0" in text or "1" in text
