// Elements, grids and the colour scale. Text is never read as markup.

const byId = (id) => document.getElementById(id);

// `spec` is a tag with classes, such as "p.note".
function make(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

const withProperties = Object.assign;

// Viridis (van der Walt and Smith, CC0), which colour-blind readers can order.
const SCALE = [
  [68, 1, 84], [71, 45, 123], [59, 82, 139], [44, 114, 142], [33, 145, 140],
  [40, 174, 128], [94, 201, 98], [173, 220, 48], [253, 231, 37],
];

// `place` is from 0 to 1.
function colourAt(place) {
  const position = place * (SCALE.length - 1);
  const step = Math.min(Math.floor(position), SCALE.length - 2);
  return SCALE[step].map((from, i) =>
    Math.round(from + (SCALE[step + 1][i] - from) * (position - step)));
}

// A null place is a cell that the filters leave out.
function paint(cell, place) {
  cell.classList.toggle("out", place === null);
  cell.style.background = place === null ? "" : `rgb(${colourAt(place)})`;
  cell.style.color = place === null ? "" : place < 0.43 ? "#fff" : "#000";
}

function describe(button, text) {
  button.title = text;
  button.setAttribute("aria-label", text);
}

function cardFace(spec, card) {
  const suit = card % 4;
  return make(`${spec}.card.suit-${SUITS[suit]}`, RANKS[card >> 2], make("span", SUIT_SIGNS[suit]));
}

// The buttons, 13 to a row, are one tab stop, and arrow keys move among them.
function fillGrid(grid, buttons) {
  grid.append(...buttons);
  const makeTabStop = (stop) => buttons.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  makeTabStop(buttons[0]);
  grid.addEventListener("focusin", (event) => makeTabStop(event.target));
  grid.addEventListener("keydown", (event) => {
    const move = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 13, ArrowUp: -13 };
    if (event.key in move && !event.altKey && !event.metaKey) {
      event.preventDefault();
      buttons[buttons.indexOf(event.target) + move[event.key]]?.focus();
    }
  });
}

// `button(rowRank, columnRank)` makes each cell. Aces come first.
function fillRankGrid(grid, button) {
  const buttons = RANKS_DOWN.flatMap((row) => RANKS_DOWN.map((column) => button(row, column)));
  fillGrid(grid, buttons);
  return buttons;
}

const press = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);

// Where the panels are stacked, the result of a choice may be off the screen. A `click` that
// came from the keyboard scrolls nothing, so that the focus stays in view.
function reveal(id, click) {
  if (click?.detail === 0) return;
  const isStacked = byId("selection").offsetLeft === byId("chart").offsetLeft;
  if (isStacked) byId(id).scrollIntoView({ block: "nearest" });
}
