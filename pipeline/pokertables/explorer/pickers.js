// Choosing cards from a deck, and hands by a click or by typing.

import { CARDS, cardsIn, RANKS_DOWN, spell } from "./cards.js";
import { GAMES, OMAHA } from "./data.js";
import { findHands, readHand, readOpponent, refuseHand } from "./finding.js";
import { endRun, undoRunFrom, update } from "./history.js";
import { notify, quoted } from "./notices.js";
import { GAME_OF_VIEW, pickedIn, state, VIEWS } from "./state.js";
import { byId, cardFace, describe, make, press, withProperties } from "./view.js";

export const selecting = (game, spelling) =>
  ({ [game.name]: spelling, ...(game === OMAHA && { picked: pickedIn(spelling) }) });

export const select = (spelling) => update(selecting(GAME_OF_VIEW[state.view], spelling));

// Fills the element `key` with a deck that picks the cards in `state[key]`. With `most` picked,
// the next card starts afresh, so a row above the deck puts single cards back. Returns a function
// that shows them.
export function addDeck(key, { title, most }, onPick) {
  const cards = [3, 2, 1, 0].flatMap((suit) => RANKS_DOWN.map((_, i) => 4 * (12 - i) + suit));
  const without = (card) => spell(cardsIn(state[key]).filter((each) => each !== card));
  const buttons = cards.map((card) => {
    const button = cardFace("button", card);
    describe(button, CARDS[card]);
    button.onclick = () => {
      const before = cardsIn(state[key]);
      if (before.length === most) onPick(CARDS[card]);
      else onPick(before.includes(card) ? without(card) : spell([...before, card]));
    };
    return button;
  });
  // These buttons go when they are used, and the keyboard must not lose its place.
  function leaving(text) {
    onPick(text);
    buttons[0].focus({ preventScroll: true });
  }
  const clear = withProperties(make("button.link", "Clear"), { onclick: () => leaving("") });
  const held = make("p.held");
  const deck = withProperties(make("div.deck", ...buttons), { role: "group", ariaLabel: title });
  const wanted = withProperties(make("small"), { ariaLive: "polite" });
  byId(key).append(make("h2", title, wanted, clear), most ? held : "", deck);

  function putBack(card) {
    const button = cardFace("button", card);
    describe(button, `Put back ${CARDS[card]}`);
    return withProperties(button, { onclick: () => leaving(without(card)) });
  }
  return () => {
    const picked = cardsIn(state[key]);
    const more = most - picked.length;
    const hint = picked.length ? "Choose one to put it back" : "No card is picked";
    buttons.forEach((button, i) => press(button, picked.includes(cards[i])));
    held.replaceChildren(...picked.map(putBack), make("small", hint));
    wanted.textContent = picked.length && more > 0 ? `${more} more` : "";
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
    undoRunFrom(field);
    update((text && read(text, isFinished)) || {}, field);
  }
  field.oninput = () => apply(false);
  field.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    apply(true);
    endRun();
    field.select();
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
