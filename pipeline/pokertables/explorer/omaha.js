// The Omaha tesseract. A cell is four ranks in axis order: block row, block column, row, column.
// Every order of the same ranks stands for the same hands, which differ only in their suits.

const BLOCK = 14; // Pixels from one block to the next: 13 cells and a gap.
const LEFT_OUT = [128, 144, 168, 24]; // Faint, on a dark screen or on paper.

// No rank comes five times, so this sum tells the ranks, in whatever order they are.
const rankSum = (ranks) => [...ranks].reduce((sum, rank) => sum + 5 ** RANKS.indexOf(rank), 0);

// A group is the hands with the same ranks, best first.
const groups = new Map();
for (const hand of OMAHA.bestFirst) {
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
  const ranks = OMAHA.ranks[handSpelled(OMAHA, state.omaha).hand];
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
  if (!combos) return `${cell}: no hand with this figure passes the filters`;
  return `${cell}: ${withError(value, error)} over ${counted(combos, "combo")}`;
}

let pointedCell = null;

function pointAt(cell) {
  pointedCell = cell;
  byId("pointed").textContent = cell
    ? cellText(cell)
    : "A cell is the average of the combos with its four ranks. Click to zoom in.";
}

const blocks = fillRankGrid(byId("blocks"), (row, column) => {
  const block = withProperties(make("button"), {
    value: row + column,
    onclick(event) {
      // A click from the keyboard has no place within the block.
      goToCell(event.detail ? cellUnder(event) : row + column + currentCell().slice(2));
      reveal("side-board", event);
    },
    onpointermove: (event) => pointAt(cellUnder(event)),
    onpointerleave: () => pointAt(null),
  });
  block.setAttribute("aria-label", `Zoom into ${row}${column}`);
  return block;
});

const zoomCells = fillRankGrid(byId("zoom"), (row, column) => withProperties(make("button"), {
  value: row + column,
  onclick(event) {
    goToCell(currentCell().slice(0, 2) + row + column);
    reveal("summary", event);
  },
}));

const showPicked = addDeck("picked", "Or pick four cards", OMAHA.holeCards, (picked, event) => {
  const [omaha] = findHands(OMAHA, picked);
  update(omaha ? { picked, omaha, ranks: "" } : { picked });
  if (omaha) reveal("summary", event);
});

for (const axes of document.querySelectorAll(".axes")) {
  const axis = (side) => make(`div.axis.${side}`, ...RANKS_DOWN.map((rank) => make("span", rank)));
  axes.prepend(make("span"), axis("top"), axis("left"));
}
byId("shape").append(...SHAPES.map((shape) => new Option(capital(words(shape)), shape)));
byId("shape").onchange = ({ target }) => update({ shape: target.value });

// Gives each group the combo-weighted average of its hands among those shown.
function averageGroups(figure, isShown) {
  const combos = OMAHA.figure("combos");
  for (const group of groups.values()) {
    const hands = group.hands.filter(isShown);
    const total = (of) => hands.reduce((sum, hand) => sum + combos[hand] * (of?.[hand] ?? 0), 0);
    group.combos = hands.reduce((sum, hand) => sum + combos[hand], 0);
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

let colouring = {};

// Selecting a hand leaves the colours as they are, so they are kept until a control changes.
function colourTesseract(figure) {
  const controls = [figure.key, state.top, state.shape].join();
  if (colouring.controls === controls) return colouring;

  const isShown = (hand) => passesFilters(hand) && !Number.isNaN(figure.values[hand]);
  averageGroups(figure, isShown);
  const hands = OMAHA.bestFirst.filter(isShown);
  const shown = [...groups.values()].filter((group) => group.combos);
  const scale = scaleOver(
    shown.map((group) => group.value),
    { outliers: 0.04, alsoPainted: hands.map((hand) => figure.values[hand]) },
  );
  for (const group of groups.values()) {
    const [red, green, blue, opacity = 255] =
      group.combos ? colourAt(scale.placeOf(group.value)) : LEFT_OUT;
    group.pixel = red | green << 8 | blue << 16 | opacity << 24;
  }
  drawTesseract();
  const combos = shown.reduce((sum, group) => sum + group.combos, 0);
  colouring = { controls, isShown, scale, hands: hands.length, combos };
  return colouring;
}

function suitingChip(name) {
  return withProperties(make("button", make("b", name), make("span")), {
    value: name,
    onclick(event) {
      update({ omaha: name, picked: "" });
      reveal("summary", event);
    },
  });
}

function showSuitings(cell, figure, { isShown, scale }, [selected, pinned]) {
  const list = byId("suitings");
  const { hands } = groupAt(cell);
  // The buttons stay while the ranks do, so that the keyboard keeps its place.
  if (list.firstChild?.value !== OMAHA.names[hands[0]]) {
    list.replaceChildren(...hands.map((hand) => suitingChip(OMAHA.names[hand])));
  }
  hands.forEach((hand, i) => {
    const chip = list.children[i];
    chip.lastChild.textContent = percent(figure.values[hand]);
    paint(chip, isShown(hand) ? scale.placeOf(figure.values[hand]) : null);
    press(chip, hand === selected.hand);
    chip.classList.toggle("pinned", hand === pinned?.hand);
    const text = withError(figure.values[hand], figure.errors?.[hand]);
    describe(chip, `${chip.value}, ${words(OMAHA.shapes[hand])}: ${text}`);
  });
  byId("suitings-title").replaceChildren(
    `${descending(cell)} by suits`, make("small", "parentheses share a suit"),
  );
}

function showOmaha(figure) {
  const { scale, hands, combos } = colourTesseract(figure);
  const filters = state.shape === "any" ? [] : [words(state.shape)];
  showLegend(OMAHA, figure, { scale, filters, hands, combos, allCombos: OMAHA.handOfCombo.length });
  pointAt(pointedCell);

  const cell = currentCell();
  const block = cell.slice(0, 2);
  for (const each of blocks) press(each, each.value === block);
  for (const each of zoomCells) {
    const { value, combos } = groupAt(block + each.value);
    each.textContent = combos ? cellDigits(value, value > 0 && value < 0.0995 ? 1 : 0) : "";
    paint(each, combos ? scale.placeOf(value) : null);
    press(each, block + each.value === cell);
    describe(each, cellText(block + each.value));
  }
  byId("zoom-title").replaceChildren(`Inside ${block}`, make("small", "the other two ranks, in %"));

  const compared = comparedHands(OMAHA);
  showSuitings(cell, figure, colouring, compared);
  showPicked();
  byId("shape").value = state.shape;
  showBreakdown(OMAHA, figure, compared);
}
