// The 13 x 13 Hold'em chart, and its dead cards.

const holdemCells = fillRankGrid(byId("holdem-grid"), (row, column) => {
  const isSuited = RANKS.indexOf(row) > RANKS.indexOf(column);
  const name = row === column ? row + row : isSuited ? `${row}${column}s` : `${column}${row}o`;
  const cell = make("button", make("b", name), make("span.figure"), make("span.live"));
  return withProperties(cell, {
    value: name,
    onclick(event) {
      update({ holdem: name });
      reveal("summary", event);
    },
  });
});

// A card is dead or on the flop, never both.
const without = (text, taken) => spell(cardsIn(text).filter((c) => !cardsIn(taken).includes(c)));

const showFlop = addDeck("flop", "Pick a flop", FLOP_CARDS, (flop, event) => {
  update({ flop, dead: without(state.dead, flop) });
  if (cardsIn(flop).length === FLOP_CARDS) reveal("holdem-grid", event);
});
const showDeadCards = addDeck("dead", "Dead cards", Infinity, (dead) =>
  update({ dead, flop: without(state.flop, dead) }));
byId("flop").hidden = !HOLDEM.flops.size;

// For each hand, its combos that hold none of the cards.
function liveCombos(gone) {
  const live = HOLDEM.names.map(() => []);
  for (let high = 1, combo = 0; high < CARDS.length; high++) {
    for (let low = 0; low < high; low++, combo++) {
      if (gone.includes(high) || gone.includes(low)) continue;
      live[HOLDEM.handOfCombo[combo]].push([high, low]);
    }
  }
  return live;
}

function showHoldem(figure) {
  const [dead, flop] = [cardsIn(state.dead), cardsIn(state.flop)];
  const gone = [...dead, ...flop];
  const live = liveCombos(gone);
  const combosOf = (hands) => hands.reduce((sum, hand) => sum + live[hand].length, 0);
  const shown = HOLDEM.bestFirst.filter((hand) => live[hand].length && isInTop(HOLDEM, hand));
  const scale = scaleOver(shown.map((hand) => figure.values[hand]));
  showLegend(HOLDEM, figure, {
    scale,
    filters: dead.length ? [`combos without ${highestFirst(dead).map(cardText).join(" ")}`] : [],
    hands: shown.length,
    combos: combosOf(shown),
    allCombos: combosOf(HOLDEM.bestFirst),
  });

  const compared = comparedHands(HOLDEM).map(({ hand, cards }) => ({
    hand,
    cards: cards.some((card) => gone.includes(card)) ? live[hand].at(-1) ?? [] : cards,
    live: gone.length ? live[hand].length : undefined,
  }));
  for (const cell of holdemCells) {
    const hand = HOLDEM.handOfName.get(cell.value);
    const value = figure.values[hand];
    const [left, all] = [live[hand].length, HOLDEM.figure("combos")[hand]];
    cell.children[1].textContent = cellDigits(value, value > 0 && value < 0.01 ? 2 : 1);
    cell.children[2].replaceChildren(left, left < all ? make("span", `/${all}`) : "");
    cell.classList.toggle("blocked", left < all);
    cell.classList.toggle("pinned", hand === compared[1]?.hand);
    paint(cell, shown.includes(hand) ? scale.placeOf(value) : null);
    press(cell, hand === compared[0].hand);
    const text = withError(value, figure.errors?.[hand]);
    describe(cell, `${cell.value}: ${text}, ${counted(left, "combo")}`);
  }
  showFlop();
  showDeadCards();
  showBreakdown(HOLDEM, figure, compared);
}
