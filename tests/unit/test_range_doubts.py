"""A range with two readings is refused, and nothing that could change it goes unread."""

import json
import random

import pytest

from pokertables import PokerTablesError, parse_range, read_range
from pokertables.ranges import exports
from pokertables.ranges.exports.export import Export
from pokertables.ranges.exports.grids import hand_at

NODE = {
    "player": 1,
    "sequence": [{"player": 0, "type": "F"}],
    "actions": [{"type": "F", "amount": 0}, {"type": "R", "amount": 2}, {"type": "R", "amount": 9}],
    "hands": {
        "AA": {"weight": 1, "played": [0, 0.5, 0.5], "evs": [0, 3.1, 3.1]},
        "K9o": {"weight": 0.5, "played": [0.6, 0.4, 0], "evs": [0, 0, -1]},
        "72o": {"weight": 1, "played": [1, 0, 0], "evs": [0, -1, -2]},
        "32o": {"weight": 0, "played": [0, 0, 0], "evs": [0, 0, 0]},
    },
}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (json.dumps(NODE), "AA,K9o:0.2"),
        (json.dumps(NODE, indent=2), "AA,K9o:0.2"),
        *[
            (f"hand,fold,call,{name},allin/AA,0,0,100,0/KJs,20,0,30,50/72o,100,0,0,0", "AA,KJs:0.8")
            for name in ("minraise", "flat", "rfi", "threeBet", "erhöhen", "Raise 2.5")
        ],
        ("hand,fold,call,raise,prob/AA,0,0.2,0.8,1/K9s,.5,.5,0,0.4/83o,0.1,0.9,0,0", "AA,K9s:0.2"),
        ("hand,action,freq/AA,erhöhen,1/A5s,erhöhen,0.3/A5s,fold,0.7", "AA,A5s:0.3"),
        ("hand,raise,fold,raise ev,Fold (EV)/AA,1,0,0.9,0/A5s,0.3,0.7,0.1,0", "AA,A5s:0.3"),
        ("hand,weight,ev,equity,Bemerkung/AA,1,0.9,0.85,gut/KK,0.5,0.2,0.8,naja", "AA,KK:0.5"),
        (",hand,weight/0,AA,1/1,KK,0.5", "AA,KK:0.5"),
        ('[{"Raise":"0.5","Fold":"99.5"},{"hand":"KK","action":"Raise"}]', "KK"),
        (
            '{"AA":{"raise":100,"fold":0},"K9o":{"raise":50,"fold":50},"33o":{"fold":0}}',
            "AA,K9o@50",
        ),
        ('{"AA":{"weight":0.5,"strategy":{"raise":0.5,"fold":0.5}}}', "AA:0.25"),
        ('{"hands":["AA","KK"],"weights":[1,0.5]}', "AA,KK:0.5"),
        ('{"range":"AA,KK","weight":0.5,"version":2}', "AA:0.5,KK:0.5"),
        ("AA,100/KK,50", "AA,KK:0.5"),
        ('{"actions":["FOLD","CALL"],"strategy":{"AhAd":[0.2,0.8]}}', "AhAd:0.8"),
        ("hand,weight,suited,type/AKs,1,yes,suited/AQo,1,no,offsuit/22,1,no,pair", "AKs,AQo,22"),
        ("hand,Raise (2.5bb),fold/AA,1,0/KK,0.5,0.5", "AA,KK:0.5"),
        ("6%, 77+ AJs+ AQo+", "77+,AJs+,AQo+"),
        *[(text, "*") for text in ("Any two", "Any-two", "any 2 cards", "hand/ANY TWO")],
    ],
)
def test_a_text_with_one_reading(text, meant):
    assert parse_range(text.replace("/", "\n")) == parse_range(meant)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hand,max_bb/AA,20/K4o,13/72o,1.5", "'max_bb'"),
        ('[{"hand":"AA","max_bb":20},{"hand":"K4o","max_bb":13}]', "'max_bb'"),
        ("hand,push,call/AA,20,20/K4o,13,9", "may be stacks"),
        ("AA,20/K4o,13/72o,1.5", "may be stacks"),
        (",A,K/A,20,20/K,20,13", "may be stacks"),
        ("hand,call,erhöhen/AA,0,1/KK,0.5,0.5", "'erhöhen'"),
        ("hand,fold,raise,ziel/AA,0,1,0.5/KK,0.5,0.5,0.2", "add up to 150%"),
        ("hand,fold,ziel/AA,0,0.5/KK,0.5,0.2", "add up to 50%"),
        ("hand,weight,ziel/AA,1,0.5/KK,0.5,0.2", "'ziel'"),
        ("Lage,hand,weight/CO,AA,1/BTN,KQs,1", "several ranges"),
        ("hand,action/AA,raise/A5s,raise/A5s,fold", "both folds and plays"),
        ("hand,action/AA,mixed/72o,fold", "'mixed' folds"),
        (
            '{"actions":[{"name":"Fold"},{"name":"Raise"}],"combos":{"KK":[0,1],"T8s":[1,1]}}',
            "'T8s' add up to 200%: 'Fold 100%, Raise 100%'",
        ),
        ('{"KK":[0,1]}', "JSON's list"),
        ('{"hands":["AA","KK"],"strategy":[[0,1],[1,0]]}', "JSON's list 'strategy'"),
        ('{"range":"AA","range":"KK"}', "two values"),
        ("10%, 77+ AJs+ AQo+", r"'10%' .* 6\.3%"),
        ("10%, 77+ AJs+ AQo+", r"best 10% to them\.$"),
        ("0.5:AK,AQ", "AK:0.5%"),
        ("hand,Shove (bb)/AA,100/K4o,13", "'Shove"),
        ("hand,weight,include/AA,1,yes/KK,1,no", "'include'"),
        ("hand,type,weight/AK,suited,1/AQ,offsuit,1", "which suits 'AK'"),
        ("hand,suited,weight/AK,yes,1/AQ,no,1", "which suits 'AK'"),
        ("hand,weight,group/AA,1,early/AA,0.5,late", "'group' has"),
        ("hand,weight/AA,1/KK,1/AA,0.5", "several ranges"),
        ('{"range":"AA,KK","exclude":"KK"}', "field 'exclude'"),
        ("# raise/AA/# fold/72o", "several ranges"),
    ],
)
def test_a_text_in_doubt(text, cause):
    with pytest.raises(PokerTablesError, match=cause):
        parse_range(text.replace("/", "\n"))


