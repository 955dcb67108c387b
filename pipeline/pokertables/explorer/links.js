// The state, from the URL fragment.

import { CARDS, cardsIn, compact, descending, handSpelled, RANKS, spell } from "./cards.js";
import { ANTES, HOLDEM, OMAHA, STACKS } from "./data.js";
import { AGAINST, offersFigure } from "./figures.js";
import { findHands, readHand, readOpponent } from "./finding.js";
import {
  DEFAULTS, FLOP_CARDS, GAME_OF_VIEW, isBuilt, keyIn, lessThose, markAsWritten, notify, pickedIn,
  quoted, refuse, SHAPES, state, VIEWS,
} from "./state.js";

const oneOf = (choices, wanted = `one of ${choices.join(", ")}`) => (text) =>
  choices.find((choice) => choice === text.toLowerCase() || Number(choice) === Number(text))
  ?? refuse(text, wanted);

const matching = (pattern, wanted) => (text) =>
  (pattern.test(text) ? text.toUpperCase() : refuse(text, wanted));

const ifBuilt = (hasTable, table, read) => (text) => (hasTable(text)
  ? read(text)
  : notify(`${quoted(text)} needs the table ${table}. Run: pokertables build`));
const ifPushFold = (read) => ifBuilt(() => STACKS.length, "holdem_push_fold", read);

function readCards(text, most) {
  const cards = cardsIn(text);
  if (cards?.length <= most) return spell(cards);
  return refuse(text, `up to ${most} different cards, written as in Ks7h2d`);
}

function readFigure(text, view) {
  if (text.startsWith(AGAINST) && view === "holdem") return readOpponent(text.replace(AGAINST, ""));
  if (offersFigure(GAME_OF_VIEW[view], text)) return text;
  return refuse(text, "a figure that this chart has, or its table is not built");
}

function readRanks(text) {
  const ranks = [...new Set(compact(text))];
  return ranks.every((rank) => RANKS.includes(rank)) ? descending(ranks) : refuse(text, "ranks");
}

// A link can be edited. Each of these returns the choice in its usual spelling, or gives notice
// and returns nothing. Hands come last, since the best one depends on the rest. The calculator
// checks its own fields.
const READERS = {
  view: ifBuilt((text) => isBuilt(text.toLowerCase()), "holdem_push_fold",
    oneOf(Object.keys(VIEWS))),
  figure: readFigure,
  top: matching(/^([1-9]\d?|100)$/, "a whole percentage from 1 to 100"),
  without: readRanks,
  shape: oneOf(SHAPES),
  flop: ifBuilt(() => HOLDEM.flops.size, "holdem_flop_equity",
    (text) => readCards(text, FLOP_CARDS)),
  dead: (text) =>
    lessThose(readCards(text, CARDS.length) ?? "", state.flop, "on the flop, and so not dead"),
  stack: ifPushFold(oneOf(STACKS, `a stack from ${STACKS[0]} to ${STACKS.at(-1)}, by halves`)),
  ante: ifPushFold(oneOf(ANTES)),
  ranks: matching(/^[2-9TJQKA]{4}$/i, "four ranks"),
  picked: (text) => readCards(text, OMAHA.holeCards),
  holdem: (text) => readHand(state.view === "push-fold" ? state.view : "holdem", text),
  omaha: (text) => readHand("omaha", text),
  pinned: (text, view) =>
    ifBuilt(() => isBuilt(view), "holdem_push_fold", () => readHand(view, text))(text),
};

// The chart that a link's choices belong to, where it does not say.
function impliedView(given) {
  const has = (...keys) => keys.some((key) => given.has(key));
  if (has("stack", "ante") && STACKS.length) return "push-fold";
  const figure = given.get("figure") ?? "";
  const isOmahas = /^(hilo|range):/.test(figure)
    || (offersFigure(OMAHA, figure) && !offersFigure(HOLDEM, figure));
  if (isOmahas || findHands(OMAHA, given.get("pinned") ?? "").length) return "omaha";
  return has("omaha", "shape", "picked") && !has("holdem", "flop", "dead") ? "omaha" : "holdem";
}

function matchPickerToHand(given) {
  const whole = handSpelled(OMAHA, state.picked);
  if (whole && !given.has("omaha")) state.omaha = spell(whole.cards);
  const differs = whole && spell(whole.cards) !== state.omaha;
  if (differs) refuse(state.picked, `the link's hand, ${state.omaha}`);
  if (differs || !given.has("picked")) state.picked = pickedIn(state.omaha);
}

export function readFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  Object.assign(state, DEFAULTS);
  state.view = (given.get("view") && READERS.view(given.get("view"))) || impliedView(given);
  const chart = state.view in GAME_OF_VIEW ? state.view : impliedView(given);
  const order = (key) => Object.keys(READERS).indexOf(key.split(".").at(-1));
  for (const [name, text] of [...given].sort(([a], [b]) => order(a) - order(b))) {
    const key = keyIn(chart, name);
    const [kind, view] = key.split(".").reverse();
    if (!Object.hasOwn(DEFAULTS, key)) refuse(name, "a choice of this view, such as holdem=QQ");
    else if (!(kind in READERS)) state[key] = text;
    else if (text && kind !== "view") state[key] = READERS[kind](text, view) ?? state[key];
  }
  matchPickerToHand(given);
  markAsWritten();
}
