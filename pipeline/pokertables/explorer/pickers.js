// Choosing cards from a deck, and hands by typing.

// Fills the element `key` with a deck that picks the cards in `state[key]`. With `most` picked,
// the earliest makes way for the next. Returns a function that shows them.
function addDeck(key, title, most, onPick) {
  const cards = [3, 2, 1, 0].flatMap((suit) => RANKS_DOWN.map((_, i) => 4 * (12 - i) + suit));
  const buttons = cards.map((card) => {
    const button = cardFace("button", card);
    describe(button, CARDS[card]);
    button.onclick = (event) => {
      const before = cardsIn(state[key]);
      const others = before.filter((each) => each !== card);
      onPick(spell(before.includes(card) ? others : [...before, card].slice(-most)), event);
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
  fillGrid(deck, buttons);
  byId(key).append(make("h2", title, wanted, clear), deck);

  return () => {
    const picked = cardsIn(state[key]);
    const more = most - picked.length;
    buttons.forEach((button, i) => press(button, picked.includes(cards[i])));
    wanted.textContent = picked.length && more && most < Infinity ? `${more} more` : "";
    clear.disabled = !picked.length;
  };
}

// Text that is one hand of the game in view applies as it is typed. Enter takes any of `games`,
// or says what is wrong. `changesFor(game, spelling)` gives the changes to the state.
function onHandTyped(id, games, changesFor) {
  const field = withProperties(byId(id), { spellcheck: false, enterKeyHint: "go" });
  field.autocomplete = "off";
  field.onfocus = () => field.select();
  // AA, on the way to AATTds, is shown but is no step for the Back button.
  let undo = {};
  field.oninput = () => {
    const game = gameOfView(state.view);
    const found = game && findHands(game, field.value);
    if (found?.length !== 1) return;
    const changes = changesFor(game, found[0]);
    undo = { ...Object.fromEntries(Object.keys(changes).map((key) => [key, state[key]])), ...undo };
    Object.assign(state, changes);
    render();
  };
  field.addEventListener("blur", () => {
    undo = {};
    writeFragment();
  });
  field.onkeydown = ({ key }) => {
    const text = field.value.trim();
    if (key !== "Enter" || !text) return;
    const game = games.find((each) => findHands(each, text).length);
    update({ ...undo, ...(game && changesFor(game, findHands(game, text)[0])) });
    undo = {};
    // The update clears the notice, so any new one is given after it.
    readHand(games, text);
    reveal(byId("notice").hasChildNodes() ? "notice" : "summary");
  };
}
