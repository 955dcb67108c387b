// The figures that can colour a chart, their menu and their legend.

// These two options need a further choice: a hand, or three cards.
const AGAINST = "against:";
const FLOP = "board:";
const HI_LO_TITLES = {
  "hilo:equity": "Hi-lo equity against 1 random hand",
  "hilo:scoop": "Hi-lo scoops against 1 random hand",
};
const HI_LO_RULE = "Eight or better. A scoop wins the whole pot.";

const isHiLo = (figure) => figure.key in HI_LO_TITLES;
const opponentCounts = (game) => Array.from({ length: game.maxOpponents }, (_, i) => i + 1);
const rangeTitle = (range) => (range.endsWith("%") ? `the top ${range}` : range);
const figureAgainst = (spelling) => AGAINST + HOLDEM.names[handSpelled(HOLDEM, spelling).hand];

// Headings, each with its options as [key, title]. It leaves out what is not built, and what no
// hand of the game can do.
function figureMenu(game) {
  const byCategory = (prefix, title) =>
    DATA.categories.map((name) => [`${prefix}:${name}`, title(words(name))]);
  const equities = opponentCounts(game).map((count) =>
    [`equity:${count}`, `Equity against ${counted(count, "random hand")}`]);
  const chosen = [[AGAINST, "Equity against a chosen hand"], [FLOP, "Equity on a flop"]];
  const ranges = game.ranges.map((name) => [`range:${name}`, `Equity against ${rangeTitle(name)}`]);
  const hits = Object.keys(DATA.features).map((name) => [`hit:${name}`, `Flops: ${words(name)}`]);
  const canChoose = { [AGAINST]: game === HOLDEM, [FLOP]: game.flops.size > 0 };
  const isOffered = ([key]) => canChoose[key] ?? game.figure(key)?.some(Boolean);
  return [
    ["Equity", [...equities, ...chosen]],
    ["Against a range", ranges],
    ["Hi-lo", Object.entries(HI_LO_TITLES)],
    ["Flop hits", hits],
    ...DATA.streets.map((street) => [
      `Category on the ${street}`,
      byCategory(street, (name) => `${capital(name)} on the ${street}`),
    ]),
    ["What beats it", byCategory("beaten", (name) => `Beaten by ${name}`)],
  ].map(([label, all]) => [label, all.filter(isOffered)]).filter(([, options]) => options.length);
}

const MENUS = new Map(GAMES.map((game) => [game, figureMenu(game)]));
const titleOf = (game, option) =>
  MENUS.get(game).flatMap(([, options]) => options).find(([key]) => key === option)?.[1];

// The calculator has no chart, so it keeps the figure of either game.
function offersFigure(view, key) {
  const games = view === "calculator" ? GAMES : [gameOfView(view)];
  return games.some((game) => game.figure(key) && (key.startsWith(AGAINST) || titleOf(game, key)));
}

// A whole flop takes the place of the figure.
function chosenFigure(game) {
  const flop = cardsIn(state.flop);
  if (game === HOLDEM && flop.length === FLOP_CARDS) {
    const key = FLOP + game.flops.get(suitPattern(flop));
    return {
      key,
      option: FLOP,
      title: `Equity on ${highestFirst(flop).map(cardText).join(" ")} against 1 random hand`,
      definition: "The average of the hand's combos that the flop leaves.",
      values: game.figure(key),
    };
  }
  const key = state.figure;
  const [kind, name] = key.split(":");
  return {
    key,
    option: kind === "against" ? AGAINST : key,
    opponent: kind === "against" ? name : null,
    title: titleOf(game, key) ?? `Equity against ${name}`,
    definition: { hit: DATA.features[name], hilo: HI_LO_RULE }[kind] ?? "",
    values: game.figure(key),
    errors: kind === "equity" ? game.figure(`error:${name}`) : null,
  };
}

let menuGame;
let lastOpponent = "AKs";

function showFigureMenu(game, figure) {
  if (menuGame !== game) {
    menuGame = game;
    byId("figure").replaceChildren(...MENUS.get(game).map(([label, options]) => withProperties(
      make("optgroup", ...options.map(([key, title]) => new Option(title, key))), { label },
    )));
  }
  byId("figure").value = figure.option;
  byId("opponent-control").hidden = !figure.opponent;
  lastOpponent = figure.opponent ?? lastOpponent;
  // What the reader typed stays, as long as it stands for this opponent.
  const typed = findHands(HOLDEM, byId("opponent").value).map(figureAgainst);
  if (!typed.includes(figure.key)) byId("opponent").value = lastOpponent;
}

// The cards picked so far, and then some live ones to start from.
function wholeFlop() {
  const spare = cardsIn("Ks7h2d").concat([...CARDS.keys()]);
  const live = spare.filter((card) => !cardsIn(state.dead).includes(card));
  return spell([...new Set([...cardsIn(state.flop), ...live])].slice(0, FLOP_CARDS));
}

byId("figure").onchange = ({ target: { value } }) => {
  const figure = value === AGAINST ? AGAINST + lastOpponent : value;
  update(value === FLOP ? { flop: wholeFlop() } : { figure, flop: "" });
};
byId("top").oninput = ({ target }) => adjust({ top: target.value });
