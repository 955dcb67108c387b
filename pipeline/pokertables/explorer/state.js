// All that the reader has chosen. It is kept in the URL fragment, as text.

const DEFAULTS = {
  view: "holdem", figure: "equity:1", top: "100",
  holdem: "AKs", dead: "",
  omaha: "(AJ)(AT)", ranks: "", shape: "any", picked: "",
  n: "52", r: "5", deck: "47", outs: "9", draws: "2", hits: "1",
};
const VIEWS = { holdem: "Hold'em", omaha: "Omaha", calculator: "Calculator" };
const SHAPES = ["any", "double_suited", "single_suited", "rainbow", "three_suited", "monotone"];

// A fragment can be edited, so a choice that fails its test falls back to the default.
const IS_VALID = {
  view: (text) => Object.hasOwn(VIEWS, text),
  top: (text) => /^([1-9]\d?|100)$/.test(text),
  holdem: (text) => findHand(HOLDEM, text),
  omaha: (text) => findHand(OMAHA, text),
  dead: cardsIn,
  picked: (text) => cardsIn(text)?.length < OMAHA.holeCards,
  ranks: (text) => /^[2-9TJQKA]{4}$/.test(text),
  shape: (text) => SHAPES.includes(text),
};

const state = {};
let fragmentTimer;

function readFragment() {
  clearTimeout(fragmentTimer);
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [key, fallback] of Object.entries(DEFAULTS)) {
    const text = given.get(key);
    state[key] = text !== null && (IS_VALID[key] ?? (() => true))(text) ? text : fallback;
  }
}

function writeFragment() {
  const changed = Object.entries(state).filter(([key, text]) => text !== DEFAULTS[key]);
  const pairs = changed.map(([key, text]) => `${key}=${encodeURIComponent(text)}`);
  history.replaceState(null, "", `#${pairs.join("&").replaceAll("%3A", ":")}`);
}

function update(changes) {
  Object.assign(state, changes);
  render();
  // Browsers limit how often the address may change, and a slider would pass that.
  clearTimeout(fragmentTimer);
  fragmentTimer = setTimeout(writeFragment, 100);
}

const isInTop = (game, hand) => game.figure("top_share")[hand] <= state.top / 100;
