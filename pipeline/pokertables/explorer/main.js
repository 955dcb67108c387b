// Draws the page from the state.

import { showCalculator } from "./calculator.js";
import { chartOf, comparedHands } from "./chart.js";
import { shortenBestList } from "./controls.js";
import { showHoldem } from "./holdem.js";
import { readFragment } from "./links.js";
import { showOmaha } from "./omaha.js";
import { showPushFold } from "./push_fold.js";
import { drawWith, endRun, isBuilt, run, showNotices, state, update, VIEWS } from "./state.js";
import { buttonsFor, byId, placeTabStops, press } from "./view.js";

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

drawWith(render);
addEventListener("hashchange", start);
start();
