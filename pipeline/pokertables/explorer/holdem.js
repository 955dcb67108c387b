// The 13 x 13 Hold'em chart, and its dead cards.

const holdemCells = fillRankGrid(byId("holdem-grid"), (row, column) => {
  const isSuited = RANKS.indexOf(row) > RANKS.indexOf(column);
  const name = row === column ? row + row : isSuited ? `${row}${column}s` : `${column}${row}o`;
  const cell = make("button", make("b", name), make("span.figure"), make("span.live"));
  return withProperties(cell, { value: name, onclick: () => update({ holdem: name }) });
});

const showDeadCards = fillDeck(byId("dead-cards"), (card) => {
  const dead = cardsIn(state.dead);
  update({ dead: spell(dead.includes(card) ? dead.filter((c) => c !== card) : [...dead, card]) });
});
byId("revive").onclick = () => update({ dead: "" });

// For each hand, the combos that hold no dead card.
function liveCombos(dead) {
  const live = HOLDEM.names.map(() => 0);
  for (let high = 1, combo = 0; high < CARDS.length; high++) {
    for (let low = 0; low < high; low++, combo++) {
      if (!dead.includes(high) && !dead.includes(low)) live[HOLDEM.handOfCombo[combo]]++;
    }
  }
  return live;
}

function showHoldem(figure) {
  const dead = cardsIn(state.dead);
  const live = liveCombos(dead);
  const combos = HOLDEM.figure("combos");
  const selected = findHand(HOLDEM, state.holdem);
  const shown = [...live.keys()].filter((hand) => live[hand] && isInTop(HOLDEM, hand));
  const placeOf = showLegend(figure, {
    values: shown.map((hand) => figure.values[hand]),
    hands: shown.length,
    combos: shown.reduce((sum, hand) => sum + live[hand], 0),
    allCombos: live.reduce((a, b) => a + b),
  });

  for (const cell of holdemCells) {
    const hand = HOLDEM.handOfName.get(cell.value);
    const value = figure.values[hand];
    const isBlocked = live[hand] < combos[hand];
    cell.children[1].textContent = (100 * value).toFixed(value > 0 && value < 0.01 ? 2 : 1);
    cell.children[2].textContent = isBlocked ? `${live[hand]}/${combos[hand]}` : combos[hand];
    cell.classList.toggle("blocked", isBlocked);
    paint(cell, shown.includes(hand) ? placeOf(value) : null);
    press(cell, hand === selected.hand);
    const text = withError(value, figure.errors?.[hand]);
    describe(cell, `${cell.value}: ${text}, ${counted(live[hand], "combo")}`);
  }
  showDeadCards(dead);
  byId("revive").disabled = !dead.length;
  showBreakdown(HOLDEM, selected, dead.length ? live[selected.hand] : null);
}
