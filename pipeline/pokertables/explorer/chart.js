// The figure on the screen, and all that follows from it. Every filter, rank, "best" and
// pictured card is read from here, so none can be about another figure.

import { cardsIn, handSpelled, overlap } from "./cards.js";
import { HOLDEM, OMAHA, TWO_CARDS } from "./data.js";
import { holdemFigure, tableFigure } from "./figures.js";
import { counted, grouped, percent, sum, words } from "./numbers.js";
import { solvedChart } from "./push_fold_data.js";
import { remembering } from "./remembering.js";
import { DEFAULTS, isFlopSetAside, own, OWN_DEFAULTS, state } from "./state.js";

export function rankAmong(equities, equity) {
  let rank = 1;
  for (let i = 0; i < equities.length; i++) rank += equities[i] > equity;
  return rank;
}

export const rankText = (rank, error) => (error ? "~" : "") + grouped(rank);

// `combos` is how many of each hand can be dealt, and `live` lists them for Hold'em.
function ranking(game, figure, live, gone = []) {
  const { values, lowestFirst } = figure;
  const combos = live?.map((each) => each.length) ?? game.combos;
  const hasFigure = (hand) => !Number.isNaN(values[hand]);
  const lead = (a, b) => (lowestFirst ? values[a] - values[b] : values[b] - values[a]);
  const inOrder = (hands) =>
    hands.toSorted((a, b) => hasFigure(b) - hasFigure(a) || lead(a, b) || a - b);
  const ranked = inOrder(game.hands.filter(hasFigure));

  // Equal figures share a rank. `combos` counts down to the last of them, as `top_share` does.
  const ties = new Map();
  let allCombos = 0;
  ranked.forEach((hand, i) => {
    const rank = ties.get(values[hand])?.rank ?? i + 1;
    ties.set(values[hand], { rank, hands: i + 2 - rank, combos: (allCombos += combos[hand]) });
  });
  return {
    game, figure, live, gone, combos, allCombos, ranked, hasFigure, inOrder,
    deals: sum(combos),
    rankOf: (hand) => ties.get(values[hand]).rank,
    handsAtRank: (hand) => ties.get(values[hand]).hands,
    topShare: (hand) => ties.get(values[hand]).combos / allCombos,
    whyNoFigure: (hand) => (combos[hand] ? "leaves the opponent no combo" : "cannot be dealt"),
  };
}

// For each Hold'em hand, its combos that hold none of the cards.
function liveCombos(gone) {
  const live = HOLDEM.hands.map(() => []);
  TWO_CARDS.forEach((combo, id) => {
    if (!overlap(combo, gone)) live[HOLDEM.handOfCombo[id]].unshift(combo);
  });
  return live;
}

const holdemRanking = remembering((key, flopText, deadText) => {
  const [flop, dead] = [flopText, deadText].map(cardsIn);
  const live = liveCombos([...flop, ...dead]);
  return ranking(HOLDEM, holdemFigure(key, flop, dead, live), live, [...flop, ...dead]);
});
const omahaRanking = remembering((key) => ranking(OMAHA, tableFigure(OMAHA, key)));

// Hands that tie stay or go together, and those ranked first always stay. Where a tie takes the
// hands that are kept over a point from the share asked for, `note` says so.
function topFilter({ figure, ranked, topShare, handsAtRank }, top) {
  const asked = top / 100;
  const passes = (hand) => topShare(hand) <= Math.max(asked, topShare(ranked[0]));
  const [last, next] = [ranked.findLast(passes), ranked.find((hand) => !passes(hand))];
  const kept = ranked.length ? topShare(last) : asked;
  let note = "";
  if (kept > asked) {
    note = `rank 1 alone has ${counted(handsAtRank(last), "hand")} and ${percent(kept, 1)} of `
      + `the combos, so Top ${top}% keeps that much`;
  } else if (kept < asked - 0.01 && handsAtRank(next) > 1) {
    note = `Top ${top}% keeps only ${percent(kept, 1)}: the next ${grouped(handsAtRank(next))} `
      + `hands tie, and would make it ${percent(topShare(next), 1)}`;
  }
  const title = `top ${top}% by this figure${figure.lowestFirst ? ", lowest first" : ""}`;
  return { title, passes, note };
}

function filtered(all, top, without, shape) {
  const { game, ranked, hasFigure, inOrder } = all;
  const filters = [
    top !== OWN_DEFAULTS.top && topFilter(all, top),
    shape !== DEFAULTS.shape && {
      title: words(shape),
      passes: (hand) => game.shapes[hand] === shape,
    },
    without && {
      title: `without ${[...without].join(", ")}`,
      passes: (hand) => !overlap([...without], game.ranks[hand]),
    },
  ].filter(Boolean);
  const isShown = (hand) => hasFigure(hand) && filters.every(({ passes }) => passes(hand));
  const bestOf = (hands) => inOrder(hands).find(isShown) ?? inOrder(hands)[0];
  const shown = ranked.filter(isShown);
  const shownCombos = sum(shown.map((hand) => all.combos[hand]));
  return { ...all, filters, isShown, bestOf, shown, shownCombos };
}

const filteredAgain = remembering(filtered);

export function chartOf(view) {
  if (view === "push-fold") {
    const gain = { title: "The gain by going all in", values: solvedChart(state).gains };
    return filtered(ranking(HOLDEM, gain), OWN_DEFAULTS.top, "", DEFAULTS.shape);
  }
  const flop = isFlopSetAside() ? "" : state.flop;
  const [all, shape] = view === "omaha"
    ? [omahaRanking(own("figure", view)), state.shape]
    : [holdemRanking(own("figure", view), flop, state.dead), DEFAULTS.shape];
  return filteredAgain(all, own("top", view), own("without", view), shape);
}

// What the chart says of a spelling: a hand, or its very cards. It has no `cards` to picture
// where its figure is an average of unlike combos, or where no combo is left.
function standing({ game, figure, live, gone }, spelling) {
  const { hand, cards, hasSuits } = handSpelled(game, spelling);
  const left = live?.[hand] ?? [cards];
  if (hasSuits ? overlap(cards, gone) : !left.length) {
    const taken = hasSuits ? cards : liveCombos([])[hand].flat();
    const blocked = gone.filter((card) => taken.includes(card));
    return { hand, cards: hasSuits ? cards : null, blocked };
  }
  const { ofCombo, canMeet = () => true } = figure;
  if (hasSuits && !canMeet(cards)) return { hand, cards, value: NaN, isCombo: true };
  if (hasSuits && ofCombo) return { hand, cards, value: ofCombo(cards), isCombo: true };
  const areAlike = !ofCombo || new Set(left.map(ofCombo)).size === 1;
  const example = [cards, ...left].find((combo) => !overlap(combo, gone) && canMeet(combo));
  return { hand, cards: areAlike ? example ?? left[0] : null, value: figure.values[hand] };
}

// The selected hand, and then the pinned one unless that is the same.
export function comparedHands(chart) {
  const [selected, pinned] = [state[chart.game.name], own("pinned")]
    .map((spelling) => spelling && standing(chart, spelling));
  const identity = (each) => [each.hand, (each.isCombo || each.blocked) && each.cards].join();
  const isAnother = pinned && identity(pinned) !== identity(selected);
  return isAnother ? [selected, { ...pinned, isPinned: true }] : [selected];
}