def test_a_grid_that_only_its_colours_mark(tmp_path):
    rows = [[hand_at(row, column) for column in range(13)] for row in range(13)]
    (path := tmp_path / "chart.csv").write_text("\n".join(map(",".join, rows)))
    with pytest.raises(PokerTablesError, match="colours"):
        read_range(path)
    path.write_text(path.read_text().replace("72o", ""))
    assert read_range(path) == parse_range("*!72o")


def test_a_files_only_row(tmp_path):
    (tmp_path / "range.txt").write_text("AA,100%")
    assert len(parse_range("AA,100%")) == 1326
    with pytest.raises(PokerTablesError, match="Line 1"):
        read_range(tmp_path / "range.txt")


@pytest.mark.parametrize("word", ["wrap", "set", "Set", "WRAP", "draw"])
def test_a_word_is_not_taken_for_another_language(word):
    with pytest.raises(PokerTablesError) as refusal:
        parse_range(word, "omaha")
    assert "ppt" not in str(refusal.value)
    assert (f"--having {word.lower()}" in str(refusal.value)) == (word != "draw")


def test_two_formats_that_disagree(monkeypatch):
    for terms in "QQ+", "AA,KK,QQ":
        monkeypatch.setitem(exports._UNMARKED, terms, lambda *_, t=terms: Export([(t, None)]))
    assert parse_range("{QQ+}") == parse_range("QQ+")
    with pytest.raises(PokerTablesError, match=r"could be terms in braces or QQ\+"):
        parse_range("{JJ+}")


def random_sheet(rng):
    """The columns of a solver's export, and the range that it means."""
    hands = rng.sample(["AA", "22", "AKs", "K9o", "76s", "T9o", "QhJh", "55", "A5s"], 5)
    folds = [0, 1, *(rng.choice([0, 0.25, 0.5]) for _ in hands[2:])]
    reached = [1, *(rng.choice([0.25, 0.5, 1]) for _ in hands[1:])]
    plays = [1 - fold for fold in folds]
    calls = [play * rng.choice([0, 0.5, 1]) for play in plays]
    wide = {"hand": hands, "fold": folds, "call": calls}
    wide["raise"] = [play - call for play, call in zip(plays, calls, strict=True)]
    long = {"hand": hands * 2, "action": ["raise"] * 5 + ["fold"] * 5, "frequency": plays + folds}
    columns, weights = rng.choice(
        [
            ({"hand": hands, "weight": plays}, plays),
            (
                {"hand": hands, "action": ["fold" if f else "call" for f in folds]},
                [f == 0 for f in folds],
            ),
            (long, plays),
            (wide, plays),
            ({name: cells for name, cells in wide.items() if name != "fold"}, plays),
            (wide | {"weight": reached}, [a * b for a, b in zip(plays, reached, strict=True)]),
        ]
    )
    rows = range(len(columns["hand"]))
    extra = {"notes": ["mix", "", "see 2"], "position": ["CO"], "id": range(99)}
    for name in rng.sample([*extra], rng.randint(0, 2)):
        columns[name] = [extra[name][row % len(extra[name])] for row in rows]
    return columns, ",".join(f"{h}:{float(w)}" for h, w in zip(hands, weights, strict=True))


def written(rng, columns):
    names = rng.sample([*columns], len(columns))
    separator, scale = rng.choice(",;\t{"), rng.choice(["", "100", "%"])

    def cell(name, value):
        if isinstance(value, str) or name == "id":
            return str(value)
        text = f"{value * (100 if scale else 1):g}{scale.strip('10')}"
        return text.replace(".", ",") if separator == ";" else text

    rows = [
        [cell(name, columns[name][row]) for name in names] for row in range(len(columns[names[0]]))
    ]
    names = [rng.choice([str, str.title, str.upper])(name) for name in names]
    if separator == "{":
        return json.dumps([dict(zip(names, row, strict=True)) for row in rows])
    return rng.choice(["", "My range\n\n"]) + "\n".join(map(separator.join, [names, *rows]))


def test_a_sheet_in_any_form_is_read_and_a_renamed_column_never_misleads():
    rng, refused = random.Random(28), 0
    for _ in range(300):
        columns, meant = random_sheet(rng)
        assert parse_range(text := written(rng, columns)) == parse_range(meant), text
        name = rng.choice([name for name in columns if name not in ("notes", "position", "id")])
        columns[rng.choice(["Spalte", "x1", "value", ""])] = columns.pop(name)
        try:
            held = parse_range(text := written(rng, columns))
        except PokerTablesError:
            refused += 1
        else:
            assert held == parse_range(meant), text
    assert 100 < refused < 280
