"""Seeded sequences of mixed actions. After each, all that is shown follows from the tables."""

import copy
import random
import re
from itertools import chain

import polars as pl
import pytest

import oracle
from browsers import cell_figure, percent
from explorer_model import cards, combos_on, hands_of, holdem_combos, passing, ranking

FIGURES = {
    "holdem": ["equity:1", "equity:5", "hit:set", "beaten:flush", "against:", "board:", "board:"],
    "omaha": ["equity:1", "equity:3", "hit:wrap", "beaten:straight", "range:AA", "hilo:scoop"],
}
# Few enough that hands, flops and dead cards often collide.
CARDS = ["As", "Ah", "Ad", "Ks", "Kh", "Qs", "7s", "7h", "2s"]
TYPED = {
    "holdem": ["AA", "AK", "AKs", "Ax", "AsKs", "AsAh", "Ks7s", "7s7h", "5s4s", "72o"],
    "omaha": ["T976ds", "AKQJds", "AAxx", "AAAKr", "KK**ss", "A23xds"],
}
SHAPES = {
    "s": "suited",
    "o": "offsuit",
    "ds": "double_suited",
    "ss": "single_suited",
    "r": "rainbow",
}
SIGNS = str.maketrans("♣♦♥♠", "cdhs")

# One call acts and then reads the page, since each call to a browser is slow.
ACT_AND_READ = """async ([action, selector, text]) => {
    const all = (selector, read = (each) => each.textContent) =>
        [...document.querySelectorAll(selector)].map(read);
    const target = selector && document.querySelector(selector);
    const send = (type) => target.dispatchEvent(new Event(type, { bubbles: true }));
    if (action === "click") target.click();
    if (action === "set") {
        target.value = text;
        ["input", "change"].forEach(send);
    }
    if (action === "type") for (let i = 1; i <= text.length; i++) {
        target.value = text.slice(0, i);
        send("input");
    }
    if (target) send("focusout");
    if (action === "reread") dispatchEvent(new HashChangeEvent("hashchange"));
    if (action === "back") await new Promise((done) => {
        addEventListener("hashchange", done, { once: true });
        history.back();
    });
    const parts = (each) => [...each.children].map((part) => part.textContent);
    const summary = (section) => ({
        name: all(`${section} .name`)[0],
        pictured: all(`${section} .hand .card`).join(""),
        outside: all(`${section} .mark`)[0],
        lead: all(`${section} .lead dd`, (each) => each.firstChild.data)[0],
        note: all(`${section} .lead small`)[0],
        rank: all(`${section} .rank dd`, (each) => each.firstChild.data)[0],
    });
    return {
        link: location.hash,
        view: all("nav [aria-pressed=true]", (each) => each.value)[0],
        controls: all("#figure, #top", (each) => each.value),
        decks: ["#flop", "#dead"].map((deck) => all(`${deck} [aria-pressed=true]`, (c) => c.title)),
        opponent: opponent.value,
        title: all("#chart-title")[0],
        count: all("#shown")[0],
        lit: all("#holdem-grid button:not(.out)", parts),
        suitings: all("#suitings button", (each) => [each.value, !each.matches(".out")]),
        combos: all("#combo-list button", (each) => [each.value, each.lastChild.textContent]),
        best: all("#list button", parts),
        selected: summary("#summary .selected"),
        pinned: summary("#summary .pinned"),
        pin: all("#pin")[0],
        calls: all("#summary .selected .gain.other dd", (each) => each.firstChild.data)[0],
    };
}"""


