// The Omaha tesseract. A cell is four ranks in axis order: block row, block column, row, column.
// Every order of the same ranks stands for the same hands, which differ only in their suits.

import { descending, handSpelled, RANKS, RANKS_DOWN, spell } from "./cards.js";
import { chartOf } from "./chart.js";
import { OMAHA } from "./data.js";
import { mark, markedHands, showHand } from "./hand_buttons.js";
import { update } from "./history.js";
import { scaleOver } from "./legend.js";
import { cellDigits, counted, percent, sum, withError } from "./numbers.js";
import { addDeck, select, selecting } from "./pickers.js";
import { remembering } from "./remembering.js";
import { state } from "./state.js";
import {
  addReadout, buttonsFor, byId, colourAt, describe, fillRankGrid, make, paint, withProperties,
} from "./view.js";

const BLOCK = 14; // Pixels from one block to the next: 13 cells and a gap.
const LEFT_OUT = [128, 144, 168, 24]; // Faint, on a dark screen or on paper.

// No rank comes five times, so this sum tells the ranks, in whatever order they are.
const rankSum = (ranks) => sum([...ranks].map((rank) => 5 ** RANKS.indexOf(rank)));

// A group is the hands with the same ranks.
const groups = new Map();
for (const hand of OMAHA.hands) {
  const key = rankSum(OMAHA.ranks[hand]);
  if (!groups.has(key)) groups.set(key, { hands: [] });
  groups.get(key).hands.push(hand);
}
const groupAt = (cell) => groups.get(rankSum(cell));
const pairSums = RANKS_DOWN.flatMap((row) => RANKS_DOWN.map((column) => rankSum(row + column)));
const groupOfPixel = pairSums.flatMap((block) => pairSums.map((rest) => groups.get(block + rest)));

// The axis order that the reader came by, or else the selected hand's.
const currentCell = () => state.ranks || OMAHA.ranks[handSpelled(OMAHA, state.omaha).hand];

function goToCell(cell) {
  const best = chartOf("omaha").bestOf(groupAt(cell).hands);
  update({ ranks: cell, ...selecting(OMAHA, OMAHA.names[best]) });
}

// The keyboard has no place within a block, so it keeps the last two ranks.
function cellWithin(block, pointer) {
  if (!pointer) return block.value + currentCell().slice(2);
  const { top, left, height, width } = block.getBoundingClientRect();
  const rank = (share) => RANKS_DOWN[Math.max(0, Math.min(12, Math.floor(share * BLOCK - 0.5)))];
  return block.value
    + rank((pointer.clientY - top) / height) + rank((pointer.clientX - left) / width);
}

function cellText(cell) {
  const { value, error, combos, hands } = groupAt(cell);
  if (combos) return `${cell}: ${withError(value, error)} over ${counted(combos, "combo")}`;
  const chart = chartOf("omaha");
  const hasFigure = hands.some(chart.hasFigure);
  return `${cell}: ${hasFigure ? "no hand passes the filters" : chart.whyNoFigure(hands[0])}`;
}

const showOmahaReadout = addReadout("pointed", ["blocks", "zoom"], (button, pointer) =>
  (button.title || cellText(cellWithin(button, pointer))));

// A click's own place is rounded to whole pixels, and a cell is only two or three wide.
let release;
byId("blocks").onpointerup = (event) => (release = event);

const blocks = fillRankGrid(byId("blocks"), (row, column) => {
  const block = withProperties(make("button"), { value: row + column });
  block.onclick = ({ detail }) => goToCell(cellWithin(block, detail && release));
  block.setAttribute("aria-label", `Zoom into ${row}${column}`);
  return block;
});

const zoomCells = fillRankGrid(byId("zoom"), (row, column) => withProperties(make("button"), {
  value: row + column,
  onclick: () => goToCell(currentCell().slice(0, 2) + row + column),
}));

