// Draws the page from the state.

import { showBreakdown } from "./breakdown.js";
import { revealLinkedWorking, showCalculator } from "./calculator.js";
import { chartOf, comparedHands } from "./chart.js";
import { showControls } from "./controls.js";
import { shortenList, showList } from "./hand_buttons.js";
import { followAddress, isRunFrom, update } from "./history.js";
import { showHoldem } from "./holdem.js";
import { showLegend } from "./legend.js";
import { readFragment } from "./links.js";
import { showNotices } from "./notices.js";
import { showOmaha } from "./omaha.js";
import { pushFoldFacts, showPushFold } from "./push_fold.js";
import { isBuilt, state, VIEWS } from "./state.js";
import { factsOf, showSummary } from "./summary.js";
import { addButtons, byId, placeTabStops } from "./view.js";

// Each returns the scale of its colours.
const SHOW_GRID = { holdem: showHoldem, omaha: showOmaha };

const views = Object.entries(VIEWS).filter(([view]) => isBuilt(view));
const pressView = addButtons("views", views, (view) => update({ view }));
byId("print").onclick = () => print();

function showTables(chart) {
  const compared = comparedHands(chart);
  byId("tables").className = state.view;
  if (state.view === "push-fold") {
    showPushFold();
    showSummary(chart, compared, pushFoldFacts);
    return;
  }
  const scale = SHOW_GRID[state.view](chart, compared[0]);
  showControls(chart);
  showLegend(chart, scale);
  showList(chart, scale);
  showSummary(chart, compared, factsOf);
  showBreakdown(chart, compared);
}

function render() {
  showNotices();
  pressView(state.view);
  for (const part of document.querySelectorAll("[data-view]")) {
    part.hidden = !part.dataset.view.split(" ").includes(state.view);
  }
  // Text from an earlier search would name a hand that is no longer shown.
  if (!isRunFrom(byId("find"))) byId("find").value = "";
  if (state.view === "calculator") showCalculator();
  else showTables(chartOf(state.view));
  placeTabStops();
}

addEventListener("hashchange", shortenList);
followAddress(readFragment, render);
if (state.view === "calculator") revealLinkedWorking();
