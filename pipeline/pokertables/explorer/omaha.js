// The Omaha tesseract. A cell is four ranks in axis order: block row, block column, row, column.
// Every order of the same ranks stands for the same hands, which differ only in their suits.

const BLOCK = 14; // Pixels from one block to the next: 13 cells and a gap.
const LEFT_OUT = [30, 37, 48];

const descending = (ranks) =>
  [...ranks].sort((a, b) => RANKS.indexOf(b) - RANKS.indexOf(a)).join("");
// No rank comes five times, so this sum tells the ranks, in whatever order they are.
const rankSum = (ranks) => [...ranks].reduce((sum, rank) => sum + 5 ** RANKS.indexOf(rank), 0);

// A group is the hands with the same ranks, best first.
const groups = new Map();
const headsUpRank = OMAHA.figure("rank:1");
for (const hand of [...OMAHA.names.keys()].sort((a, b) => headsUpRank[a] - headsUpRank[b])) {
  const key = rankSum(OMAHA.ranks[hand]);
  if (!groups.has(key)) groups.set(key, { hands: [] });
  groups.get(key).hands.push(hand);
}
const groupAt = (cell) => groups.get(rankSum(cell));
const pairSums = RANKS_DOWN.flatMap((row) => RANKS_DOWN.map((column) => rankSum(row + column)));
const groupOfPixel = pairSums.flatMap((block) => pairSums.map((rest) => groups.get(block + rest)));

const passesFilters = (hand) =>
  isInTop(OMAHA, hand) && (state.shape === "any" || state.shape === OMAHA.shapes[hand]);

// The axis order that the reader came by, as long as it fits the selected hand.
function currentCell() {
  const ranks = OMAHA.ranks[findHand(OMAHA, state.omaha).hand];
  return descending(state.ranks) === ranks ? state.ranks : ranks;
}

function goToCell(cell) {
  const { hands } = groupAt(cell);
  update({ ranks: cell, omaha: OMAHA.names[hands.find(passesFilters) ?? hands[0]], picked: "" });
}

function cellUnder({ currentTarget: block, offsetX, offsetY }) {
  const rank = (share) => RANKS_DOWN[Math.max(0, Math.min(12, Math.floor(share * BLOCK - 0.5)))];
  return block.value + rank(offsetY / block.offsetHeight) + rank(offsetX / block.offsetWidth);
}

function cellText(cell) {
  const { value, error, combos } = groupAt(cell);
  if (!combos) return `${cell}: no hand passes the filters`;
  return `${cell}: ${withError(value, error)} over ${counted(combos, "combo")}`;
}

const POINTING_HINT = "A cell is the average of the combos with its four ranks. Click to zoom in.";

const blocks = fillRankGrid(byId("blocks"), (row, column) => {
  const block = withProperties(make("button"), {
    value: row + column,
    // A click from the keyboard has no place within the block.
    onclick: (event) =>
      goToCell(event.detail ? cellUnder(event) : row + column + currentCell().slice(2)),
    onmousemove: (event) => (byId("pointed").textContent = cellText(cellUnder(event))),
    onmouseleave: () => (byId("pointed").textContent = POINTING_HINT),
  });
  block.setAttribute("aria-label", `Zoom into ${row}${column}`);
  return block;
});

const zoomCells = fillRankGrid(byId("zoom"), (row, column) => withProperties(make("button"), {
  value: row + column,
  onclick: () => goToCell(currentCell().slice(0, 2) + row + column),
}));

const showPicked = fillDeck(byId("picker"), (card) => {
  const before = cardsIn(state.picked);
  const picked = before.includes(card) ? before.filter((c) => c !== card) : [...before, card];
  if (picked.length < OMAHA.holeCards) update({ picked: spell(picked) });
  else update({ picked: "", ranks: "", omaha: spell(picked.sort((a, b) => b - a)) });
});

