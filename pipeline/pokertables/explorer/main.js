// Draws the page from the state.

const SHOW_VIEW = { holdem: showHoldem, omaha: showOmaha, "push-fold": showPushFold };

const viewButtons =
  buttonsFor(byId("views"), Object.keys(VIEWS).filter(isBuilt), (view) => update({ view }));
for (const button of viewButtons) button.append(VIEWS[button.value]);
byId("print").onclick = () => print();
byId("notice").onclick = showNotices;
addEventListener("keydown", ({ key }) => key === "Escape" && showNotices());

function render() {
  showNotices();
  for (const button of viewButtons) press(button, button.value === state.view);
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = !part.dataset.view.split(" ").includes(state.view);
  }
  // Text from an earlier search would name a hand that is no longer shown.
  if (run?.source !== byId("find")) byId("find").value = "";
  byId("set-aside").textContent = "";
  byId("calculator").hidden = state.view !== "calculator";
  byId("tables").hidden = state.view === "calculator";
  if (state.view === "calculator") return showCalculator();

  const chart = chartOf(state.view);
  SHOW_VIEW[state.view](chart, comparedHands(chart));
  return placeTabStops();
}

function start() {
  endRun();
  shortenBestList();
  readFragment();
  render();
}

addEventListener("hashchange", start);
start();
