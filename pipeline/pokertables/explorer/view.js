// Elements, number formats and the colour scale. Text is never read as markup.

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
const grouped = new Intl.NumberFormat("en-US").format;
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const words = (name) => name.replace("thirteen_plus", "13+").replaceAll("_", " ");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

// A chance is never rounded to nothing, or to certainty.
function percent(chance) {
  if (chance > 0 && chance < 0.00005) return "<0.01%";
  if (chance < 1 && chance >= 0.99995) return ">99.99%";
  return `${(100 * chance).toFixed(2)}%`;
}

const plusOrMinus = (error) => (error ? `±${(100 * error).toPrecision(2)}%` : "exact");

function rounded(value) {
  return value >= 1000 ? grouped(Math.round(value)) : String(Number(value.toPrecision(4)));
}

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
  return make(`${spec}.card.suit-${"cdhs"[suit]}`, RANKS[card >> 2], make("span", "♣♦♥♠"[suit]));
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

// Returns a function that shows which cards are pressed.
function fillDeck(deck, onClick) {
  const cards = [3, 2, 1, 0].flatMap((suit) => RANKS_DOWN.map((_, i) => 4 * (12 - i) + suit));
  const buttons = cards.map((card) => {
    const button = withProperties(cardFace("button", card), { onclick: () => onClick(card) });
    describe(button, CARDS[card]);
    return button;
  });
  fillGrid(deck, buttons);
  return (pressed) => buttons.forEach((button, i) => press(button, pressed.includes(cards[i])));
}

const press = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);
