// A chart's scale, its legend, and the title that it has on paper.

import { DATA } from "./data.js";
import { clauses, counted, grouped, largest, percent, plusOrMinus } from "./numbers.js";
import { byId, colourAt, make, SCALE } from "./view.js";

// Packed chances are true to this, so a smaller difference is not a real one.
const RESOLUTION = 1 / DATA.steps;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

// Stretches the colours over `values`. The share `outliers` of them may lie below the scale, so
// that a few hands do not flatten the rest. Values that are `alsoPainted` may pass either end.
export function scaleOver(values, { outliers = 0, alsoPainted = [] } = {}) {
  const sorted = Float64Array.from(values).sort();
  const high = sorted.at(-1);
  const isApart = (lower, higher) => higher - lower > RESOLUTION;
  const capped = sorted[Math.floor(outliers * sorted.length)];
  const low = isApart(capped, high) ? capped : sorted[0];
  const span = isApart(low, high) ? high - low : 0;
  const painted = values.concat(alsoPainted);
  // On a flat scale, the one value takes the middle colour.
  const flatPlace = (value) => (isApart(value, low) || !value ? 0 : isApart(high, value) ? 1 : 0.5);
  return {
    low,
    span,
    hasBelow: painted.some((value) => isApart(value, low)),
    hasAbove: painted.some((value) => isApart(high, value)),
    placeOf: span ? (value) => Math.min(1, Math.max(0, (value - low) / span)) : flatPlace,
  };
}

function tickLabels({ low, span, hasBelow, hasAbove }) {
  if (low === undefined) return ["No hand is shown"];
  if (!span) return [`Every cell is ${percent(low)}`];
  // Enough decimals to tell each tick from the next, and no more than are known.
  const decimals = Math.min(5, Math.max(1, Math.ceil(-Math.log10(100 * span * TICKS[1]))));
  const labels = TICKS.map((place) => percent(low + place * span, decimals));
  if (hasBelow) labels[0] = `≤ ${labels[0].replace(/^[<>]/, "")}`;
  if (hasAbove) labels.push(`≥ ${labels.pop().replace(/^[<>]/, "")}`);
  return labels;
}

export function showLegend({ game, figure, filters, shown, shownCombos, allCombos }, scale) {
  const colours = scale.span ? SCALE : Array(2).fill(colourAt(scale.placeOf(scale.low)));
  byId("scale").style.background = `linear-gradient(90deg, ${colours.map((c) => `rgb(${c})`)})`;
  byId("scale").hidden = !shown.length;
  byId("ticks").replaceChildren(...tickLabels(scale).map((label) => make("span", label)));

  const error = figure.errors && largest(figure.errors);
  const method = error ? `simulated, standard error up to ${plusOrMinus(error)}` : "exact";
  byId("caption").textContent =
    `${figure.title} (${clauses(method, figure.caveat)}). ${figure.definition}`;
  byId("shown").textContent = `${counted(shown.length, "hand")}, ${grouped(shownCombos)} of `
    + `${counted(allCombos, "combo")} (${percent(shownCombos / (allCombos || 1))})`;

  const cards = figure.caveat && `only live combos count, but the figure ${figure.caveat}`;
  const scope = clauses(...filters.map(({ title }) => title), filters[0]?.note, cards);
  byId("chart-title").replaceChildren(`${game.title}: ${figure.title}`, make("small", scope));
}
