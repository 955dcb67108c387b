// Draws the page from the state.

// A figure that the view lacks gives way to heads-up equity.
const changesFor = (view) =>
  ({ view, figure: offersFigure(view, state.figure) ? state.figure : DEFAULTS.figure });

const viewButtons = Object.entries(VIEWS).map(([view, title]) =>
  withProperties(make("button", title), { value: view, onclick: () => update(changesFor(view)) }));
byId("views").append(...viewButtons);
byId("print").onclick = () => print();

onHandTyped("find", GAMES, (game, spelling) => ({
  ...changesFor(game.name),
  [game.name]: spelling,
  ...(game === OMAHA && { picked: pickedIn(spelling) }),
}));
onHandTyped("opponent", [HOLDEM], (_, spelling) => ({ figure: figureAgainst(spelling) }));
byId("opponent").onblur = ({ target }) => (target.value = lastOpponent);

function render() {
  for (const button of viewButtons) press(button, button.value === state.view);
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = part.dataset.view !== state.view;
  }
  byId("calculator").hidden = state.view !== "calculator";
  byId("tables").hidden = state.view === "calculator";
  if (state.view === "calculator") return showCalculator();

  const [game, show] = state.view === "holdem" ? [HOLDEM, showHoldem] : [OMAHA, showOmaha];
  const figure = chosenFigure(game);
  showFigureMenu(game, figure);
  byId("top").value = state.top;
  byId("top-share").textContent = `${state.top}%`;
  show(figure);
}

function start() {
  readFragment();
  render();
}

addEventListener("hashchange", start);
start();
