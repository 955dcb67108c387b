// The figure on the screen, and all that follows from it. Every filter, rank, "best" and
// pictured card is read from here, so none can be about another figure.

import { cardsIn, handSpelled, overlap } from "./cards.js";
import { HOLDEM, OMAHA, TWO_CARDS } from "./data.js";
import { holdemFigure, pushFoldFigure, tableFigure } from "./figures.js";
import { grouped, sum, words } from "./numbers.js";
import { DEFAULTS, own, OWN_DEFAULTS, state } from "./state.js";

// `work` is done again only when its arguments differ from the last ones.
export function remembering(work) {
  let last, result;
  return (...given) => {
    if (!last?.every((each, i) => each === given[i])) [result, last] = [work(...given), given];
    return result;
  };
}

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
  const levels = new Map();
  let allCombos = 0;
  ranked.forEach((hand, i) => {
    const rank = levels.get(values[hand])?.rank ?? i + 1;
    levels.set(values[hand], { rank, last: i + 1, combos: (allCombos += combos[hand]) });
  });
  return {
    game, figure, live, gone, combos, allCombos, ranked, hasFigure, inOrder,
    deals: sum(combos),
    rankOf: (hand) => levels.get(values[hand]).rank,
    equalsOf: (hand) => levels.get(values[hand]).last - levels.get(values[hand]).rank,
    topShare: (hand) => levels.get(values[hand]).combos / allCombos,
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

function filtered(all, top, without, shape) {
  const { game, figure, ranked, hasFigure, inOrder, topShare } = all;
  const filters = [
    top !== OWN_DEFAULTS.top && {
      title: `top ${top}% by this figure${figure.lowestFirst ? ", lowest first" : ""}`,
      passes: (hand) => topShare(hand) <= top / 100,
    },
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
    const gain = { title: "The gain by pushing", values: pushFoldFigure("gain", "sb_push") };
    return filtered(ranking(HOLDEM, gain), OWN_DEFAULTS.top, "", DEFAULTS.shape);
  }
  const [all, shape] = view === "omaha"
    ? [omahaRanking(own("figure", view)), state.shape]
    : [holdemRanking(own("figure", view), state.flop, state.dead), DEFAULTS.shape];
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
  const isCombo = hasSuits && Boolean(figure.ofCombo);
  if (isCombo) return { hand, cards, value: figure.ofCombo(cards), isCombo };
  const areAlike = !figure.ofCombo || new Set(left.map(figure.ofCombo)).size === 1;
  const example = overlap(cards, gone) ? left[0] : cards;
  return { hand, cards: areAlike ? example : null, value: figure.values[hand] };
}

// The selected hand, and then the pinned one unless that is the same.
export function comparedHands(chart) {
  const [selected, pinned] = [state[chart.game.name], own("pinned")]
    .map((spelling) => spelling && standing(chart, spelling));
  const identity = (each) => [each.hand, (each.isCombo || each.blocked) && each.cards].join();
  const isAnother = pinned && identity(pinned) !== identity(selected);
  return isAnother ? [selected, { ...pinned, isPinned: true }] : [selected];
}
