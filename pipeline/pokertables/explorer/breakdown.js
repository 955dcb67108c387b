// All that the tables say of the selected hand, and of a pinned one on the same scales.

import { handOf } from "./cards.js";
import { rankAmong, rankText } from "./chart.js";
import { DATA, HOLDEM, RANGES } from "./data.js";
import { FLOP, isHiLo, opponentCounts, rangeTitle } from "./figures.js";
import { capital, clauses, largest, percent, plusOrMinus, words } from "./numbers.js";
import { onceEach } from "./remembering.js";
import { byId, cardFace, make, withProperties } from "./view.js";

const CATEGORIES_DOWN = DATA.categories.toReversed();
// The bars of "What beats it" share one scale among all the hands of a game.
const worstLoss = onceEach((game) =>
  largest(DATA.categories.map((name) => largest(game.figure(`beaten:${name}`)))));

function bar(chance, longest = 1) {
  const fill = make("i");
  fill.style.width = `${100 * (chance || 0) / longest}%`;
  return make("span.bar", make("span", fill), percent(chance));
}

// A row is its heading, and a function from a hand to that hand's cells, one for each column.
function detail(game, compared, { id, title, note, heading, columns, rows, isNamed }) {
  const line = (first, tag, cellsOf) => make("tr", make("th", first), ...compared.flatMap(
    (each) => cellsOf(each).map((cell) => make(each.isPinned ? `${tag}.pinned` : tag, cell)),
  ));
  const names = line("", "th.name", ({ hand }) => [game.names[hand]]);
  for (const cell of [...names.cells].slice(1)) cell.colSpan = columns.length;
  const table = make(
    "table",
    make("thead", isNamed ? names : "", line(heading, "th", () => columns)),
    make("tbody", ...rows.map(([first, cellsOf]) => line(first, "td", cellsOf))),
  );
  table.id = id;
  table.classList.toggle("wide", columns.length > 1);
  return make("section.panel", make("h2", title, make("small", note)), table);
}

// The six pairs of an Omaha hand's cards, best first.
function twoCardHands(cards) {
  const equities = HOLDEM.figure("equity:1");
  return cards
    .flatMap((high, i) => cards.slice(i + 1).map((low) => [high, low]))
    .map((two) => ({ two, hand: handOf(HOLDEM, two) }))
    .sort((a, b) => equities[b.hand] - equities[a.hand]);
}

function twoCardCells(cards, place) {
  const { two, hand } = twoCardHands(cards)[place];
  return [
    make("span.pair", ...two.map((card) => cardFace("span", card))),
    HOLDEM.names[hand],
    bar(HOLDEM.figure("equity:1")[hand]),
  ];
}

// Those with no rows are not shown.
function detailsOf(game, compared) {
  const of = (key, hand) => game.figure(key)?.[hand];
  const barOf = (key, longest) => ({ hand }) => [bar(of(key, hand), longest)];
  const defined = (name) =>
    withProperties(make("abbr", capital(words(name))), { title: DATA.features[name] });
  return [
    {
      id: "by-opponents", title: "Against random hands", note: "before the flop",
      heading: "Hands", columns: ["Equity", "Error", "Rank"],
      rows: opponentCounts(game).map((count) => [count, ({ hand }) => {
        const [equity, error] = [of(`equity:${count}`, hand), of(`error:${count}`, hand)];
        const rank = rankAmong(game.figure(`equity:${count}`), equity);
        return [bar(equity), plusOrMinus(error), rankText(rank, error)];
      }]),
    },
    {
      id: "categories", title: "What it makes", note: "best five cards",
      heading: "Category", columns: DATA.streets.map(capital),
      rows: CATEGORIES_DOWN.map((name) => [capital(words(name)), ({ hand }) =>
        DATA.streets.map((street) => percent(of(`${street}:${name}`, hand)))]),
    },
    {
      id: "beaten-by", title: "What beats it",
      note: `heads-up; a full bar is ${percent(worstLoss(game), 0)}`,
      heading: "Opponent holds", columns: ["Of all deals"],
      rows: CATEGORIES_DOWN.map((name) =>
        [capital(words(name)), barOf(`beaten:${name}`, worstLoss(game))]),
    },
    {
      id: "flop-hits", title: "Flop hits", note: "they may overlap",
      heading: "Flops", columns: ["Chance"],
      rows: Object.keys(DATA.features)
        .filter((name) => compared.some(({ hand }) => of(`hit:${name}`, hand)))
        .map((name) => [defined(name), barOf(`hit:${name}`)]),
    },
    {
      id: "by-ranges", title: "Against ranges", note: "before the flop",
      heading: "Opponent holds", columns: ["Equity"],
      rows: game === HOLDEM ? [] : RANGES.map((name) =>
        [capital(rangeTitle(name)), barOf(`range:${name}`)]),
    },
    {
      id: "two-card-hands", title: "Two-card hands", note: "as Hold'em hands, heads-up",
      heading: "", columns: ["Cards", "Hand", "Equity"],
      rows: game === HOLDEM ? [] : twoCardHands(compared[0].cards).map((_, place) =>
        [place + 1, ({ cards }) => twoCardCells(cards, place)]),
    },
  ].filter(({ rows }) => rows.length);
}

export function showBreakdown({ game, figure }, compared) {
  const dealt = compared.filter(({ blocked }) => !blocked);
  // The tables follow neither the flop nor the low.
  const scope = isHiLo(figure) ? "high only" : figure.option === FLOP ? "over all flops" : "";
  const details = dealt.length ? detailsOf(game, dealt) : [];
  byId("details").classList.toggle("compared", dealt.length > 1);
  byId("details").replaceChildren(...details.map((each) => detail(game, dealt, {
    ...each, note: clauses(scope, each.note, figure.caveat), isNamed: compared.length > 1,
  })));
}
