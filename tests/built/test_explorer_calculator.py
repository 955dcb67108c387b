"""The explorer's calculator."""

import math
from decimal import Decimal

from browsers import choose, percent, read


def test_the_calculator(visit, ask):
    page = visit()
    page.click("nav [value=calculator]")
    page.fill("#r", "52")
    assert page.inner_text("#permutations .result") == f"{math.factorial(52):,}"
    page.click("text=Omaha combos")
    assert page.inner_text("#combinations .result") == "270,725"
    assert "4! × (52 − 4)!" in page.inner_text("#combinations .formula")
    for numbers in [(52, 4, 5, 1), (45, 20, 2, 2), (416, 32, 20, 3)]:
        choose(page, **dict(zip(("deck", "outs", "draws", "hits"), numbers, strict=True)))
        for name, macro in {"exactly": "", "at_least": "_at_least"}.items():
            [(chance,)] = ask(f"SELECT hypergeom{macro}(?, ?, ?, ?)", *numbers)
            assert page.inner_text(f"#{name} .result").startswith(percent(chance))
    assert "C(32, 3) × C(384, 17)" in page.inner_text("#exactly .formula")
    page.fill("#outs", "<b>5")
    assert "“<b>5”" in page.inner_text("#chances")


def test_odds_and_expected_value(glance):
    page = glance("view=calculator")
    assert page.inner_text("#factorial .result") == f"{math.factorial(52):,}"
    for text, results in {
        "3:1": ["25.00%", "75.00%"],
        "1,325 to 1 against": ["0.07541%"],
        "1.5-1 on": ["60.00%"],
        "1 in 4": ["25.00%"],
        ".5%": ["0.50%"],
        "0": ["0%"],
    }.items():
        choose(page, odds=text)
        assert read(page, "#conversions .result", "each.firstChild.data") == results
    for text in ("0:0", "25", "0,5", "1/0", "-3:1", ""):
        choose(page, odds=text)
        assert f"not “{text}”" in read(page, "#conversions")[0]

    for bet, results in {
        "chance=1/3&win=0.2&loss=0.1": ["0", "33.33%"],
        "chance=50%&win=0.90&loss=1": ["-0.05", "52.63%"],
        "chance=0.35&win=10,001&loss=100": ["+3,435.35", "0.99%"],
        "win=0&loss=0": ["0"],
    }.items():
        page = glance(f"view=calculator&{bet}")
        assert read(page, "#bet .result", "each.firstChild.data") == results


def test_the_calculator_shows_only_true_digits(glance):
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

    def scientific(number):
        digits, power = f"{number:.3e}".split("e")
        return f"{digits} × 10{str(int(power)).translate(raised)}"

    for deck, outs in [(52, 26), (1000, 500)]:
        page = glance(f"view=calculator&deck={deck}&outs={outs}&draws={outs}&hits={outs}")
        ways = Decimal(math.comb(deck, outs))
        odds = scientific(ways)
        assert read(page, "#exactly .result") == [
            f"{scientific(100 / ways)}%1 in {odds}, {odds} to 1 against"
        ]
    page = glance("view=calculator&deck=52&outs=5&draws=5&hits=5")
    assert read(page, "#exactly .result") == ["0.00003848%1 in 2,598,960, 2,598,959 to 1 against"]
    choose(page, hits=4)
    assert read(page, "#at_most .result") == [">99.99%2,598,959 to 1 in favour"]
