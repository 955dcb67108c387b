"""Reads a multiway table of any release."""


def multiway_rows(table: str, opponents: int) -> str:
    """SQL. An older table lacks the errors of `win` and `tie`, which are NULL in simulated rows."""
    return f"""(
        SELECT * REPLACE (
            if(std_error = 0, 0, win_std_error) AS win_std_error,
            if(std_error = 0, 0, tie_std_error) AS tie_std_error
        ) FROM (
            FROM {table} WHERE opponents = {opponents} UNION ALL BY NAME
            SELECT 0::DOUBLE AS win_std_error, 0::DOUBLE AS tie_std_error WHERE false
        ))"""
