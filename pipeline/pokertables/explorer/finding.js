// From typed text to hands.

import { cardsIn, cardsOfGroups, compact, handOf, highestFirst, RANKS, spell } from "./cards.js";
import { chartOf } from "./chart.js";
import { HOLDEM, OMAHA } from "./data.js";
import { AGAINST } from "./figures.js";
import { notify, quoted, refuse } from "./notices.js";
import { counted } from "./numbers.js";
import { GAME_OF_VIEW } from "./state.js";

const SHAPE_OF_SUFFIX = {
  holdem: { S: "suited", O: "offsuit" },
  omaha: {
    DS: "double_suited", SS: "single_suited", R: "rainbow", TS: "three_suited", MS: "monotone",
  },
};
export const FOUR_RANKS = /^[2-9TJQKA]{4}$/i;
// At the terminal these part one term from the next, or give a weight.
const BETWEEN_TERMS = /[\s,[\]]/;
// AKQJs, AKs** and AKxts mean different things in different tools.
const UNCLEAR_IN_OMAHA = /^([2-9TJQKA]{2,4}SX*|[2-9TJQKAX]{3}TS)$/;
const HAND_EXAMPLES = { holdem: "QQ, AKs or AsKh", omaha: "AATTds, AAxx, (AK)QJ or AsKsQhJh" };
const MOST_LISTED = 6;

const orders = (items) => (items.length < 2 ? [items] : items.flatMap((first, i) =>
  orders(items.toSpliced(i, 1)).map((rest) => [first, ...rest])));
const SUIT_ORDERS = orders([0, 1, 2, 3]);

// A place is a rank, a card or X. Each place that is not X takes a card of its own.
function spellingThatFits(game, hand, places) {
  const left = [...game.ranks[hand]];
  const take = ([rank]) =>
    rank === "X" || (left.includes(rank) && left.splice(left.indexOf(rank), 1));
  if (!places.every(take)) return null;
  const wanted = cardsIn(places.filter((place) => place.length > 1).join(""));
  if (!wanted?.length) return wanted && game.names[hand];
  const example = cardsIn(game.examples[hand]);
  const combo = SUIT_ORDERS.map((suits) => example.map((card) => card - card % 4 + suits[card % 4]))
    .find((cards) => wanted.every((card) => cards.includes(card)));
  return combo && spell(highestFirst(combo));
}

// The hands that text covers, each as [hand, spelling]: qq, As Kh, KA(KA), AKQJds, AAxx, AsKs**.
// They are those of the same term in a range.
export function findHands(game, typed) {
  const text = compact(typed).replaceAll("*", "X");
  const cards = cardsIn(text);
  if (cards?.length === game.holeCards) return [[handOf(game, cards), spell(highestFirst(cards))]];
  const isUnclear = game === OMAHA && UNCLEAR_IN_OMAHA.test(text);
  if (cards || isUnclear || BETWEEN_TERMS.test(typed.trim())) return [];
  const named = game === OMAHA && text.includes("(") && cardsOfGroups(text);
  if (named?.length === game.holeCards) {
    return [[handOf(game, named), game.names[handOf(game, named)]]];
  }

  const shapes = SHAPE_OF_SUFFIX[game.name];
  // On a flop, AsK would cover combos of unlike figures. In Omaha a hand's combos are all alike.
  const place = `(X|[${RANKS}]${game === OMAHA ? "[CDHS]?" : ""})`;
  const pattern = `^${place.repeat(game.holeCards)}(${Object.keys(shapes).join("|")})?$`;
  const places = text.match(pattern)?.slice(1);
  if (!places) return [];
  const shape = shapes[places.pop()];
  return game.hands
    .filter((hand) => !shape || game.shapes[hand] === shape)
    .map((hand) => [hand, spellingThatFits(game, hand, places)])
    .filter(([, spelling]) => spelling);
}

export function refuseHand(games, text, isFinished = true) {
  const examples = games.map((game) => `${HAND_EXAMPLES[game.name]} for ${game.title}`);
  return refuse(text, `a hand${isFinished ? "" : " yet"}. Write ${examples.join(", or ")}`);
}

// The spelling of the best hand in the view's chart that the text covers. It gives notice of
// none, or of several.
export function readHand(view, text) {
  const game = GAME_OF_VIEW[view];
  const found = findHands(game, text);
  if (found.length < 2) return found[0]?.[1] ?? refuseHand([game], text);

  const chart = chartOf(view);
  const spellings = new Map(found);
  const hands = chart.inOrder([...spellings.keys()]);
  const best = chart.bestOf(hands);
  const covered = hands.length > MOST_LISTED
    ? counted(hands.length, "hand")
    : hands.map((hand) => game.names[hand]).join(", ");
  const which = best === hands[0] ? "the best" : "the best that passes the filters";
  const figure = chart.figure.title.replace(/./, (first) => first.toLowerCase());
  const verdict = chart.hasFigure(best)
    ? `${game.names[best]} is ${which}, by ${figure}`
    : `${game.names[best]} is shown, though none has this figure`;
  const rainbow = FOUR_RANKS.test(text) ? ` For the rainbow hand, write ${text}r.` : "";
  notify(`${quoted(text)} covers ${covered}. ${verdict}.${rainbow}`);
  return spellings.get(best);
}

// The figure against the hand that the text names.
export function readOpponent(text) {
  const found = findHands(HOLDEM, text);
  if (found.length !== 1) {
    return refuse(text, "one hand, such as QQ or AKs. For a range, run pokertables equity");
  }
  const [[hand, spelling]] = found;
  const name = HOLDEM.names[hand];
  if (spelling !== name) notify(`The opponent is any ${name}: its suits cannot be chosen here.`);
  return AGAINST + name;
}
