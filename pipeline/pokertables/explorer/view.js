// Elements, grids and the colour scale. Text is never read as markup.

import { RANKS, RANKS_DOWN, SUIT_SIGNS, SUITS } from "./cards.js";

export const byId = (id) => document.getElementById(id);

// `spec` is a tag with classes, such as "p.note".
export function make(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export const withProperties = Object.assign;
export const breakingAtCommas = (text) =>
  text.split(/(?<=,)/).flatMap((part) => [part, make("wbr")]);

// Viridis (van der Walt and Smith, CC0), which colour-blind readers can order.
export const SCALE = [
  [68, 1, 84], [71, 45, 123], [59, 82, 139], [44, 114, 142], [33, 145, 140],
  [40, 174, 128], [94, 201, 98], [173, 220, 48], [253, 231, 37],
];

// `place` is from 0 to 1.
export function colourAt(place) {
  const position = place * (SCALE.length - 1);
  const step = Math.min(Math.floor(position), SCALE.length - 2);
  return SCALE[step].map((from, i) =>
    Math.round(from + (SCALE[step + 1][i] - from) * (position - step)));
}

// A null place is a cell that the filters leave out.
export function paint(cell, place) {
  cell.classList.toggle("out", place === null);
  cell.style.background = place === null ? "" : `rgb(${colourAt(place)})`;
  cell.style.color = place === null ? "" : place < 0.43 ? "#fff" : "#000";
}

export function describe(button, text) {
  button.title = text;
  button.setAttribute("aria-label", text);
}

export function cardFace(spec, card) {
  const suit = card % 4;
  return make(`${spec}.card.suit-${SUITS[suit]}`, RANKS[card >> 2], make("span", SUIT_SIGNS[suit]));
}

// `button(rowRank, columnRank)` makes each cell. Aces come first.
export function fillRankGrid(grid, button) {
  grid.append(...RANKS_DOWN.flatMap((row) => RANKS_DOWN.map((column) => button(row, column))));
  return [...grid.children];
}

// Gives `list` a button for each value. Those that it has stay, so the keyboard keeps its place.
export function buttonsFor(list, values, onclick) {
  while (list.children.length > values.length) list.lastChild.remove();
  while (list.children.length < values.length) list.append(make("button"));
  return values.map((value, i) =>
    withProperties(list.children[i], { value, onclick: () => onclick(value) }));
}

// `options` are [value, text].
export function showMenu(id, options, value) {
  const menu = byId(id);
  const texts = [...menu.options].map(({ value, text }) => [value, text]);
  if (`${texts}` !== `${options}`) {
    menu.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  }
  menu.value = value;
}

export const press = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);

// Fills the element `id` with a button for each [value, text]. Returns a function that presses
// those whose values are chosen.
export function addButtons(id, options, onclick) {
  const buttons = buttonsFor(byId(id), options.map(([value]) => value), onclick);
  buttons.forEach((button, i) => button.append(options[i][1]));
  return (...chosen) => buttons.forEach((button) => press(button, chosen.includes(button.value)));
}

// A group of buttons is one tab stop: where the focus is, or else its selection.
export function placeTabStops() {
  const focused = document.activeElement;
  for (const group of document.querySelectorAll("[role=group]")) {
    const stop = focused?.parentNode === group
      ? focused
      : group.querySelector("[aria-pressed=true]") ?? group.firstChild;
    for (const button of group.querySelectorAll(":scope > :not([tabindex='-1'])")) {
      button.tabIndex = -1;
    }
    if (stop) stop.tabIndex = 0;
  }
}

addEventListener("focusin", placeTabStops);
addEventListener("keydown", (event) => {
  const group = event.target.closest("[role=group]");
  if (!group || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
  const isVertical = ["ArrowUp", "ArrowDown"].includes(event.key);
  const line = [...group.children]
    .filter((button) => !isVertical || button.offsetLeft === event.target.offsetLeft);
  const move = ["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1;
  event.preventDefault();
  line[line.indexOf(event.target) + move]?.focus();
});

// The note `id` says what the pointer or the keyboard is on, in any of the grids. `textOf` gets
// the button, and any pointer event. Returns a function that brings the note up to date.
export function addReadout(id, grids, textOf = (button) => button.title) {
  const idle = byId(id).textContent;
  let pointed;
  const show = () => (byId(id).textContent = pointed?.() ?? idle);
  function pointAt(button, event) {
    pointed = button && (() => textOf(button, event));
    show();
  }
  for (const grid of grids.map(byId)) {
    grid.onpointermove = (event) => pointAt(event.target.closest("button"), event);
    grid.onpointerleave = () => pointAt(null);
    grid.addEventListener("focusin", ({ target }) => pointAt(target));
    grid.addEventListener("focusout", () => pointAt(null));
  }
  return show;
}

// A click may change the height of what is above its button, which must stay under the finger.
let clicked;
addEventListener("click", ({ target }) => {
  const button = target.closest("main button");
  clicked = button && { button, top: button.getBoundingClientRect().top };
}, { capture: true });
addEventListener("click", () => {
  const now = clicked?.button.getBoundingClientRect();
  if (now?.height) scrollBy(0, now.top - clicked.top);
});
