// What the Hold'em and Omaha charts share: the figure's menu, the filters and the best hands.

import { showBreakdown } from "./breakdown.js";
import { CARDS, cardsIn, cardsText, descending, RANKS_DOWN, spell } from "./cards.js";
import { chartOf, rankText, remembering } from "./chart.js";
import { AGAINST, FLOP, MENUS, tableFigure } from "./figures.js";
import { showLegend } from "./legend.js";
import { capital, clauses, counted, percent, withError, words } from "./numbers.js";
import { select } from "./pickers.js";
import {
  FLOP_CARDS, notify, own, OWN_DEFAULTS, preview, redraw, run, SHAPES, state, update,
} from "./state.js";
import { factsOf, showSummary } from "./summary.js";
import { buttonsFor, byId, describe, make, paint, press, withProperties } from "./view.js";

const BEST_AT_FIRST = 10;
const BEST_GROWTH = 5;

let lastOpponent = "AKs";

// The cards picked so far, and then some live ones to start from.
function wholeFlop() {
  const spare = cardsIn("Ks7h2d").concat([...CARDS.keys()]);
  const live = spare.filter((card) => !cardsIn(state.dead).includes(card));
  return spell([...new Set([...cardsIn(state.flop), ...live])].slice(0, FLOP_CARDS));
}

byId("figure").onchange = ({ target: { value } }) => {
  if (value === FLOP) return update({ flop: wholeFlop() });
  const figure = value === AGAINST ? AGAINST + lastOpponent : value;
  if (chartOf(state.view).figure.option !== FLOP) return update({ figure });
  const flop = cardsText(cardsIn(state.flop));
  notify(`This figure is from before the flop, so ${flop} is cleared. Back restores it.`);
  return update({ figure, flop: "" });
};

// `textAt` turns the slider's position into the choice.
export function addSlider(key, textAt) {
  byId(key).oninput = ({ target }) => preview({ [key]: textAt(target.value) });
  byId(key).onchange = ({ target }) => update({ [key]: textAt(target.value) }, target);
}

addSlider("top", String);
byId("shape").append(...SHAPES.map((shape) => new Option(capital(words(shape)), shape)));
byId("shape").onchange = ({ target }) => update({ shape: target.value });

const rankButtons = buttonsFor(byId("without"), RANKS_DOWN, (rank) => {
  const before = own("without");
  update({ without: before.includes(rank) ? before.replace(rank, "") : descending(before + rank) });
});
for (const button of rankButtons) button.append(button.value);

const fillMenu = remembering((game) => byId("figure").replaceChildren(
  ...MENUS.get(game).map(([label, options]) => withProperties(
    make("optgroup", ...options.map(([key, title]) => new Option(title, key))), { label },
  )),
));

function showControls({ game, figure }) {
  fillMenu(game);
  byId("figure").value = figure.option;
  const chosen = tableFigure(game, own("figure"));
  lastOpponent = chosen.opponent ?? lastOpponent;
  byId("opponent-control").hidden = !figure.opponent;
  if (run?.source !== byId("opponent")) byId("opponent").value = lastOpponent;
  if (figure.option === FLOP && chosen.key !== OWN_DEFAULTS.figure) {
    byId("set-aside").textContent = "On a flop, the tables have only equity against 1 random hand. "
      + `Clear the flop to return to “${chosen.title}”.`;
  }
  byId("top").value = own("top");
  byId("top-share").textContent = `${own("top")}%`;
  byId("top-order").textContent = figure.lowestFirst ? ", lowest first" : "";
  byId("shape").value = state.shape;
  for (const button of rankButtons) press(button, own("without").includes(button.value));
}

byId("opponent").onblur = ({ target }) => (target.value = lastOpponent);

export function markCompared(button, hand, [selected, pinned]) {
  press(button, hand === selected.hand);
  button.classList.toggle("pinned", hand === pinned?.hand && hand !== selected.hand);
}

// Colours, marks and describes a button that stands for a hand.
export function showHand(button, hand, chart, scale, compared) {
  const { game, figure: { values, errors }, combos } = chart;
  paint(button, chart.isShown(hand) ? scale.placeOf(values[hand]) : null);
  markCompared(button, hand, compared);
  const text = chart.hasFigure(hand)
    ? `${withError(values[hand], errors?.[hand])}, ${counted(combos[hand], "combo")}`
    : chart.whyNoFigure(hand);
  describe(button, `${game.names[hand]}: ${text}`);
}

// Any other chart starts with a short list again.
const listOf = remembering((chart) => ({ chart, length: BEST_AT_FIRST }));
export const shortenBestList = () => listOf(null);

byId("more").onclick = () => {
  const list = listOf(chartOf(state.view));
  const firstNew = list.length;
  list.length *= BEST_GROWTH;
  redraw();
  byId("best").children[firstNew].focus();
};

function showBest(chart, scale, compared) {
  const { game, figure, filters, shown } = chart;
  const hands = shown.slice(0, listOf(chart).length);
  buttonsFor(byId("best"), hands.map((hand) => game.names[hand]), select).forEach((chip, i) => {
    const [value, error] = [figure.values[hands[i]], figure.errors?.[hands[i]]];
    const rank = make("small", rankText(chart.rankOf(hands[i]), error));
    chip.replaceChildren(rank, make("b", chip.value), make("span", percent(value)));
    showHand(chip, hands[i], chart, scale, compared);
  });
  const order = `by this figure, ${figure.lowestFirst ? "lowest" : "highest"} first`;
  byId("best-note").textContent = shown.length
    ? clauses(order, filters.length && "ranks are among all hands")
    : "none is shown";
  byId("more").disabled = hands.length === shown.length;
}

export function showChart(chart, scale, compared) {
  showControls(chart);
  showLegend(chart, scale);
  showBest(chart, scale, compared);
  showSummary(chart, compared, factsOf);
  showBreakdown(chart, compared);
}
