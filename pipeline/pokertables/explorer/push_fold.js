// Heads-up push or fold: a chart and a range for each of the two decisions.

import { RANKS_DOWN } from "./cards.js";
import { addSlider, markCompared } from "./controls.js";
import { ANTES, HOLDEM, STACKS, TWO_CARDS } from "./data.js";
import { pushFoldFigure } from "./figures.js";
import { fillHandGrid } from "./holdem.js";
import { percent, signed, sum } from "./numbers.js";
import { notify, showNotices, state, update } from "./state.js";
import { fact, showSummary } from "./summary.js";
import { addReadout, breakingAtCommas, byId, describe, make, withProperties } from "./view.js";

const DECISIONS = [
  { key: "sb_push", player: "Small blind", verb: "pushes" },
  { key: "bb_call_sb", player: "Big blind", verb: "calls" },
];

// The table's frequencies have six decimals at most.
const frequencies = (key, stack) =>
  pushFoldFigure("frequency", key, stack).map((value) => Math.round(value * 1e6) / 1e6);
const oftenText = (frequency) => percent(frequency, 0);

// Neighbours for which `valueOf` gives the same, each run as { value, first, last }.
function runsOf(items, valueOf) {
  const runs = [];
  for (const item of items) {
    const value = valueOf(item);
    if (runs.at(-1)?.value === value) runs.at(-1).last = item;
    else runs.push({ value, first: item, last: item });
  }
  return runs;
}

// The pairs, and then the hands of each high card: the lines along which a range's terms run.
const LINES = [
  RANKS_DOWN.map((rank) => rank + rank),
  ...["s", "o"].flatMap((suffix) =>
    RANKS_DOWN.map((high, i) => RANKS_DOWN.slice(i + 1).map((low) => high + low + suffix))),
];

function rangeText(weights) {
  const terms = LINES.flatMap((line) => runsOf(line, (name) => weights[HOLDEM.handOfName.get(name)])
    .filter(({ value }) => value)
    .map(({ value, first, last }) => {
      const hands = first === last ? first : first === line[0] ? `${last}+` : `${first}-${last}`;
      return value < 1 ? `${hands}:${value}` : hands;
    }));
  return terms.join(",");
}

// Some hands go all in when deep and fold when shallower, so there may be several runs.
function stacksText(key, hand) {
  const isAllIn = (stack) => pushFoldFigure("frequency", key, stack)[hand] >= 0.5;
  return runsOf(STACKS, isAllIn).filter(({ value }) => value)
    .map(({ first, last }) => (first === last ? first : `${first} to ${last}`)).join(", ");
}

async function copy(range) {
  getSelection().selectAllChildren(range);
  try {
    await navigator.clipboard.writeText(range.textContent);
    notify("The range is copied.");
  } catch {
    notify("The browser does not let the page copy. The range is selected for you to copy.");
  }
  showNotices();
}

const decisionBoards = DECISIONS.map((decision) => {
  const [heading, range] = [make("h2"), make("p.range")];
  const grid = withProperties(make("div.grid.hands"), {
    id: decision.key, role: "group", ariaLabel: `${decision.player} ${decision.verb}`,
  });
  const button = withProperties(make("button.link", "Copy"), { onclick: () => copy(range) });
  byId("decisions").append(make("div", heading, grid, make("h3", "As a range", button), range));
  return { ...decision, heading, range, cells: fillHandGrid(grid, "span") };
});
const showPushFoldReadout = addReadout("push-fold-pointed", DECISIONS.map(({ key }) => key));

byId("stack").max = STACKS.length - 1;
addSlider("stack", (position) => STACKS[position]);
byId("ante").append(...ANTES.map((ante) =>
  new Option(Number(ante) ? `${ante} big blinds` : "None", ante)));
byId("ante").onchange = ({ target }) => update({ ante: target.value });

// Four characters: +.05, −1.2, +18.
const cellGain = (gain) =>
  [2, 1, 0].map((decimals) => signed(gain, decimals).replace(/(?<!\d)0\./, "."))
    .find((text) => text.length <= 4);

function showDecision({ key, player, verb, heading, range, cells }, compared) {
  const [often, gains] = [frequencies(key), pushFoldFigure("gain", key)];
  const combos = sum(HOLDEM.hands.map((hand) => often[hand] * HOLDEM.combos[hand]));
  heading.textContent = `${player} ${verb} ${percent(combos / TWO_CARDS.length, 1)} of combos`;
  range.replaceChildren(...breakingAtCommas(rangeText(often)));
  for (const cell of cells) {
    const hand = HOLDEM.handOfName.get(cell.value);
    const [frequency, gain] = [often[hand], gains[hand]];
    const isMixed = frequency > 0 && frequency < 1;
    cell.className = isMixed ? "mixed" : frequency ? "" : "folds";
    cell.style.setProperty("--share", `${100 * frequency}%`);
    cell.lastChild.textContent = isMixed ? oftenText(frequency) : cellGain(gain);
    markCompared(cell, hand, compared);
    describe(cell, `${cell.value}: ${verb} ${oftenText(frequency)} of the time. `
      + `All in gains ${signed(gain, 3)} big blinds over folding`);
  }
}

const pushFoldFacts = (_, { hand }) => DECISIONS.flatMap(({ key, player, verb }) => [
  fact(`often.${key}`, `${player} ${verb}`, oftenText(frequencies(key)[hand]), "of the time"),
  fact(`gain.${key}`, "All in gains", signed(pushFoldFigure("gain", key)[hand], 3), "big blinds"),
  fact(`stacks.${key}`, `It ${verb} at these stacks`, stacksText(key, hand) || "None",
    `at least half the time; the table ends at ${STACKS.at(-1)}`),
]);

export function showPushFold(chart, compared) {
  withProperties(byId("stack"), { value: STACKS.indexOf(state.stack), ariaValueText: state.stack });
  byId("stack-size").textContent = state.stack;
  byId("ante").value = state.ante;
  const ante = Number(state.ante) ? `an ante of ${state.ante}` : "no ante";
  byId("chart-title").textContent = `Push or fold: ${state.stack} big blinds, with ${ante}`;
  for (const board of decisionBoards) showDecision(board, compared);
  showPushFoldReadout();
  showSummary(chart, compared, pushFoldFacts);
}