const omahaDeck = { title: "Or pick four cards", most: OMAHA.holeCards };
const showPicked = addDeck("picked", omahaDeck, (picked) => {
  const whole = handSpelled(OMAHA, picked);
  update(whole ? { picked, omaha: spell(whole.cards), ranks: "" } : { picked });
});

for (const axes of document.querySelectorAll(".axes")) {
  const axis = (side) => make(`div.axis.${side}`, ...RANKS_DOWN.map((rank) => make("span", rank)));
  axes.prepend(make("span"), axis("top"), axis("left"));
}

// Gives each group the combo-weighted average of its hands among those shown.
function averageGroups({ figure, combos, isShown }) {
  for (const group of groups.values()) {
    const hands = group.hands.filter(isShown);
    const total = (of) => sum(hands.map((hand) => combos[hand] * (of?.[hand] ?? 0)));
    group.combos = sum(hands.map((hand) => combos[hand]));
    group.value = total(figure.values) / group.combos;
    // The average error is an upper bound on the error of the average.
    group.error = total(figure.errors) / group.combos;
  }
}

function drawTesseract() {
  const size = 13 * BLOCK;
  const image = new ImageData(size - 1, size - 1);
  const pixels = new Uint32Array(image.data.buffer);
  groupOfPixel.forEach(({ pixel }, i) => {
    const [block, cell] = [Math.floor(i / 169), i % 169];
    const y = Math.floor(block / 13) * BLOCK + Math.floor(cell / 13);
    const x = block % 13 * BLOCK + cell % 13;
    pixels[y * image.width + x] = pixel;
  });
  const canvas = withProperties(byId("tesseract"), { width: image.width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Selecting a hand leaves the chart as it is, and so its colours. Returns their scale.
const colourTesseract = remembering((chart) => {
  averageGroups(chart);
  const scale = scaleOver(
    [...groups.values()].filter((group) => group.combos).map((group) => group.value),
    { outliers: 0.04, alsoPainted: chart.shown.map((hand) => chart.figure.values[hand]) },
  );
  for (const group of groups.values()) {
    const [red, green, blue, opacity = 255] =
      group.combos ? colourAt(scale.placeOf(group.value)) : LEFT_OUT;
    group.pixel = red | green << 8 | blue << 16 | opacity << 24;
  }
  drawTesseract();
  return scale;
});

function showSuitings(cell, chart, scale) {
  const hands = chart.inOrder(groupAt(cell).hands);
  const names = hands.map((hand) => OMAHA.names[hand]);
  buttonsFor(byId("suitings"), names, select).forEach((chip, i) => {
    chip.replaceChildren(make("b", names[i]), make("span", percent(chart.figure.values[hands[i]])));
    showHand(chip, hands[i], chart, scale);
  });
  byId("suitings-title").replaceChildren(
    `${descending(cell)} by suits`, make("small", "parentheses share a suit"),
  );
}

function zoomText({ value, combos, hands }, chart) {
  if (combos) return cellDigits(value, value > 0 && value < 0.0995 ? 1 : 0);
  return hands.some(chart.hasFigure) ? "" : "–";
}

export function showOmaha(chart) {
  const scale = colourTesseract(chart);
  const cell = currentCell();
  const block = cell.slice(0, 2);
  const pinned = OMAHA.ranks[markedHands(OMAHA)[1]] ?? "";
  const pinnedBlock = pinned === descending(cell) ? block : pinned.slice(0, 2);
  for (const each of blocks) mark(each, each.value === block, each.value === pinnedBlock);
  for (const each of zoomCells) {
    const ranks = block + each.value;
    const group = groupAt(ranks);
    each.textContent = zoomText(group, chart);
    paint(each, group.combos ? scale.placeOf(group.value) : null);
    mark(each, ranks === cell, descending(ranks) === pinned);
    describe(each, cellText(ranks));
  }
  byId("zoom-title").replaceChildren(`Inside ${block}`, make("small", "the other two ranks, in %"));

  showSuitings(cell, chart, scale);
  showOmahaReadout();
  showPicked();
  return scale;
}
