// The main facts of the selected hand, and of a pinned one beside it.

// The selected hand, and then the pinned one if that is another hand of this game.
function comparedHands(game) {
  const [selected, pinned] = [state[game.name], state.pinned].map((s) => handSpelled(game, s));
  return pinned && pinned.hand !== selected.hand ? [selected, pinned] : [selected];
}

const fact = (kind, name, value, note = "") =>
  make(`div.${kind}`, make("dt", name), make("dd", value, make("small", note)));

// The figure that colours the chart comes first.
function leadFact(game, figure, hand) {
  const [value, error] = [figure.values[hand], figure.errors?.[hand]];
  const method = figure.option === FLOP
    ? `exact, over all ${game.names[hand]}: these suits alone may differ`
    : plusOrMinus(error);
  const note = Number.isNaN(value) ? "cannot be dealt" : method;
  return fact("lead", figure.title, percent(value), note);
}

// `live` is the number of combos that dead cards and the flop leave, if there are any such cards.
function summaryOf(game, figure, { hand, cards, live }) {
  const of = (key) => game.figure(key)[hand];
  const [combos, all] = [of("combos"), game.handOfCombo.length];
  const isPair = game === HOLDEM && game.ranks[hand][0] === game.ranks[hand][1];
  const shape = isPair ? "pocket pair" : words(game.shapes[hand]);
  const headsUp = isHiLo(figure) ? "High-only" : "Heads-up";
  return [
    make(
      "div.hand",
      make("div", ...cards.map((card) => cardFace("span", card))),
      make("h2", make("span.name", game.names[hand]), make("small", shape)),
    ),
    make(
      "dl.facts",
      leadFact(game, figure, hand),
      figure.key === DEFAULTS.figure
        ? fact("wins", "Wins", percent(of("win")), `and ties ${percent(of("tie"))}`)
        : fact("equity", `${headsUp} equity`, percent(of("equity:1")), "before the flop"),
      fact("rank", `${headsUp} rank`, grouped(of("rank:1")),
        `of ${grouped(game.names.length)}, top ${percent(of("top_share"))}`),
      live === undefined
        ? fact("combos", "Combos", combos, `of ${grouped(all)}`)
        : fact("combos", "Live combos", live, `of ${combos}`),
      fact("odds", "Dealt", `1 in ${rounded(all / combos)}`,
        `${(100 * combos / all).toPrecision(2)}% of deals`),
    ),
  ];
}

function showSummary(game, figure, compared) {
  byId("summary").classList.toggle("compared", compared.length > 1);
  byId("summary").replaceChildren(...compared.map((each, i) =>
    make(i ? "section.pinned" : "section.selected", ...summaryOf(game, figure, each))));

  const pinned = handSpelled(game, state.pinned);
  const name = game.names[(pinned ?? compared[0]).hand];
  byId("pin").textContent = `${pinned ? "Unpin" : "Pin"} ${name}`;
  byId("pin").onclick = () => update({ pinned: pinned ? "" : state[game.name] });
  byId("pin-hint").textContent =
    !pinned ? "to compare it with another" : compared.length > 1 ? "" : "Now select another hand";
}
