// All that the reader has chosen, as text.

import { cardsIn, cardsText, descending, handSpelled, spell } from "./cards.js";
import { HOLDEM, OMAHA } from "./data.js";
import { notify } from "./notices.js";
import { nearestSolved, SIZES } from "./push_fold_data.js";

export const VIEWS = {
  holdem: "Hold'em", omaha: "Omaha", "push-fold": "Push or fold", calculator: "Calculator",
};
export const GAME_OF_VIEW = { holdem: HOLDEM, omaha: OMAHA, "push-fold": HOLDEM };
export const isBuilt = (view) => view !== "push-fold" || DEFAULTS.seats in SIZES;
export const SHAPES =
  ["any", "double_suited", "single_suited", "rainbow", "three_suited", "monotone"];
export const FLOP_CARDS = 3;

// Each chart has its own of these, as in `state["omaha.figure"]`.
export const OWN_DEFAULTS =
  { figure: "equity:1", top: "100", without: "", list: "best", pinned: "" };
export const DEFAULTS = {
  view: "holdem",
  ...Object.fromEntries(["holdem", "omaha"].flatMap((view) =>
    Object.entries(OWN_DEFAULTS).map(([key, text]) => [`${view}.${key}`, text]))),
  dead: "", flop: "", street: "flop", holdem: "AKs",
  shape: "any", omaha: "(AJ)(AT)", ranks: "", picked: "",
  seats: "2", stack: "10", ante: "0", position: "sb", facing: "", "push-fold.pinned": "",
  n: "52", r: "5", deck: "47", outs: "9", draws: "2", hits: "1",
  odds: "3:1", chance: "35%", win: "200", loss: "100",
};

export const state = {};
export const keyIn = (view, key) => (Object.hasOwn(OWN_DEFAULTS, key) ? `${view}.${key}` : key);
export const own = (key, view = state.view) => state[keyIn(view, key)];

// The cards of `text` that are not `taken`, since no card is both dead and on the flop.
export function lessThose(text, taken, why) {
  const both = cardsIn(text).filter((card) => cardsIn(taken).includes(card));
  if (both.length) notify(`${cardsText(both)} ${both.length > 1 ? "are" : "is"} ${why}.`);
  return spell(cardsIn(text).filter((card) => !both.includes(card)));
}

// A hand that is spelled as cards fills the picker.
export const pickedIn = (spelling) => (cardsIn(spelling) ? spelling : "");

export const hasWholeFlop = () => cardsIn(state.flop).length === FLOP_CARDS;
// A figure from before the flop sets a whole flop aside, and its cards stay picked.
export const isFlopSetAside = () => state.street !== DEFAULTS.street;

// Choices that no longer fit the others go, so that states which look alike are equal.
export function change(changes) {
  for (const [key, text] of Object.entries(changes)) state[keyIn(state.view, key)] = text;
  if (!hasWholeFlop()) state.street = DEFAULTS.street;
  const ranks = OMAHA.ranks[handSpelled(OMAHA, state.omaha).hand];
  if (state.ranks === ranks || descending(state.ranks) !== ranks) state.ranks = "";
  if (state.seats in SIZES) Object.assign(state, nearestSolved(state));
}

// The choices of the view on the screen go without its name.
export function fragment() {
  const usual = { ...DEFAULTS, view: null, picked: pickedIn(state.omaha) };
  const pairs = Object.entries(state).filter(([key, text]) => text !== usual[key])
    .map(([key, text]) => `${key.replace(`${state.view}.`, "")}=${encodeURIComponent(text)}`);
  return `#${pairs.join("&").replaceAll("%3A", ":")}`;
}
