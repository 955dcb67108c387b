// What the page tells the reader about a choice.

import { byId, make } from "./view.js";

// The next drawing of the page shows these, and the one after it takes them away.
const notices = [];
export const notify = (text) => void notices.push(text);
export const showNotices = () =>
  byId("notice").replaceChildren(...notices.splice(0).map((text) => make("p", text)));
export const quoted = (text) => `“${text.slice(0, 60)}”`;
export const refuse = (text, wanted) => notify(`${quoted(text)} is not ${wanted}.`);

byId("notice").onclick = showNotices;
addEventListener("keydown", ({ key }) => key === "Escape" && showNotices());
