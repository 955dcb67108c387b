// All that the reader has chosen. It is kept in the URL fragment, as text.

const DEFAULTS = {
  view: "holdem", figure: "equity:1", top: "100", pinned: "",
  holdem: "AKs", dead: "", flop: "",
  omaha: "(AJ)(AT)", ranks: "", shape: "any", picked: "",
  n: "52", r: "5", deck: "47", outs: "9", draws: "2", hits: "1",
  odds: "3:1", chance: "35%", win: "200", loss: "100",
};
const VIEWS = { holdem: "Hold'em", omaha: "Omaha", calculator: "Calculator" };
const SHAPES = ["any", "double_suited", "single_suited", "rainbow", "three_suited", "monotone"];
const HAND_EXAMPLES = { holdem: "QQ, AKs or AsKh", omaha: "AATTds, (AK)QJ or AsKsQhJh" };
const FLOP_CARDS = 3;

const state = {};
const gameOfView = (view) => GAMES.find((game) => game.name === view);
const isInTop = (game, hand) => game.figure("top_share")[hand] <= state.top / 100;

// The notice stays until the next change.
const notify = (text) => byId("notice").append(make("p", text));
const refuse = (text, wanted) => notify(`“${text.slice(0, 60)}” is not ${wanted}.`);

// The spelling of the best hand that the text covers. It gives notice of none, or of several.
function readHand(games, text) {
  const found = games.flatMap((game) => findHands(game, text));
  const examples = games.map((game) => `${HAND_EXAMPLES[game.name]} for ${game.title}`);
  if (!found.length) refuse(text, `a hand. Write ${examples.join(", or ")}`);
  if (found.length > 1) notify(`“${text}” covers ${found.join(", ")}. The best is shown.`);
  return found[0];
}

function readCards(text, most) {
  const cards = cardsIn(text);
  if (cards?.length <= most) return spell(cards);
  return refuse(text, `up to ${most} different cards, written as in Ks7h2d`);
}

function readFigure(text) {
  const [kind, name = ""] = text.split(":");
  if (kind === "against" && state.view !== "omaha") {
    const opponent = readHand([HOLDEM], name);
    return opponent && figureAgainst(opponent);
  }
  if (offersFigure(state.view, text)) return text;
  return refuse(text, "a figure that this chart has, or its table is not built");
}

const oneOf = (choices) => (text) =>
  choices.find((choice) => choice === text.toLowerCase())
  ?? refuse(text, `one of ${choices.join(", ")}`);

const matching = (pattern, wanted) => (text) =>
  (pattern.test(text) ? text.toUpperCase() : refuse(text, wanted));

// A link can be edited. Each of these returns the choice in its usual spelling, or gives notice
// and returns nothing. The calculator checks its own fields.
const READERS = {
  view: oneOf(Object.keys(VIEWS)),
  figure: readFigure,
  top: matching(/^([1-9]\d?|100)$/, "a whole percentage from 1 to 100"),
  pinned: (text) => readHand(GAMES, text),
  holdem: (text) => readHand([HOLDEM], text),
  dead: (text) => readCards(text, CARDS.length),
  flop: (text) => (HOLDEM.flops.size
    ? readCards(text, FLOP_CARDS)
    : notify("A flop needs the table holdem_flop_equity. Run: pokertables build")),
  omaha: (text) => readHand([OMAHA], text),
  ranks: matching(/^[2-9TJQKA]{4}$/i, "four ranks"),
  shape: oneOf(SHAPES),
  picked: (text) => readCards(text, OMAHA.holeCards),
};

let fragmentTimer, lastFragment;

function readFragment() {
  clearTimeout(fragmentTimer);
  byId("notice").replaceChildren();
  const given = new URLSearchParams(location.hash.slice(1));
  Object.assign(state, DEFAULTS);
  if (given.has("omaha") && !given.has("holdem")) state.view = "omaha";
  for (const key of Object.keys(DEFAULTS).filter((each) => given.has(each))) {
    const text = given.get(key);
    state[key] = key in READERS ? (text && READERS[key](text)) || state[key] : text;
  }
  for (const key of given.keys()) {
    if (!Object.hasOwn(DEFAULTS, key)) refuse(key, "a choice in a link, such as holdem=QQ");
  }
  state.picked ||= pickedIn(state.omaha);
  lastFragment = fragment();
}

// A hand that is spelled as cards fills the picker.
const pickedIn = (spelling) => (cardsIn(spelling) ? spelling : "");

function fragment() {
  const chosen = Object.entries(state)
    .filter(([key, text]) => key === "view" || text !== DEFAULTS[key]);
  const pairs = chosen.map(([key, text]) => `${key}=${encodeURIComponent(text)}`);
  return `#${pairs.join("&").replaceAll("%3A", ":")}`;
}

function writeFragment() {
  if (fragment() === lastFragment) return;
  lastFragment = fragment();
  history.pushState(null, "", lastFragment);
}

// Each change is a step for the Back button, unless another follows within `delay` ms.
function update(changes, delay = 0) {
  Object.assign(state, changes);
  byId("notice").replaceChildren();
  render();
  clearTimeout(fragmentTimer);
  fragmentTimer = setTimeout(writeFragment, delay);
}

// For typing and sliding, where a run of changes is one step.
const adjust = (changes) => update(changes, 400);
