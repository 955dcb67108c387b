"""Ranges that both the Python parser and the SQL macros are tested on."""

HOLDEM = {
    **{"22": 6, "AKs": 4, "AKo": 12, "AK": 16, "ka": 16, "AhKh": 1, "TT+": 30, "66-": 30},
    **{"55-22": 24, "ATs+": 16, "AJo+": 36, "A10s+": 16, "Axs": 48, "TT+!AA": 24, "76s+": 4},
    **{"A5s-A2s": 16, "A2s-A5s": 16, "A5s – A2s": 16, "JTs-76s": 20, "QQ+,AA": 18},
    **{"random": 1326, "*": 1326, "100%": 1326, "AA,TT+!AA": 30, "AK!As": 12, "Ax": 198},
    **{"AA;KK QQ\r\nJJ,": 24, "As Kh": 1, "A♠ K♠ Q♥ J♥": 2, "AA,AA:0": 0, "\ufeffAA": 6},
}
OMAHA = {
    **{"AAKK": 36, "AA": 6961, "AA**": 6961, "AAxx": 6961, "AA!AAA": 6768, "AA,KK": 13_886},
    **{"AsKs**": 1225, "AAKKds": 6, "AAKKss": 24, "AAKKr": 6, "AKQJds": 36, "AA**ds": 864},
    **{"AKQJts": 48, "AKQJms": 4, "(KA)(KA)": 6, "KA(KA)": 24, "(AK)(AK),AAKK": 12},
    **{"A♠ K♠ Q♥ J♥": 1, "*": 270_725, "****ds": 36_504, "2222": 1},
    **{"A": 76_145, "A***,K***": 134_974, "A,KK": 81_998},
}
COUNTS = [("holdem", *case) for case in HOLDEM.items()] + [
    ("omaha", *case) for case in OMAHA.items()
]
WEIGHTS = [
    ("holdem", "AK:0.5", {0.5: 16}),
    ("holdem", "AhKs: 0.5", {0.5: 1}),
    ("holdem", "AK@50", {0.5: 16}),
    ("holdem", "AK@0.5,AA@50,KK@0.5%", {0.005: 22, 0.5: 6}),
    ("holdem", "AK@50,55\n", {0.5: 16, 1: 6}),
    ("holdem", "AA,22\n", {1: 12}),
    ("holdem", "[50]AK,AQs[/50],AA", {0.5: 20, 1: 6}),
    ("holdem", "AK:0.25,AKs", {0.25: 12, 1: 4}),
    ("holdem", "AKs,AK:0.25", {0.25: 16}),
    ("holdem", "AK,AKo:0, 22", {1: 10}),
    ("omaha", "AAKK@25,AAKKds", {0.25: 30, 1: 6}),
]
# With a part of the message.
REFUSED = [
    *[("holdem", f"QQ+,{t},22", f"'{t}'") for t in ("AAs", "AK:2", "AKs-Q9o", "AK:x", "1s")],
    *[
        ("holdem", t, f"'{t}'")
        for t in ("101%", "AK@101", "AK:-1", "AK:0,25", "AK:0,33", "AK!", "As")
    ],
    *[("omaha", t, f"'{t}'") for t in ("AAAAA", "AAKKms", "(AA)KK", "QQ+", "AsKsQsJsTs")],
    *[("holdem", t, "AK:0.5%") for t in ("AK@0.5", "AK@0.5,AA@1", "[0.5]AK[/0.5]")],
    *[("holdem", t, "could be one weight") for t in ("AK@33,33", "AK@66,67,22")],
    *[("holdem", t, "one player") for t in ("random,random", "*, any")],
    *[("holdem", t, "weight") for t in ("AA,75\nKK,25\nQQ,33", "AA,22\nKK,33", "AA,50%\n")],
    ("holdem", "AA;75\r\n", "weight"),
    ("holdem", "10%, 77+ AJs+ AQo+", "label"),
    ("holdem", "", "empty"),
    ("holdem", " ,\n", "empty"),
    ("holdem", "AsAs", "holds As twice"),
    ("holdem", "As Kh Qd", "'Qd' is left over"),
    ("holdem", "[50]AK", "'[50]' is not closed"),
    ("holdem", "AK[/50]", "'[/50]'"),
    ("holdem", "AAKKds", "only in Omaha"),
    ("holdem", "x'; DROP TABLE flops; --", "'x''"),
    ("holdem", "AhKx", "x is a card, not a suit"),
    *[("omaha", t, f"'{t}' could be one") for t in ("A A K K", "a,a,a,a", "A x x x", "J 10")],
    ("omaha", "QQ, A A K K:0.5", "'A A K K' could be one"),
    ("omaha", "AAss", "AA**ss"),
    ("omaha", "AKQJs", "AKQJds"),
    ("omaha", "As Ks Qs", "a hand is 4 cards"),
]


def random_text(rng, game):
    """Terms of every form that is read, with weights and separators, and now and then a slip."""
    forms = {
        "holdem": "rr rrs rro rr+ rrs+ rr- AA 22 rx xrs rxo rcrc rc-rc rcr rcx A5s-Ars JTs-76s "
        "99-rr rx+ rrh rcrc+ T9-65s [rc_rc] rc_rc cr_cr * any n% n%-n% n.5% n%6h n",
        "omaha": "rrr rrrr rrrrds rrrrss rrrrr rr**ts rcrc** rcrcrcrc rcrrx rc-rc-rc-rc (rr)(rr) "
        "r(rr)r (rcrcrcrc) rc_rc_rc_rc rrs r_r 1% 0.n% 2%-3%4h rrr!n% n",
    }[game].split()
    letters = {"r": [*"23456789TJQKA", "10"], "c": "cdhs♠", "n": ["5", "22", "30"], "_": " "}

    def part():
        return "".join(rng.choice(letters.get(letter, letter)) for letter in rng.choice(forms))

    weights = [""] * 12 + [":0.5", ":0", "@25", " : 10%", "@0.5", ":1"]
    terms = [
        rng.choice(["{}"] * 16 + ["[40]{}[/40]", "40%({})", "60:{}"]).format(
            part() + f"!{part()}" * (rng.random() < 0.15) + rng.choice(weights)
        )
        for _ in range(rng.randint(1, 3))
    ]
    text = "".join(term + rng.choice([",", ",", ", ", " ", ";", "\t", "\n"]) for term in terms)
    if rng.random() < 0.1:
        text = f"{text},{rng.choice(['50%', '22', '0.5'])}\n{part()},{rng.choice(['5%', '75'])}"
    if rng.random() < 0.2:
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *" ,-+!:%0s(\xa0"]) + text[at + rng.randint(0, 1) :]
    return rng.choice([str, str, str.lower, str.upper])(text)
