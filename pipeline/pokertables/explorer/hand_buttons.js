// Buttons that stand for hands, and the list of the best or the worst.

import { handSpelled, RANKS } from "./cards.js";
import { rankText } from "./chart.js";
import { update } from "./history.js";
import { clauses, counted, grouped, percent, withError } from "./numbers.js";
import { select } from "./pickers.js";
import { remembering } from "./remembering.js";
import { own, state } from "./state.js";
import {
  addButtons, buttonsFor, byId, describe, fillRankGrid, make, paint, placeTabStops, press,
  withProperties,
} from "./view.js";

const LISTED_AT_FIRST = 10;
const PAGE_LENGTH = 100;

function nameAt(row, column) {
  if (row === column) return row + row;
  return RANKS.indexOf(row) > RANKS.indexOf(column) ? `${row}${column}s` : `${column}${row}o`;
}

// Each cell has the hand's name, and then the parts given as to `make`.
export const fillHandGrid = (grid, ...parts) => fillRankGrid(grid, (row, column) => {
  const name = nameAt(row, column);
  const cell = make("button", make("b", name), ...parts.map((part) => make(part)));
  return withProperties(cell, { value: name, onclick: () => select(name) });
});

const handsSpelled = remembering((game, ...spellings) =>
  spellings.map((spelling) => handSpelled(game, spelling)?.hand));
// The selected hand, and the pinned one if there is one.
export const markedHands = (game) => handsSpelled(game, state[game.name], own("pinned"));

export function mark(button, isSelected, isPinned) {
  press(button, isSelected);
  button.classList.toggle("pinned", isPinned);
}

export function markHand(button, game, hand) {
  mark(button, ...markedHands(game).map((each) => each === hand));
}

// Colours, marks and describes a button that stands for a hand.
export function showHand(button, hand, chart, scale) {
  const { game, figure: { values, errors }, combos } = chart;
  paint(button, chart.isShown(hand) ? scale.placeOf(values[hand]) : null);
  markHand(button, game, hand);
  const text = chart.hasFigure(hand)
    ? `${withError(values[hand], errors?.[hand])}, ${counted(combos[hand], "combo")}`
    : chart.whyNoFigure(hand);
  describe(button, `${game.names[hand]}: ${text}`);
}

const ENDS = [["best", "Best hands"], ["worst", "Worst hands"]];
const pressEnd = addButtons("list-ends", ENDS, (list) => update({ list }));

// Any other list starts short again. A long one comes a page at a time, to stay quick.
const listOf = remembering(({ shown }, end) =>
  ({ hands: end === "best" ? shown : shown.toReversed(), first: 0, length: LISTED_AT_FIRST }));

export const shortenList = () => listOf({ shown: [] });

export function showList(chart, scale) {
  const { game, figure, filters } = chart;
  const list = listOf(chart, own("list"));
  const hands = list.hands.slice(list.first, list.first + list.length);
  const next = list.first + hands.length;
  buttonsFor(byId("list"), hands.map((hand) => game.names[hand]), select).forEach((chip, i) => {
    const [value, error] = [figure.values[hands[i]], figure.errors?.[hands[i]]];
    const rank = make("small", rankText(chart.rankOf(hands[i]), error));
    chip.replaceChildren(rank, make("b", chip.value), make("span", percent(value)));
    showHand(chip, hands[i], chart, scale);
  });
  pressEnd(own("list"));
  const isLowestFirst = Boolean(figure.lowestFirst) === (own("list") === "best");
  byId("list-note").textContent = hands.length ? clauses(
    `${grouped(list.first + 1)} to ${grouped(next)} of ${grouped(list.hands.length)}`,
    `${isLowestFirst ? "lowest" : "highest"} figure first`,
    filters.length && "ranks are among all hands",
  ) : "none is shown";

  function turnTo(first) {
    Object.assign(list, { first, length: PAGE_LENGTH });
    showList(chart, scale);
    placeTabStops();
  }
  const isShort = list.length === LISTED_AT_FIRST;
  // These keep the focus at the ends of the list, which a disabled button would lose.
  byId("earlier").ariaDisabled = !list.first;
  byId("more").ariaDisabled = next === list.hands.length;
  byId("more").textContent = isShort ? "Show more" : "Next";
  byId("earlier").onclick = () => list.first && turnTo(list.first - PAGE_LENGTH);
  byId("more").onclick = () => next < list.hands.length && turnTo(isShort ? 0 : next);
}
