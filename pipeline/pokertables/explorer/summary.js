// The main facts of the selected hand, and of a pinned one beside it.

import { cardsIn, cardsText } from "./cards.js";
import { rankAmong, rankText } from "./chart.js";
import { HOLDEM } from "./data.js";
import { isHiLo } from "./figures.js";
import { update } from "./history.js";
import { clauses, counted, grouped, percent, plusOrMinus, rounded, words } from "./numbers.js";
import { own, OWN_DEFAULTS, state } from "./state.js";
import { byId, cardFace, make } from "./view.js";

export const fact = (kind, name, value, note = "") => ({ kind, name, value, note });

function whyBlocked(cards) {
  const among = (text) => cardsText(cards.filter((card) => cardsIn(text).includes(card)));
  const [flop, dead] = [state.flop, state.dead].map(among);
  return clauses(flop && `${flop} on the flop`, dead && `${dead} dead`);
}

function leadFact(chart, { hand, cards, value, isCombo }) {
  const { figure, combos } = chart;
  if (Number.isNaN(value)) return fact("lead", figure.title, "–", chart.whyNoFigure(hand));
  const average = `the average of ${counted(combos[hand], "live combo")}`;
  const scope = isCombo ? "these very cards" : !cards && average;
  const note = clauses(plusOrMinus(figure.errors?.[hand]), scope, figure.caveat);
  return fact("lead", figure.title, percent(value), note);
}

function secondFact(chart, { hand, isCombo }) {
  const { game, figure } = chart;
  const of = (key) => percent(game.figure(key)[hand]);
  if (isCombo && figure.ofCombo) {
    const rank = `rank ${chart.rankOf(hand)} of ${counted(chart.ranked.length, "hand")}`;
    const note = clauses(rank, figure.caveat);
    return fact("average", `${game.names[hand]} on average`, percent(figure.values[hand]), note);
  }
  if (figure.key === OWN_DEFAULTS.figure) {
    return fact("wins", "Wins", of("win"), clauses(`and ties ${of("tie")}`, figure.caveat));
  }
  const name = isHiLo(figure) ? "High-only equity" : "Heads-up equity";
  return fact("equity", name, of("equity:1"), clauses("before the flop", figure.caveat));
}

function rankFact(chart, { hand, value, isCombo }) {
  const { figure, live, ranked } = chart;
  const ranking = (rank, among, tied, noun) => fact("rank", "Rank by this figure", rank,
    clauses(among, tied > 1 && `${counted(tied, noun)} tie`));
  if (Number.isNaN(value)) return ranking("–");
  if (isCombo) {
    const all = live.flat().map(figure.ofCombo);
    const [rank, tied] = [rankAmong(all, value), all.filter((other) => other === value).length];
    return ranking(grouped(rank), `of ${counted(all.length, "combo")}`, tied, "combo");
  }
  const rank = rankText(chart.rankOf(hand), figure.errors?.[hand]);
  const among = `of ${grouped(ranked.length)}, top ${percent(chart.topShare(hand))}`;
  return ranking(rank, among, chart.handsAtRank(hand), "hand");
}

export function factsOf(chart, each) {
  const { game, figure, combos, gone } = chart;
  if (each.blocked) {
    return [fact("lead", figure.title, "Cannot be dealt", whyBlocked(each.blocked))];
  }
  const [left, all] = [combos[each.hand], chart.deals];
  return [
    leadFact(chart, each),
    secondFact(chart, each),
    rankFact(chart, each),
    gone.length
      ? fact("combos", "Live combos", left, `of ${game.combos[each.hand]}`)
      : fact("combos", "Combos", left, `of ${grouped(all)}`),
    fact("odds", each.isCombo ? `${game.names[each.hand]} is dealt` : "Dealt",
      `1 in ${rounded(all / left)}`, `${rounded(100 * left / all)}% of deals`),
  ];
}

function heading({ game, filters }, { hand, cards, isCombo, value = NaN }) {
  const [name, ranks] = [game.names[hand], [...game.ranks[hand]]];
  const faces = cards?.map((card) => cardFace("span", card))
    ?? ranks.map((rank) => make("span.card.suitless", rank));
  const shape = game === HOLDEM && ranks[0] === ranks[1] ? "pocket pair" : words(game.shapes[hand]);
  const failed = Number.isNaN(value) ? [] : filters.filter(({ passes }) => !passes(hand));
  const outside = `${isCombo ? `On average, ${name}` : name} is outside the filters: `
    + clauses(...failed.map(({ title }) => title));
  return make(
    "div.hand",
    make("div", ...faces),
    make("h2", make("span.name", name), make("small", shape)),
    make("p.mark", failed.length ? outside : ""),
  );
}

const factElement = ({ kind, name, value, note }) =>
  make(`div.${kind}`, make("dt", name), make("dd", value, make("small", note)));

// Where the panels are stacked, a bar keeps each chart's figure in view, so that no tap has to
// scroll. Push or fold has two charts, and a tap may be on either.
function showBar({ game }, compared, facts) {
  const leads = facts.map((all) => all.filter(({ kind }) => /^(lead|often)/.test(kind)));
  byId("bar-title").textContent = leads[0].map(({ name }) => name).join(" / ");
  byId("bar-hands").replaceChildren(...compared.map(({ hand, cards, isCombo, blocked }, i) => make(
    i ? "p.pinned" : "p",
    make("b", (isCombo || blocked) && cards ? cardsText(cards) : game.names[hand]),
    make("strong", leads[i].map(({ value }) => value).join(" / ")),
    make("small", leads[i].findLast(({ value }) => value !== "–")?.note ?? leads[i][0].note),
  )));
}

const isAtDetails = () => byId("selection").getBoundingClientRect().top < innerHeight / 2;
byId("jump").onclick = () => byId(isAtDetails() ? "chart" : "selection").scrollIntoView();
addEventListener("scroll", () => (byId("jump").textContent = isAtDetails() ? "Chart" : "Details"));

// `factsFor(chart, each)` gives those of one of the hands.
export function showSummary(chart, compared, factsFor) {
  const facts = compared.map((each) => factsFor(chart, each));
  byId("summary").classList.toggle("compared", compared.length > 1);
  byId("summary").replaceChildren(...compared.map((each, i) => make(
    each.isPinned ? "section.pinned" : "section.selected",
    heading(chart, each),
    make("dl.facts", ...facts[i].map(factElement)),
  )));
  showBar(chart, compared, facts);

  const [selected, pinned] = [state[chart.game.name], own("pinned")];
  byId("pin").textContent = pinned ? `Unpin ${pinned}` : `Pin ${selected}`;
  byId("bar-pin").textContent = pinned ? "Unpin" : "Pin";
  byId("pin").onclick = byId("bar-pin").onclick = () => update({ pinned: pinned ? "" : selected });
  byId("pin-hint").textContent =
    !pinned ? "to compare it with another" : compared.length > 1 ? "" : "Now select another hand";
}
