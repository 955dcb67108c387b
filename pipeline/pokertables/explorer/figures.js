// The figures that can colour a chart.

import { cardsText, overlap } from "./cards.js";
import { DATA, HALF_POTS_ON_FLOP, halfPotsOn, HOLDEM, RANGES } from "./data.js";
import { capital, counted, sum, words } from "./numbers.js";
import { onceEach } from "./remembering.js";
import { FLOP_CARDS } from "./state.js";

// These two options need a further choice: a hand, or three cards.
export const AGAINST = "against:";
export const FLOP = "board:";
const HI_LO_TITLES = {
  "hilo:equity": "Hi-lo equity, heads-up",
  "hilo:scoop": "Hi-lo scoops, heads-up",
};
const HI_LO_RULE = "Eight or better, against 1 random hand. A scoop wins the whole pot.";

export const isHiLo = (figure) => figure.key in HI_LO_TITLES;
export const opponentCounts = (game) => Array.from({ length: game.maxOpponents }, (_, i) => i + 1);
export const rangeTitle = (range) => (range.endsWith("%") ? `the top ${range}` : range);

// Headings, each with its options as [key, title]. It leaves out what is not built, and what no
// hand of the game can do.
export const menuOf = onceEach((game) => {
  const byCategory = (prefix, title) =>
    DATA.categories.map((name) => [`${prefix}:${name}`, title(words(name))]);
  const equities = opponentCounts(game).map((count) =>
    [`equity:${count}`, `Equity against ${counted(count, "random hand")}`]);
  const chosen = [[AGAINST, "Equity against a chosen hand"], [FLOP, "Equity on a flop"]];
  const ranges = RANGES.map((name) => [`range:${name}`, `Equity against ${rangeTitle(name)}`]);
  const hits = Object.keys(DATA.features).map((name) => [`hit:${name}`, `Flops: ${words(name)}`]);
  const canChoose = { [AGAINST]: game === HOLDEM, [FLOP]: game.flops.size > 0 };
  const isOffered = ([key]) => canChoose[key] ?? game.figure(key)?.some(Boolean);
  return [
    ["Equity", [...equities, ...chosen]],
    ["Against a range", ranges],
    ["Hi-lo", Object.entries(HI_LO_TITLES)],
    ["Flop hits", hits],
    ...DATA.streets.map((street) => [
      `Category on the ${street}`,
      byCategory(street, (name) => `${capital(name)} on the ${street}`),
    ]),
    ["What beats it", byCategory("beaten", (name) => `Beaten by ${name}`)],
  ].map(([label, all]) => [label, all.filter(isOffered)]).filter(([, options]) => options.length);
});

const titleOf = (game, option) =>
  menuOf(game).flatMap(([, options]) => options).find(([key]) => key === option)?.[1];

export const offersFigure = (game, key) =>
  Boolean(game.figure(key) && (key.startsWith(AGAINST) || titleOf(game, key)));

export function tableFigure(game, key) {
  const [kind, name] = key.split(":");
  return {
    key,
    option: kind === "against" ? AGAINST : key,
    opponent: kind === "against" ? name : null,
    title: titleOf(game, key) ?? `Equity against ${name}`,
    definition: { hit: DATA.features[name], hilo: HI_LO_RULE }[kind] ?? "",
    values: game.figure(key),
    errors: kind === "equity" ? game.figure(`error:${name}`) : null,
    lowestFirst: kind === "beaten",
  };
}

// `live` has each hand's combos that can be dealt. Whole numbers are summed, so equals stay equal.
function flopFigure(flop, live) {
  const halfPots = halfPotsOn(flop);
  const average = (combos) => sum(combos.map(halfPots)) / (combos.length * HALF_POTS_ON_FLOP);
  return {
    key: FLOP,
    option: FLOP,
    title: `Equity on ${cardsText(flop)} against 1 random hand`,
    definition: "A cell is the average of its live combos.",
    values: live.map(average),
    ofCombo: (combo) => average([combo]),
  };
}

// A whole flop takes the place of the chosen figure. No table knows of dead cards, but a hand
// that they rule out, or whose opponent they do, has no figure.
export function holdemFigure(key, flop, dead, live) {
  const isOnFlop = flop.length === FLOP_CARDS;
  const figure = isOnFlop ? flopFigure(flop, live) : tableFigure(HOLDEM, key);
  const theirs = live[HOLDEM.handOfName.get(figure.opponent)] ?? [[]];
  const canMeet = (combo) => theirs.some((other) => !overlap(combo, other));
  const ignored = [
    dead.length && `dead ${cardsText(dead)}`,
    flop.length && !isOnFlop && `${cardsText(flop)} of an unfinished flop`,
  ].filter(Boolean);
  return {
    ...figure,
    canMeet,
    values: figure.values.map((value, hand) => (live[hand].some(canMeet) ? value : NaN)),
    caveat: ignored.length ? `ignores ${ignored.join(" and ")}` : "",
  };
}
