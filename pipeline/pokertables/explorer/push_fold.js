// Push or fold: the chart of a position's decision, and that of the player on its other side.

import { HOLDEM, TWO_CARDS } from "./data.js";
import { fillHandGrid, markHand } from "./hand_buttons.js";
import { addSlider, update } from "./history.js";
import { notify, showNotices } from "./notices.js";
import { capital, clauses, percent, signed, sum } from "./numbers.js";
import { earlierThan, SEATS, SIZES, solvedChart, tableOfSeats } from "./push_fold_data.js";
import { rangeText, runsOf } from "./range_text.js";
import { DEFAULTS, state } from "./state.js";
import { fact } from "./summary.js";
import {
  addReadout, breakingAtCommas, byId, describe, make, showMenu, withProperties,
} from "./view.js";

const NAMES = {
  bb: "big blind", sb: "small blind", btn: "button", co: "cutoff", hj: "hijack", lj: "lojack",
};
const nameOf = (position) => NAMES[position] ?? position.toUpperCase().replace(/\d/, "+$&");
const playerAt = (position) => capital(nameOf(position));
const isHeadsUp = () => state.seats === DEFAULTS.seats;
const oftenText = (frequency) => percent(frequency, 0);
const errorText = (error) => `standard error about ±${error.toPrecision(2)}`;
const NO_DECISION = "all in from posting, with nothing to decide";

// The reader's own comes first. Beside a push is the big blind's call of it.
function decisions() {
  const { position, facing } = state;
  const other = facing ? { position: facing, facing: "" } : { position: "bb", facing: position };
  return [state, { ...state, ...other }].map((choices) => {
    const deed = choices.facing ? `calls ${nameOf(choices.facing)}` : "pushes";
    const title = `${playerAt(choices.position)} ${deed}`;
    return { choices, deed, title, ...solvedChart(choices) };
  });
}

function anteText(ante) {
  if (!Number(ante)) return "no ante";
  return isHeadsUp() ? `antes of ${ante}` : `a big blind ante of ${ante}`;
}

const gameText = () => `${isHeadsUp() ? "heads-up" : `${state.seats} seats`}, `
  + `${state.stack} big blinds, ${anteText(state.ante)}`;

// Some hands go all in when deep and fold when shallower, so there may be several runs.
function stacksText(choices, hand) {
  const isAllIn = (stack) => solvedChart({ ...choices, stack }).frequencies[hand] >= 0.5;
  return runsOf(SIZES[state.seats].stacks, isAllIn).filter(({ value }) => value)
    .map(({ first, last }) => (first === last ? first : `${first} to ${last}`)).join(", ");
}

async function copy(range, name) {
  getSelection().selectAllChildren(range);
  try {
    await navigator.clipboard.writeText(range.textContent);
    notify(`Copied the range of “${name}”.`);
  } catch {
    notify(`The browser does not let the page copy. “${name}” is selected for you to copy.`);
  }
  showNotices();
}

const boards = ["own", "other"].map((side) => {
  const [heading, range, button] = [make("h2"), make("p.range"), make("button.link", "Copy")];
  const grid = withProperties(make("div.grid.hands"), { id: `${side}-grid`, role: "group" });
  byId("decisions").append(make("div", heading, grid, make("h3", "As a range", button), range));
  return { side, heading, range, button, grid, cells: fillHandGrid(grid, "span") };
});
const showPushFoldReadout = addReadout("push-fold-pointed", boards.map(({ grid }) => grid.id));

addSlider("stack", (place) => SIZES[state.seats].stacks[place]);
for (const key of ["seats", "ante", "position", "facing"]) {
  byId(key).onchange = ({ target }) => update({ [key]: target.value });
}

// Four characters: +.05, −1.2, +18.
const cellGain = (gain) =>
  [2, 1, 0].map((decimals) => signed(gain, decimals).replace(/(?<!\d)0\./, "."))
    .find((text) => text.length <= 4);

function showDecision({ heading, range, button, grid, cells }, decision) {
  const { deed, title, frequencies, gains, error, decimals, isPostedAllIn } = decision;
  const combos = sum(HOLDEM.hands.map((hand) => frequencies[hand] * HOLDEM.combos[hand]));
  heading.replaceChildren(
    isPostedAllIn
      ? `The big blind is ${NO_DECISION}`
      : `${title}: ${percent(combos / TWO_CARDS.length, 1)} of combos`,
    make("small", capital(gameText())),
    error ? make("small", `Simulated gains: ${errorText(error)}`) : "",
  );
  for (const part of [grid, button.parentNode, range]) part.hidden = isPostedAllIn;
  grid.ariaLabel = title;
  range.replaceChildren(...breakingAtCommas(rangeText(frequencies)));
  button.onclick = () => copy(range, `${title}: ${gameText()}`);
  for (const cell of cells) {
    const hand = HOLDEM.handOfName.get(cell.value);
    const [frequency, gain] = [frequencies[hand], gains[hand]];
    const isMixed = frequency > 0 && frequency < 1;
    cell.className = isMixed ? "mixed" : frequency ? "" : "folds";
    cell.style.setProperty("--share", `${100 * frequency}%`);
    cell.lastChild.textContent = isMixed ? oftenText(frequency) : cellGain(gain);
    markHand(cell, HOLDEM, hand);
    describe(cell, `${cell.value}: ${deed} ${oftenText(frequency)} of the time. `
      + `All in gains ${signed(gain, decimals)} big blinds over folding`);
  }
}

export const pushFoldFacts = (_, { hand }) => decisions().flatMap((decision, i) => {
  const { choices, deed, title, frequencies, gains, error, decimals } = decision;
  const [{ side }, { stacks }] = [boards[i], SIZES[state.seats]];
  if (decision.isPostedAllIn) return [fact(`often.${side}`, "Big blind", "–", NO_DECISION)];
  return [
    fact(`often.${side}`, title, oftenText(frequencies[hand]), "of the time"),
    fact(`gain.${side}`, "All in gains", signed(gains[hand], decimals),
      clauses("big blinds", error && errorText(error))),
    fact(`stacks.${side}`, `It ${deed} at these stacks`, stacksText(choices, hand) || "None",
      `at least half the time; the table ends at ${stacks.at(-1)}`),
  ];
});

function showGameControls() {
  const { positions, stacks, antes } = SIZES[state.seats];
  const built = SEATS.filter((seats) => seats in SIZES);
  const pushes = earlierThan(state).map((position) => [position, `${playerAt(position)} pushes`]);
  showMenu("seats", built.map((seats) => [seats, seats]), state.seats);
  showMenu("ante", antes.map((ante) => [ante, capital(anteText(ante))]), state.ante);
  showMenu("position", positions.map((position) => [position, playerAt(position)]), state.position);
  showMenu("facing", state.position === "bb" ? pushes : [["", "No push"], ...pushes], state.facing);
  withProperties(byId("stack"), {
    max: stacks.length - 1, value: stacks.indexOf(state.stack), ariaValueText: state.stack,
  });
  byId("stack-title").textContent = isHeadsUp() ? "The shorter stack" : "Every stack";
  byId("stack-size").textContent = state.stack;
  byId("chart-note").replaceChildren(...(built.length === SEATS.length ? [] : [
    "For 3 to 9 seats, run ", make("code", `pokertables build ${tableOfSeats(SEATS.at(-1))}`),
  ]));
}

export function showPushFold() {
  showGameControls();
  byId("chart-title").textContent = `Push or fold: ${gameText()}`;
  decisions().forEach((decision, i) => showDecision(boards[i], decision));
  showPushFoldReadout();
}
