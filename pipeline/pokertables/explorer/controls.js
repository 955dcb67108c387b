// What the Hold'em and Omaha charts share: the figure's menu and the filters.

import { CARDS, cardsIn, cardsText, descending, RANKS_DOWN, spell } from "./cards.js";
import { HOLDEM } from "./data.js";
import { AGAINST, FLOP, menuOf, tableFigure } from "./figures.js";
import { addSlider, isRunFrom, update } from "./history.js";
import { capital, clauses, words } from "./numbers.js";
import { remembering } from "./remembering.js";
import {
  DEFAULTS, FLOP_CARDS, hasWholeFlop, isFlopSetAside, own, OWN_DEFAULTS, SHAPES, state,
} from "./state.js";
import { addButtons, byId, make, showMenu, withProperties } from "./view.js";

let lastOpponent = "AKs";

// Live cards to start from.
function someFlop() {
  const spare = new Set([...cardsIn("Ks7h2d"), ...CARDS.keys()]);
  for (const card of cardsIn(state.dead)) spare.delete(card);
  return spell([...spare].slice(0, FLOP_CARDS));
}

// The arrow keys choose each option on the way, so none may change the cards that are picked.
byId("figure").onchange = ({ target: { value } }) => {
  if (value === FLOP) return update({ flop: state.flop || someFlop(), street: DEFAULTS.street });
  const figure = value === AGAINST ? AGAINST + lastOpponent : value;
  return update(state.view === "holdem" ? { figure, street: "preflop" } : { figure });
};

addSlider("top", String);
byId("shape").onchange = ({ target }) => update({ shape: target.value });

const pressRanks = addButtons("without", RANKS_DOWN.map((rank) => [rank, rank]), (rank) => {
  const before = own("without");
  update({ without: before.includes(rank) ? before.replace(rank, "") : descending(before + rank) });
});

const fillMenu = remembering((game) => byId("figure").replaceChildren(
  ...menuOf(game).map(([label, options]) => withProperties(
    make("optgroup", ...options.map(([key, title]) => new Option(title, key))), { label },
  )),
));

// Says which of a whole flop and the chosen figure has given way to the other.
function setAsideNote({ game, figure }, chosen) {
  if (game === HOLDEM && isFlopSetAside()) {
    return `the flop ${cardsText(cardsIn(state.flop))} is set aside: this figure is from before it`;
  }
  return figure.option === FLOP && chosen.key !== OWN_DEFAULTS.figure
    && `the flop takes the place of “${chosen.title}” until you clear it`;
}

export function showControls(chart) {
  const { game, figure, filters } = chart;
  fillMenu(game);
  byId("figure").value = figure.option;
  const onFlop = byId("figure").querySelector(`[value="${FLOP}"]`);
  if (onFlop) onFlop.disabled = Boolean(state.flop) && !hasWholeFlop();
  const chosen = tableFigure(game, own("figure"));
  lastOpponent = chosen.opponent ?? lastOpponent;
  byId("opponent-control").hidden = !figure.opponent;
  if (!isRunFrom(byId("opponent"))) byId("opponent").value = lastOpponent;
  const caveat = figure.caveat && `the figure ${figure.caveat}`;
  const note = clauses(setAsideNote(chart, chosen), filters[0]?.note, caveat);
  byId("chart-note").textContent = note && `${capital(note)}.`;
  byId("top").value = own("top");
  byId("top-share").textContent = `${own("top")}%`;
  byId("top-order").textContent = figure.lowestFirst ? ", lowest first" : "";
  showMenu("shape", SHAPES.map((shape) => [shape, capital(words(shape))]), state.shape);
  pressRanks(...own("without"));
}

byId("opponent").onblur = ({ target }) => (target.value = lastOpponent);
