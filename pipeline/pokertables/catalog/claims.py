"""SQL that the invariants of several tables share."""

from pokertables.catalog.schema import Invariant


def differs(column: str, expression: str) -> str:
    return f"abs({column} - ({expression})) > 1e-12"


CHANCES_DIFFER = " OR ".join(
    [
        "wins + ties + losses != deals",
        differs("win", "wins / deals"),
        differs("tie", "ties / deals"),
        differs("equity", "(wins + ties / 2) / deals"),
    ]
)


def named_alike(table: str, combos: str) -> Invariant:
    return Invariant(
        f"hands are numbered and named as in {combos}",
        f"FROM {table} ANTI JOIN {combos} USING (hand_id, hand)",
        compared_with=(combos,),
    )