class Reader:
    """Chooses actions, and keeps what each should have done."""

    def __init__(self, folder, rng):
        self.folder, self.rng = folder, rng
        # These two are as the page last showed them.
        self.link, self.opponent = "", None
        own = {"figure": "equity:1", "top": 100, "without": "", "pinned": ""}
        self.chosen = {view: dict(own) for view in ("holdem", "omaha", "push-fold")}
        self.chosen |= {"view": "holdem", "hands": {"holdem": "AKs", "omaha": "(AJ)(AT)"}}
        self.chosen |= {"flop": [], "dead": [], "aside": False, "shape": "any", "stack": 10}

    view = property(lambda self: self.chosen["view"])
    game = property(lambda self: "omaha" if self.view == "omaha" else "holdem")
    own = property(lambda self: self.chosen[self.view])
    flop = property(lambda self: [] if self.chosen["aside"] else self.chosen["flop"])
    is_on_flop = property(lambda self: self.view == "holdem" and len(self.flop) == 3)

    def gone(self):
        gone = (self.flop, self.chosen["dead"]) if self.view == "holdem" else ((), ())
        return list(map(frozenset, gone))

    def ranked(self):
        return ranking(self.folder, self.game, self.own["figure"], *self.gone())

    def shown(self):
        shape = self.chosen["shape"] if self.view == "omaha" else "any"
        filters = self.own["top"], self.own["without"], shape
        return passing(self.folder, self.game, self.ranked(), *filters)

    def select(self, spelling):
        self.chosen["hands"][self.game] = spelling

    def select_best(self, hands):
        in_order = chain(self.shown(), self.ranked().values, hands_of(self.folder, self.game))
        self.select(next(hand for hand in in_order if hand in hands))

    def act(self):
        charts = [self.colour, self.slide, self.leave_out, self.type, self.type, self.take_best]
        actions = {
            "holdem": [*charts, self.pick, self.pick, self.pick, self.oppose],
            "omaha": [*charts, self.filter_suits, self.zoom],
            "push-fold": [self.restack],
        }
        return self.rng.choice([*actions[self.view], self.switch, self.pin])()

    def switch(self):
        self.chosen["view"] = self.rng.choice(
            [v for v in (*FIGURES, "push-fold") if v != self.view]
        )
        return "click", f"nav [value={self.view}]"

    def pin(self):
        self.own["pinned"] = "" if self.own["pinned"] else self.chosen["hands"][self.game]
        return "click", "#pin"

    def colour(self):
        option = self.rng.choice(FIGURES[self.view])
        if option == "board:":
            if len(self.chosen["flop"]) in (1, 2):
                return self.pick()
            spare = ["Ks", "7h", "2d", "2c", "2h", "2s"]
            live = [card for card in spare if card not in self.chosen["dead"]]
            self.chosen |= {"flop": self.chosen["flop"] or live[:3], "aside": False}
        else:
            self.chosen["aside"] |= self.is_on_flop
            self.own["figure"] = option + self.opponent if option == "against:" else option
        return "set", "#figure", option

    def oppose(self):
        if self.is_on_flop or not self.own["figure"].startswith("against:"):
            return self.colour()
        opponent = self.rng.choice(["AA", "KK", "AKs", "77"])
        self.own["figure"] = f"against:{opponent}"
        return "type", "#opponent", opponent

    def slide(self):
        self.own["top"] = self.rng.choice([2, 10, 15, 50, 100])
        return "set", "#top", str(self.own["top"])

    def leave_out(self):
        rank = self.rng.choice("AK7")
        self.own["without"] = "".join(set(self.own["without"]) ^ {rank})
        return "click", f"#without [value='{rank}']"

    def filter_suits(self):
        self.chosen["shape"] = self.rng.choice(["any", "double_suited", "rainbow"])
        return "set", "#shape", self.chosen["shape"]

    def pick(self):
        deck, other = self.rng.sample(["flop", "dead"], 2)
        card, before = self.rng.choice(CARDS), self.chosen[deck]
        after = [c for c in before if c != card] if card in before else [*before, card]
        self.chosen[deck] = [card] if deck == "flop" and len(before) == 3 else after
        self.chosen[other] = [c for c in self.chosen[other] if c not in self.chosen[deck]]
        self.chosen["aside"] &= len(self.chosen["flop"]) == 3
        return "click", f"#{deck} [title='{card}']"

    def type(self):
        text, size = self.rng.choice(TYPED[self.view]), 4 if self.view == "omaha" else 2
        if cards(text) in holdem_combos(self.folder):
            self.select(text)
            return "type", "#find", text
        ranks, shape = re.sub("[x*]", "", text[:size]), SHAPES.get(text[size:])
        self.select_best(
            {
                hand
                for hand, row in hands_of(self.folder, self.game).items()
                if shape in (None, row["suit_shape"])
                and all(row["ranks"].count(rank) >= ranks.count(rank) for rank in ranks)
            }
        )
        return "type", "#find", text

    def take_best(self):
        if not (best := self.shown()[:10]):
            return self.slide()
        place = self.rng.randrange(len(best))
        self.select(best[place])
        return "click", f"#list > :nth-child({place + 1})"

    def zoom(self):
        hands, last = hands_of(self.folder, "omaha"), "".join(self.rng.choices("AK972", k=2))
        # Until a click in a block, its two ranks are the hand's highest.
        ranks = hands[self.chosen["hands"]["omaha"]]["ranks"]
        came_by = re.search(r"ranks=(....)", self.link)
        block = came_by[1][:2] if came_by and sorted(came_by[1]) == sorted(ranks) else ranks[:2]
        wanted = "".join(sorted(block + last, key=oracle.RANKS.index, reverse=True))
        self.select_best({hand for hand, row in hands.items() if row["ranks"] == wanted})
        return "click", f"#zoom [value='{last}']"

    def restack(self):
        position = self.rng.randrange(48)
        self.chosen["stack"] = 1.5 + position / 2
        return "set", "#stack", str(position)


