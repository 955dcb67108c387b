// A Hold'em chart as the text of a range.

import { RANKS_DOWN } from "./cards.js";
import { HOLDEM } from "./data.js";

// Neighbours for which `valueOf` gives the same, each run as { value, first, last }.
export function runsOf(items, valueOf) {
  const runs = [];
  for (const item of items) {
    const value = valueOf(item);
    if (runs.at(-1)?.value === value) runs.at(-1).last = item;
    else runs.push({ value, first: item, last: item });
  }
  return runs;
}

// The pairs, and then the hands of each high card: the lines along which a range's terms run.
const LINES = [
  RANKS_DOWN.map((rank) => rank + rank),
  ...["s", "o"].flatMap((suffix) =>
    RANKS_DOWN.map((high, i) => RANKS_DOWN.slice(i + 1).map((low) => high + low + suffix))),
];

export function rangeText(weights) {
  const terms = LINES.flatMap((line) => runsOf(line, (name) => weights[HOLDEM.handOfName.get(name)])
    .filter(({ value }) => value)
    .map(({ value, first, last }) => {
      const hands = first === last ? first : first === line[0] ? `${last}+` : `${first}-${last}`;
      return value < 1 ? `${hands}:${value}` : hands;
    }));
  return terms.join(",");
}
