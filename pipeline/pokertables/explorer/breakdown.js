// All that the tables say of the selected hand.

// Each row starts with its heading.
function figureTable(id, header, rows) {
  const line = ([heading, ...cells], tag) =>
    make("tr", make("th", heading), ...cells.map((cell) => make(tag, cell)));
  const body = make("tbody", ...rows.map((row) => line(row, "td")));
  return withProperties(make("table", make("thead", line(header, "th")), body), { id });
}

const chanceOrDash = (chance) => (chance ? percent(chance) : "–");

function bar(chance, longest = 1) {
  const fill = make("i");
  fill.style.width = `${100 * chance / (longest || 1)}%`;
  return make("span.bar", make("span", fill), chanceOrDash(chance));
}

function detail(title, note, table) {
  return make("section.panel", make("h2", title, make("small", note)), table);
}

// `live` is the combos that dead cards leave, or null if none is dead.
function summaryOf(game, { hand, cards }, live, of) {
  const [combos, all] = [of("combos"), game.handOfCombo.length];
  const isPair = game === HOLDEM && cards[0] >> 2 === cards[1] >> 2;
  const fact = (id, name, value, note) =>
    withProperties(make("div", make("dt", name), make("dd", value, make("small", note))), { id });
  return [
    make(
      "div.hand",
      make("div", ...cards.map((card) => cardFace("span", card))),
      make(
        "h2",
        withProperties(make("span", game.names[hand]), { id: "name" }),
        make("small", isPair ? "pocket pair" : words(game.shapes[hand])),
      ),
    ),
    make(
      "dl.facts",
      fact("equity", "Heads-up equity", percent(of("equity:1")),
        `wins ${percent(of("win"))}, ties ${percent(of("tie"))}`),
      fact("rank", "Rank", grouped(of("rank:1")),
        `of ${grouped(game.names.length)}, top ${percent(of("top_share"))}`),
      live === null
        ? fact("combos", "Combos", combos, `of ${grouped(all)}`)
        : fact("combos", "Live combos", live, `of ${combos}`),
      fact("odds", "Dealt", `1 in ${rounded(all / combos)}`,
        `${(100 * combos / all).toPrecision(2)}% of deals`),
    ),
    figureTable("by-opponents", ["Opponents", "Equity", "Error", "Rank"], opponentCounts(game).map(
      (count) => {
        const [equity, error, rank] = ["equity", "error", "rank"].map((k) => of(`${k}:${count}`));
        return [count, bar(equity), plusOrMinus(error), (error ? "~" : "") + grouped(rank)];
      },
    )),
  ];
}

function twoCardHands(cards) {
  const equity = HOLDEM.figure("equity:1");
  const rows = cards
    .flatMap((high, i) => cards.slice(i + 1).map((low) => [high, low]))
    .map((two) => ({ two, hand: handOf(HOLDEM, two) }))
    .sort((a, b) => equity[b.hand] - equity[a.hand])
    .map(({ two, hand }) => [
      make("span.pair", ...two.map((card) => cardFace("span", card))),
      HOLDEM.names[hand],
      bar(equity[hand]),
    ]);
  const table = figureTable("two-card-hands", ["Cards", "Hand", "Equity"], rows);
  return detail("Two-card hands", "as Hold'em hands, heads-up", table);
}

let breakdownShown;

function showBreakdown(game, selected, live) {
  const subject = `${spell(selected.cards)} ${live}`;
  if (subject === breakdownShown) return;
  breakdownShown = subject;

  const of = (key) => game.figure(key)[selected.hand];
  const bestFirst = [...DATA.categories].reverse();
  const worstLoss = Math.max(...bestFirst.map((name) => of(`beaten:${name}`)));
  const defined = (name) =>
    withProperties(make("abbr", capital(words(name))), { title: DATA.features[name] });

  byId("summary").replaceChildren(...summaryOf(game, selected, live, of));
  byId("details").replaceChildren(
    detail("What it makes", "best five cards", figureTable(
      "categories",
      ["Category", ...DATA.streets.map(capital)],
      bestFirst.map((name) =>
        [capital(words(name)), ...DATA.streets.map((at) => chanceOrDash(of(`${at}:${name}`)))]),
    )),
    detail("What beats it", "against one random hand", figureTable(
      "beaten-by",
      ["Opponent holds", "Of all deals"],
      bestFirst.map((name) => [capital(words(name)), bar(of(`beaten:${name}`), worstLoss)]),
    )),
    detail("Flop hits", "they may overlap", figureTable(
      "flop-hits",
      ["Flops", "Chance"],
      Object.keys(DATA.features)
        .filter((name) => of(`hit:${name}`))
        .map((name) => [defined(name), bar(of(`hit:${name}`))]),
    )),
    ...(game === OMAHA ? [twoCardHands(selected.cards)] : []),
  );
}