def assert_summary(reader, summary, spelling, shown):
    ranked, (flop, dead) = reader.ranked(), reader.gone()
    combo = cards(spelling) if cards(spelling) in holdem_combos(reader.folder) else None
    hand = holdem_combos(reader.folder).get(combo, spelling)
    pictured = summary["pictured"].translate(SIGNS)
    assert summary["name"] == hand
    if combo:
        assert cards(pictured) == combo
    if not ranked.combos[hand] or (combo and combo & (flop | dead)):
        assert summary["lead"] == "Cannot be dealt" and summary["rank"] is None
        return
    kind, opponent = reader.own["figure"].split(":")
    is_against = combo and kind == "against" and not reader.is_on_flop
    blocks_all = is_against and all(combo & theirs for theirs in ranked.live[opponent])
    if hand not in ranked.values or blocks_all:
        assert [summary["lead"], summary["note"]] == ["–", "leaves the opponent no combo"]
        return
    value, rank = ranked.values[hand], ranked.ranks[hand]
    if reader.is_on_flop and combo:
        equities = combos_on(reader.folder, flop)
        value = equities[combo]
        rank = 1 + sum(other > value for each, other in equities.items() if not each & dead)
    assert [summary["lead"], summary["rank"].lstrip("~")] == [percent(value), f"{rank:,}"]
    assert bool(summary["outside"]) == (hand not in shown)
    assert ("ignores dead" in summary["note"]) == bool(dead)
    if reader.game == "omaha":
        assert oracle.hand_name(oracle.cards(pictured)) == hand
    elif len(pictured) > 2:
        assert cards(pictured) in ranked.live[hand]
        if reader.is_on_flop:
            assert percent(combos_on(reader.folder, flop)[cards(pictured)]) == summary["lead"]
    else:
        assert len({combos_on(reader.folder, flop)[each] for each in ranked.live[hand]}) > 1


def assert_chart(reader, seen):
    ranked, shown, own, chosen = reader.ranked(), reader.shown(), reader.own, reader.chosen
    option = "board:" if reader.is_on_flop else re.sub("(?<=against:).*", "", own["figure"])
    assert seen["controls"] == [option, str(own["top"])]
    combos, every = (sum(map(ranked.combos.get, hands)) for hands in (shown, ranked.values))
    assert re.match(rf"{len(shown):,} hands?, {combos:,} of {every:,} ", seen["count"])
    assert [[rank.lstrip("~"), *rest] for rank, *rest in seen["best"]] == [
        [f"{ranked.ranks[hand]:,}", hand, percent(ranked.values[hand])] for hand in shown[:10]
    ]
    assert (f"top {own['top']}% by this figure" in seen["title"]) == (own["top"] < 100)
    assert_summary(reader, seen["selected"], chosen["hands"][reader.game], shown)
    if seen["pinned"]["name"]:
        assert_summary(reader, seen["pinned"], own["pinned"], shown)
    if reader.game == "omaha":
        listed = [hand for hand, _ in seen["suitings"]]
        assert [h for h, is_lit in seen["suitings"] if is_lit] == [h for h in shown if h in listed]
        return
    lit = {hand: [figure, int(left.split("/")[0])] for hand, figure, left in seen["lit"]}
    assert lit == {hand: [cell_figure(ranked.values[hand]), ranked.combos[hand]] for hand in shown}
    assert list(map(set, seen["decks"])) == [set(chosen["flop"]), set(chosen["dead"])]
    assert all(card in seen["title"].translate(SIGNS) for card in reader.flop + chosen["dead"])
    live = ranked.live[seen["selected"]["name"]] if reader.is_on_flop else []
    assert {cards(combo): equity for combo, equity in seen["combos"]} == {
        combo: percent(combos_on(reader.folder, reader.gone()[0])[combo]) for combo in live
    }


def assert_push_fold(reader, seen):
    spelling = reader.chosen["hands"]["holdem"]
    hand = holdem_combos(reader.folder).get(cards(spelling), spelling)
    rows = pl.read_parquet(reader.folder / "holdem_push_fold.parquet")
    row = rows.filter(stack=reader.chosen["stack"], ante=0, decision="bb_call_sb", hand=hand)
    assert seen["calls"].replace("−", "-") == f"{row['gain'].item():+.3f}"


@pytest.mark.parametrize(("tab", "seed"), [("chromium", 0), ("firefox", 1)], indirect=["tab"])
def test_mixed_actions_never_mislead(glance, extras, seed):
    page, rng = glance("view=holdem"), random.Random(seed)
    reader = Reader(extras, rng)
    reader.opponent = page.input_value("#opponent")
    steps, done = [("#view=holdem", copy.deepcopy(reader.chosen))], []
    for _ in range(100):
        reader.link, luck = steps[-1][0], rng.random()
        if luck < 0.1 and len(steps) > 1:
            steps.pop()
            action, reader.chosen = ("back",), copy.deepcopy(steps[-1][1])
        else:
            action = ("reread",) if luck < 0.2 else reader.act()
        done.append(action)
        seen = page.evaluate(ACT_AND_READ, list(action))
        try:
            if seen["link"] != steps[-1][0]:
                assert action[0] not in ("back", "reread")
                steps.append((seen["link"], copy.deepcopy(reader.chosen)))
            assert seen["view"] == reader.view
            reader.opponent = seen["opponent"]
            pinned = reader.own["pinned"]
            assert seen["pin"] == f"Unpin {pinned}" if pinned else seen["pin"].startswith("Pin")
            (assert_push_fold if reader.view == "push-fold" else assert_chart)(reader, seen)
        except AssertionError as error:
            error.add_note(f"At {seen['link']}, after {done[-5:]}")
            raise
