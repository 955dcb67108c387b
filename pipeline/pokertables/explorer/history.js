// The address holds what is on the screen, and each choice is one step for the Back button.

import { change, fragment, state } from "./state.js";
import { byId } from "./view.js";

// Browsers limit how often the address may change, so within a run it waits for a pause.
const PAUSE_MS = 150;
// A run may end where it began. Its step is then spare: the next choice takes it over, and Back
// passes through it.
const SPARE = "spare";

// A run of changes from one control, such as typing or a drag, is one choice.
let run = null;
let spareAddress = null;
let redraw;

const noteSpare = () => (spareAddress = history.state === SPARE ? location.href : null);

function writeAddress() {
  clearTimeout(run.timer);
  run.timer = null;
  const isAsBefore = fragment() === run.fragment;
  if (isAsBefore && !run.hasStep) return;
  const method = run.hasStep || spareAddress ? "replaceState" : "pushState";
  history[method](isAsBefore ? SPARE : null, "", isAsBefore ? run.address : fragment());
  run.hasStep = true;
  noteSpare();
}

export function endRun() {
  if (run?.timer) writeAddress();
  run = null;
}

// The reader has gone to another address, which the run must not write over.
function dropRun() {
  clearTimeout(run?.timer);
  run = null;
  noteSpare();
}

export const isRunFrom = (source) => run?.source === source;
export const undoRunFrom = (source) => isRunFrom(source) && Object.assign(state, run.before);

// `source` is a control whose changes form runs.
export function update(changes, source = null) {
  if (!source || !isRunFrom(source)) {
    endRun();
    run = { source, before: { ...state }, fragment: fragment(), address: location.href };
  }
  change(changes);
  clearTimeout(run.timer);
  if (run.hasStep && fragment() !== run.fragment) run.timer = setTimeout(writeAddress, PAUSE_MS);
  else writeAddress();
  redraw();
}

// A drag is one choice, and so is a key, however long it is held. Firefox does not always send
// `change`, so only `input` changes the state. `textAt` turns a position into the choice.
export function addSlider(key, textAt) {
  let isKeyDown = false;
  const slider = byId(key);
  slider.oninput = () => update({ [key]: textAt(slider.value) }, slider);
  slider.onkeydown = () => (isKeyDown = true);
  slider.onchange = () => isKeyDown || endRun();
  slider.onpointerdown = slider.onkeyup = slider.onblur = () => {
    isKeyDown = false;
    endRun();
  };
}

// `read` sets the state from the address, and `draw` shows it.
export function followAddress(read, draw) {
  redraw = draw;
  function open() {
    dropRun();
    read();
    draw();
  }
  addEventListener("focusout", endRun);
  addEventListener("hashchange", open);
  addEventListener("popstate", () => {
    if (location.href === spareAddress) history.back();
    dropRun();
  });
  open();
}
