// Choosing cards from a deck, and hands by a click or by typing.

import { CARDS, cardsIn, RANKS_DOWN, spell } from "./cards.js";
import { GAMES, OMAHA } from "./data.js";
import { findHands, readHand, readOpponent, refuseHand } from "./finding.js";
import {
  endRun, GAME_OF_VIEW, notify, pickedIn, quoted, run, state, update, VIEWS,
} from "./state.js";
import { byId, cardFace, describe, make, press, reveal, withProperties } from "./view.js";

export const selecting = (game, spelling) =>
  ({ [game.name]: spelling, ...(game === OMAHA && { picked: pickedIn(spelling) }) });

export function select(spelling, click) {
  update(selecting(GAME_OF_VIEW[state.view], spelling));
  reveal("summary", click);
}

// Fills the element `key` with a deck that picks the cards in `state[key]`. With `most` picked,
// the element `result` is revealed, and the earliest card makes way for the next. Returns a
// function that shows them.
export function addDeck(key, { title, most = Infinity, result }, onPick) {
  const cards = [3, 2, 1, 0].flatMap((suit) => RANKS_DOWN.map((_, i) => 4 * (12 - i) + suit));
  const buttons = cards.map((card) => {
    const button = cardFace("button", card);
    describe(button, CARDS[card]);
    button.onclick = (event) => {
      const before = cardsIn(state[key]);
      const others = before.filter((each) => each !== card);
      const after = before.includes(card) ? others : [...before, card].slice(-most);
      const { top } = button.getBoundingClientRect();
      onPick(spell(after));
      // What is above the deck may change its height, and the deck must stay under the pointer.
      scrollBy(0, button.getBoundingClientRect().top - top);
      if (after.length === most) reveal(result, event);
    };
    return button;
  });
  const deck = withProperties(make("div.deck"), { role: "group", ariaLabel: title });
  const wanted = withProperties(make("small"), { ariaLive: "polite" });
  const clear = make("button.link", "Clear");
  clear.onclick = () => {
    update({ [key]: "" });
    // The button goes, and the keyboard must not lose its place.
    buttons[0].focus({ preventScroll: true });
  };
  deck.append(...buttons);
  byId(key).append(make("h2", title, wanted, clear), deck);

  return () => {
    const picked = cardsIn(state[key]);
    const more = most - picked.length;
    buttons.forEach((button, i) => press(button, picked.includes(cards[i])));
    wanted.textContent = picked.length && more && most < Infinity ? `${more} more` : "";
    clear.disabled = !picked.length;
  };
}

// What is typed applies at once, and a run of typing is one step for the Back button. Each key
// starts from the state before the run, so a hand that the text only passed through is not kept.
// `read(text, isFinished)` gives the changes to the state, and any notices.
function onTyped(id, read) {
  const field = withProperties(byId(id), { spellcheck: false, enterKeyHint: "go" });
  field.autocomplete = "off";
  field.onfocus = () => field.select();
  function apply(isFinished) {
    const text = field.value.trim();
    if (run?.source === field) Object.assign(state, run.before);
    update((text && read(text, isFinished)) || {}, field);
  }
  field.oninput = () => apply(false);
  field.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    apply(true);
    endRun();
    field.select();
    if (!byId("notice").hasChildNodes()) reveal("summary");
  };
}

// AsKs may be on the way to AsKsQhJh, so only Enter leaves the view.
onTyped("find", (text, isFinished) => {
  const views = [state.view, "holdem", "omaha"].filter((view) => view in GAME_OF_VIEW);
  const view = views.find((each) => findHands(GAME_OF_VIEW[each], text).length);
  if (!view) return refuseHand(GAMES, text, isFinished);
  if (view !== state.view && !isFinished) {
    return notify(`Enter opens ${quoted(text)} in ${VIEWS[view]}.`);
  }
  return { view, ...selecting(GAME_OF_VIEW[view], readHand(view, text)) };
});
onTyped("opponent", (text) => {
  const figure = readOpponent(text);
  return figure && { figure };
});
