// The 13 x 13 Hold'em chart, its flop and its dead cards.

import { spell } from "./cards.js";
import { HOLDEM } from "./data.js";
import { fillHandGrid, showHand } from "./hand_buttons.js";
import { update } from "./history.js";
import { scaleOver } from "./legend.js";
import { cellDigits, percent } from "./numbers.js";
import { addDeck, select } from "./pickers.js";
import { DEFAULTS, FLOP_CARDS, lessThose, state } from "./state.js";
import { addReadout, buttonsFor, byId, cardFace, describe, make, press } from "./view.js";

const holdemCells = fillHandGrid(byId("holdem-grid"), "span.figure", "span.live");
const showHoldemReadout = addReadout("holdem-pointed", ["holdem-grid"]);

const showFlop = addDeck("flop", { title: "Pick a flop", most: FLOP_CARDS }, (flop) => update({
  flop, street: DEFAULTS.street, dead: lessThose(state.dead, flop, "on the flop, and so not dead"),
}));
const showDeadCards = addDeck("dead", { title: "Dead cards" }, (dead) =>
  update({ dead, flop: lessThose(state.flop, dead, "dead, and so not on the flop") }));
byId("flop").hidden = !HOLDEM.flops.size;

// On a flop, each live combo of the selected hand has a figure of its own.
function showCombos({ figure: { ofCombo }, live }, { hand, cards, isCombo }) {
  const combos = ofCombo ? live[hand].toSorted((a, b) => ofCombo(b) - ofCombo(a)) : [];
  const toggle = (spelling) => select(spelling === state.holdem ? HOLDEM.names[hand] : spelling);
  buttonsFor(byId("combo-list"), combos.map(spell), toggle).forEach((chip, i) => {
    const equity = percent(ofCombo(combos[i]));
    const faces = combos[i].map((card) => cardFace("span", card));
    chip.replaceChildren(make("span.pair", ...faces), make("span", equity));
    press(chip, Boolean(isCombo) && chip.value === spell(cards));
    describe(chip, `${chip.value}: ${equity}`);
  });
  byId("combos").hidden = !combos.length;
  byId("combos-title").textContent = `The live combos of ${HOLDEM.names[hand]}`;
}

export function showHoldem(chart, selected) {
  const { figure: { values }, combos, shown } = chart;
  const scale = scaleOver(shown.map((hand) => values[hand]));
  for (const cell of holdemCells) {
    const hand = HOLDEM.handOfName.get(cell.value);
    const [value, left, all] = [values[hand], combos[hand], HOLDEM.combos[hand]];
    cell.children[1].textContent = cellDigits(value, value > 0 && value < 0.01 ? 2 : 1);
    cell.children[2].replaceChildren(left, left < all ? make("span", `/${all}`) : "");
    cell.classList.toggle("blocked", left < all);
    showHand(cell, hand, chart, scale);
  }
  showHoldemReadout();
  showCombos(chart, selected);
  showFlop();
  showDeadCards();
  return scale;
}
