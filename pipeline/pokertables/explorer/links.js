// The state, from the URL fragment.

import { CARDS, cardsIn, compact, descending, handSpelled, RANKS, spell } from "./cards.js";
import { HOLDEM, OMAHA } from "./data.js";
import { AGAINST, offersFigure } from "./figures.js";
import { findHands, FOUR_RANKS, readHand, readOpponent } from "./finding.js";
import { notify, quoted, refuse } from "./notices.js";
import { earlierThan, SEATS, SIZES, tableOfSeats } from "./push_fold_data.js";
import {
  change, DEFAULTS, FLOP_CARDS, GAME_OF_VIEW, isBuilt, keyIn, lessThose, pickedIn, SHAPES, state,
  VIEWS,
} from "./state.js";

const oneOf = (choices, wanted = `one of ${choices.join(", ")}`) => (text) =>
  choices.find((choice) => choice === text.toLowerCase() || Number(choice) === Number(text))
  ?? refuse(text, wanted);

const matching = (pattern, wanted) => (text) =>
  (pattern.test(text) ? text.toUpperCase() : refuse(text, wanted));

const lacks = (table, text) =>
  notify(`${quoted(text)} needs the table ${table}. Run: pokertables build ${table}`);

function readView(text) {
  if (!isBuilt(text.toLowerCase())) return lacks(tableOfSeats(DEFAULTS.seats), text);
  return oneOf(Object.keys(VIEWS))(text);
}

function readSeats(text) {
  const seats = oneOf(SEATS, `a number of seats from ${SEATS[0]} to ${SEATS.at(-1)}`)(text);
  return !seats || seats in SIZES ? seats : lacks(tableOfSeats(seats), text);
}

// `readerFor` gets what is solved for the link's seats.
const ifSolved = (readerFor) => (text) => (state.seats in SIZES
  ? readerFor(SIZES[state.seats])(text)
  : lacks(tableOfSeats(state.seats), text));

function stacksInWords(stacks) {
  const halves = `a stack from ${stacks[0]} to ${stacks.at(-1)}, by halves`;
  return state.seats === DEFAULTS.seats ? halves : undefined;
}

// The page writes a hand by its name in the tables, where four bare ranks are the rainbow hand.
const readLinkedHand = (text, view) =>
  readHand(view, view === "omaha" && FOUR_RANKS.test(text) ? `${text}r` : text);

function readCards(text, most) {
  const cards = cardsIn(text);
  if (cards?.length <= most) return spell(cards);
  return refuse(text, `up to ${most} different cards, written as in Ks7h2d`);
}

// Four picked cards are the hand, unless the link names one too.
function readPicked(text) {
  const picked = readCards(text, OMAHA.holeCards);
  const whole = picked && handSpelled(OMAHA, picked);
  if (whole) state.omaha = spell(whole.cards);
  return picked;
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
// and returns nothing. Each may depend on those above it. The calculator checks its own fields.
const READERS = {
  view: readView,
  figure: readFigure,
  top: matching(/^([1-9]\d?|100)$/, "a whole percentage from 1 to 100"),
  without: readRanks,
  shape: oneOf(SHAPES),
  list: oneOf(["best", "worst"]),
  flop: (text) =>
    (HOLDEM.flops.size ? readCards(text, FLOP_CARDS) : lacks("holdem_flop_equity", text)),
  street: oneOf(["flop", "preflop"]),
  dead: (text) =>
    lessThose(readCards(text, CARDS.length) ?? "", state.flop, "on the flop, and so not dead"),
  seats: readSeats,
  stack: ifSolved(({ stacks }) => oneOf(stacks, stacksInWords(stacks))),
  ante: ifSolved(({ antes }) => oneOf(antes)),
  position: ifSolved(({ positions }) => oneOf(positions)),
  facing: ifSolved(() => oneOf(earlierThan(state), `a position before ${state.position}`)),
  picked: readPicked,
  holdem: (text) => readHand(state.view === "push-fold" ? state.view : "holdem", text),
  omaha: (text) => readLinkedHand(text, "omaha"),
  ranks: matching(FOUR_RANKS, "four ranks"),
  pinned: (text, view) =>
    (isBuilt(view) ? readLinkedHand(text, view) : lacks(tableOfSeats(DEFAULTS.seats), text)),
};

// The chart that a link's choices belong to, where it does not say.
function impliedView(given) {
  const has = (...keys) => keys.some((key) => given.has(key));
  const isPushFold = has("seats", "stack", "ante", "position", "facing");
  if (isPushFold && isBuilt("push-fold")) return "push-fold";
  const figure = given.get("figure") ?? "";
  const isOmahas = /^(hilo|range):/.test(figure)
    || (offersFigure(OMAHA, figure) && !offersFigure(HOLDEM, figure));
  if (isOmahas || findHands(OMAHA, given.get("pinned") ?? "").length) return "omaha";
  return has("omaha", "shape", "picked") && !has("holdem", "flop", "dead") ? "omaha" : "holdem";
}

function matchPickerToHand(given) {
  const whole = handSpelled(OMAHA, state.picked);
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
    else if (text && kind !== "view") change({ [key]: READERS[kind](text, view) ?? state[key] });
  }
  matchPickerToHand(given);
}