for (const axes of document.querySelectorAll(".axes")) {
  const axis = (side) => make(`div.axis.${side}`, ...RANKS_DOWN.map((rank) => make("span", rank)));
  axes.prepend(make("span"), axis("top"), axis("left"));
}
byId("pointed").textContent = POINTING_HINT;
byId("shape").append(...SHAPES.map((shape) => new Option(capital(words(shape)), shape)));
byId("shape").onchange = ({ target }) => update({ shape: target.value });

// Gives each group the combo-weighted average of its hands that pass. Returns those hands' count.
function averageGroups(figure) {
  const combos = OMAHA.figure("combos");
  let shown = 0;
  for (const group of groups.values()) {
    const hands = group.hands.filter(passesFilters);
    const total = (of) => hands.reduce((sum, hand) => sum + combos[hand] * (of?.[hand] ?? 0), 0);
    group.combos = hands.reduce((sum, hand) => sum + combos[hand], 0);
    group.value = total(figure.values) / group.combos;
    // The average error is an upper bound on the error of the average.
    group.error = total(figure.errors) / group.combos;
    shown += hands.length;
  }
  return shown;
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

function showSuitings(cell, figure, placeOf, selected) {
  const list = byId("suitings");
  const { hands } = groupAt(cell);
  // The buttons stay while the ranks do, so that the keyboard keeps its place.
  if (list.firstChild?.value !== OMAHA.names[hands[0]]) {
    list.replaceChildren(...hands.map((hand) => withProperties(
      make("button", make("b", OMAHA.names[hand]), make("span")),
      { value: OMAHA.names[hand], onclick: () => update({ omaha: OMAHA.names[hand], picked: "" }) },
    )));
  }
  hands.forEach((hand, i) => {
    const chip = list.children[i];
    chip.lastChild.textContent = percent(figure.values[hand]);
    paint(chip, passesFilters(hand) ? placeOf(figure.values[hand]) : null);
    press(chip, hand === selected);
    const text = withError(figure.values[hand], figure.errors?.[hand]);
    describe(chip, `${chip.value}, ${words(OMAHA.shapes[hand])}: ${text}`);
  });
  byId("suitings-title").replaceChildren(
    `${descending(cell)} by suits`, make("small", "ranks in parentheses share a suit"),
  );
}

function showOmaha(figure) {
  const hands = averageGroups(figure);
  const shown = [...groups.values()].filter((group) => group.combos);
  const placeOf = showLegend(figure, {
    values: shown.map((group) => group.value),
    outliers: 0.04,
    hands,
    combos: shown.reduce((sum, group) => sum + group.combos, 0),
    allCombos: OMAHA.handOfCombo.length,
  });
  for (const group of groups.values()) {
    const [red, green, blue] = group.combos ? colourAt(placeOf(group.value)) : LEFT_OUT;
    group.pixel = red | green << 8 | blue << 16 | 255 << 24;
  }
  drawTesseract();

  const cell = currentCell();
  const block = cell.slice(0, 2);
  for (const each of blocks) press(each, each.value === block);
  for (const each of zoomCells) {
    const { value, combos } = groupAt(block + each.value);
    each.textContent = combos ? (100 * value).toFixed(value > 0 && value < 0.0995 ? 1 : 0) : "";
    paint(each, combos ? placeOf(value) : null);
    press(each, block + each.value === cell);
    describe(each, cellText(block + each.value));
  }
  byId("zoom-title").replaceChildren(`Inside ${block}`, make("small", "the other two ranks, in %"));

  const selected = findHand(OMAHA, state.omaha);
  const picked = cardsIn(state.picked);
  showSuitings(cell, figure, placeOf, selected.hand);
  showPicked(picked);
  byId("picking").textContent = picked.length ? `${OMAHA.holeCards - picked.length} more` : "";
  byId("shape").value = state.shape;
  showBreakdown(OMAHA, selected, null);
}
