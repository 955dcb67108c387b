// All that the reader has chosen, as text.

import { cardsIn, cardsText, spell } from "./cards.js";
import { HOLDEM, OMAHA, STACKS } from "./data.js";
import { byId, make } from "./view.js";

export const VIEWS = {
  holdem: "Hold'em", omaha: "Omaha", "push-fold": "Push or fold", calculator: "Calculator",
};
export const GAME_OF_VIEW = { holdem: HOLDEM, omaha: OMAHA, "push-fold": HOLDEM };
export const isBuilt = (view) => view !== "push-fold" || STACKS.length > 0;
export const SHAPES =
  ["any", "double_suited", "single_suited", "rainbow", "three_suited", "monotone"];
export const FLOP_CARDS = 3;

// Each chart has its own of these, as in `state["omaha.figure"]`.
export const OWN_DEFAULTS = { figure: "equity:1", top: "100", without: "", pinned: "" };
export const DEFAULTS = {
  view: "holdem",
  ...Object.fromEntries(["holdem", "omaha"].flatMap((view) =>
    Object.entries(OWN_DEFAULTS).map(([key, text]) => [`${view}.${key}`, text]))),
  dead: "", flop: "", holdem: "AKs",
  shape: "any", omaha: "(AJ)(AT)", ranks: "", picked: "",
  stack: "10", ante: "0", "push-fold.pinned": "",
  n: "52", r: "5", deck: "47", outs: "9", draws: "2", hits: "1",
  odds: "3:1", chance: "35%", win: "200", loss: "100",
};

export const state = {};
export const keyIn = (view, key) => (Object.hasOwn(OWN_DEFAULTS, key) ? `${view}.${key}` : key);
export const own = (key, view = state.view) => state[keyIn(view, key)];

// The next drawing of the page shows these, and the one after it takes them away.
const notices = [];
export const notify = (text) => void notices.push(text);
export const showNotices = () =>
  byId("notice").replaceChildren(...notices.splice(0).map((text) => make("p", text)));
export const quoted = (text) => `“${text.slice(0, 60)}”`;
export const refuse = (text, wanted) => notify(`${quoted(text)} is not ${wanted}.`);

// The cards of `text` that are not `taken`, since no card is both dead and on the flop.
export function lessThose(text, taken, why) {
  const both = cardsIn(text).filter((card) => cardsIn(taken).includes(card));
  if (both.length) notify(`${cardsText(both)} ${both.length > 1 ? "are" : "is"} ${why}.`);
  return spell(cardsIn(text).filter((card) => !both.includes(card)));
}

// A hand that is spelled as cards fills the picker.
export const pickedIn = (spelling) => (cardsIn(spelling) ? spelling : "");

let lastFragment;
export const markAsWritten = () => (lastFragment = fragment());

// The choices of the view on the screen go without its name.
function fragment() {
  const usual = { ...DEFAULTS, view: null, picked: pickedIn(state.omaha) };
  const pairs = Object.entries(state).filter(([key, text]) => text !== usual[key])
    .map(([key, text]) => `${key.replace(`${state.view}.`, "")}=${encodeURIComponent(text)}`);
  return `#${pairs.join("&").replaceAll("%3A", ":")}`;
}

// Says whether the address changed.
function writeFragment(method) {
  if (fragment() === lastFragment) return false;
  lastFragment = fragment();
  history[method](null, "", lastFragment);
  return true;
}

export let redraw;
export const drawWith = (draw) => (redraw = draw);

// A run of changes from one control, such as typing, is one step for the Back button.
export let run = null;
export const endRun = () => (run = null);
addEventListener("focusout", endRun);

// Shows the changes without keeping them, while a slider is dragged. Browsers limit how often
// the address may change.
export function preview(changes) {
  for (const [key, text] of Object.entries(changes)) state[keyIn(state.view, key)] = text;
  redraw();
}

// The address always holds what is on the screen. `source` is a control whose changes form runs.
export function update(changes, source = null) {
  if (!source || run?.source !== source) run = { source, before: { ...state }, hasStep: false };
  const current = run;
  preview(changes);
  if (writeFragment(current.hasStep ? "replaceState" : "pushState")) current.hasStep = true;
}
