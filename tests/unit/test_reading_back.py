"""Whatever we write, we read."""

import pytest

from pokertables import parse_range, read_range
from pokertables.api.equities import price_file
from pokertables.reading.spot_files import read_spots
from running import run

ENDINGS = ["csv", "json", "md", "parquet", "xlsx"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("text", "game"), [("AA,KK:0.5,22,T9s:0.125", "holdem"), ("AAKKQds:0.5", "omaha5")]
)
def test_a_range_with_its_game(tmp_path, text, game, ending):
    for command in ["range"], ["combos", "--list"]:
        assert not run(
            *command, text, "-g", game, "-o", path := tmp_path / f"r.{ending}"
        ).returncode
        assert read_range(path) == parse_range(text, game)


@pytest.mark.parametrize("ending", ENDINGS)
def test_priced_spots(tmp_path, ending):
    (tmp_path / "spots.csv").write_text(
        "player1,player2,board,put_in1,put_in2,Notes\n"
        "AhKh,9s9d,Qh7h2c,12.125,12.5,a|b_c\n22,A*,Qh7h2c3s,1500,1500,\nXX,AA,,,,\n"
    )
    assert not run("equities", "spots.csv", "-o", f"priced.{ending}", cwd=tmp_path).returncode
    once, twice = (
        price_file(read_spots(tmp_path / name)).frame.select("Notes", "equity1", "ev1", "error")
        for name in ("spots.csv", f"priced.{ending}")
    )
    assert once["ev1"].count() == 2 and twice.equals(once)
