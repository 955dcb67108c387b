// Counts, draw probabilities, odds and expected value, in exact integers.

import { choose } from "./cards.js";
import { chanceIn, decimalIn, ODDS, ONE, ratioOf, refuseField, wholeNumber } from "./fields.js";
import { update } from "./history.js";
import { capital, counted, grouped, percent, rounded, words } from "./numbers.js";
import { DEFAULTS, state } from "./state.js";
import { addButtons, breakingAtCommas, byId, make, withProperties } from "./view.js";

const FIELDS = [...document.querySelectorAll("#calculator input")].map((input) => input.id);
const EXAMPLES = {
  "count-examples": {
    "Hold'em combos": { n: "52", r: "2" },
    "Omaha combos": { n: "52", r: "4" },
    "Five-card hands": { n: "52", r: "5" },
    "Turn and river": { n: "47", r: "2" },
  },
  "draw-examples": {
    "Flush draw": { deck: "47", outs: "9", draws: "2", hits: "1" },
    "Open-ended draw": { deck: "47", outs: "8", draws: "2", hits: "1" },
    "Flop a set": { deck: "50", outs: "2", draws: "3", hits: "1" },
    "13-out wrap": { deck: "45", outs: "13", draws: "2", hits: "1" },
  },
};

const fraction = (top, bottom) => make("span.fraction", make("span", top), make("span", bottom));

const commonFactor = (a, b) => (b ? commonFactor(b, a % b) : a);
const exactly = (top, bottom) =>
  fraction(...[top, bottom].map((part) => grouped(part / commonFactor(top, bottom))));

function worked(id, title, result, ...steps) {
  const formula = steps.flatMap((step) => [" = ", step]).slice(1);
  const parts = [make("h3", title), make("p.result", ...result), make("p.formula", ...formula)];
  return withProperties(make("div.worked", ...parts), { id });
}

const inFull = (count) => breakingAtCommas(grouped(count));
const factorial = (n) => (n ? BigInt(n) * factorial(n - 1) : 1n);

function countsWorked() {
  const [n, r] = [wholeNumber("n"), wholeNumber("r")];
  const combinations = choose(n, r);
  const formula = (bottom) => (r > n ? `0, as ${r} is more than ${n}` : fraction(`${n}!`, bottom));
  return [
    worked("combinations", "Combinations, in any order", inFull(combinations),
      `C(${n}, ${r})`, formula(`${r}! × (${n} − ${r})!`)),
    worked("permutations", "Permutations, in order", inFull(combinations * factorial(r)),
      `P(${n}, ${r})`, formula(`(${n} − ${r})!`)),
    worked("factorial", "Factorial: orders of all the cards", inFull(factorial(n)),
      `${n}!`, `P(${n}, ${n})`),
  ];
}

// The ways can be too many for a float, so they are divided as integers.
const quotient = (top, bottom) => Number(`${top * 10n ** 330n / bottom}e-330`);

function chanceInWords(ways, all) {
  if (!ways || ways === all) return [ways ? "100%" : "0%"];
  const odds = 2n * ways > all
    ? `${rounded(quotient(ways, all - ways))} to 1 in favour`
    : `${rounded(quotient(all - ways, ways))} to 1 against`;
  // A float cannot hold the gap between certainty and a chance that is very near it.
  const chance = Math.min(quotient(ways, all), 1 - Number.EPSILON);
  const oneIn = rounded(quotient(all, ways));
  return [
    chance < 0.001 ? `${rounded(100 * chance)}%` : percent(chance),
    make("small", oneIn === "1" ? odds : `1 in ${oneIn}, ${odds}`),
  ];
}

function chancesWorked() {
  const deck = wholeNumber("deck");
  const [outs, draws] = [wholeNumber("outs", deck), wholeNumber("draws", deck)];
  const hits = wholeNumber("hits");
  const all = choose(deck, draws);
  const ways = Array.from({ length: Math.min(outs, draws) + 1 }, (_, k) =>
    choose(outs, k) * choose(deck - outs, draws - k));
  const term = (k, rest) => `C(${outs}, ${k}) × C(${deck - outs}, ${rest})`;

  function between(id, low, high) {
    const total = ways.slice(low, high + 1).reduce((a, b) => a + b, 0n);
    const top = low === high
      ? term(low, draws - low)
      : make("span", "Σ", make("sub", `k=${low}…${high}`), ` ${term("k", `${draws} − k`)}`);
    const steps = low > draws
      ? ["P", `0, as only ${counted(draws, "card")} will come`]
      : [fraction(top, `C(${deck}, ${draws})`), fraction(grouped(total), grouped(all))];
    return worked(id, `${capital(words(id))} ${hits}`, chanceInWords(total, all), ...steps);
  }
  return [
    between("at_least", hits, draws),
    between("exactly", hits, hits),
    between("at_most", 0, Math.min(hits, draws)),
  ];
}

function conversionsWorked() {
  const text = state.odds.trim();
  const [, left, right, side] = text.match(ODDS) ?? [];
  const sides = left && ratioOf(left, right);
  if (!sides) {
    const [ways, all] = chanceIn("odds", "odds, such as 3:1, or a chance, such as 25%");
    return [worked("converted", text, chanceInWords(ways, all), "Chance", exactly(ways, all))];
  }
  const all = sides[0] + sides[1];
  // Odds that do not say which way they run are read both ways.
  return [["against", sides[1]], ["in_favour", sides[0]]]
    .filter(([id]) => !side || (id === "against") === /against/i.test(side))
    .map(([id, ways]) => worked(id, `${left} to ${right} ${words(id)}`, chanceInWords(ways, all),
      "Chance", exactly(ways, all)));
}

function betWorked() {
  const [ways, all] = chanceIn("chance", "a chance, such as 25%, 0.25, 1/4 or 1 in 4");
  const [win, loss] = ["win", "loss"].map((field) =>
    decimalIn(state[field]) ?? refuseField(field, "an amount of 0 or more, such as 12.50"));
  const value = quotient(ways * win - (all - ways) * loss, all * ONE);
  const [p, gain, cost] = [exactly(ways, all), state.win.trim(), state.loss.trim()];
  return [
    worked("expected_value", "Expected value", [(value > 0 ? "+" : "") + rounded(value, 2)],
      "EV", make("span", p, ` × ${gain} − `, exactly(all - ways, all), ` × ${cost}`)),
    ...(win + loss ? [worked("break_even", "Breaks even at", chanceInWords(loss, win + loss),
      "Chance", fraction(cost, `${gain} + ${cost}`))] : []),
  ];
}

const WORKINGS = {
  counts: countsWorked, chances: chancesWorked, conversions: conversionsWorked, bet: betWorked,
};

export function showCalculator() {
  for (const field of FIELDS) byId(field).value = state[field];
  for (const [id, work] of Object.entries(WORKINGS)) {
    try {
      byId(id).replaceChildren(...work());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      byId(id).replaceChildren(make("p.problem", error.message));
    }
  }
}

// On a phone, the working that a link is about may be far down the page.
export function revealLinkedWorking() {
  const linked = FIELDS.find((field) => state[field] !== DEFAULTS[field]);
  byId(linked)?.closest(".panel").scrollIntoView({ block: "nearest" });
}

for (const field of FIELDS) {
  byId(field).oninput = ({ target }) => update({ [field]: target.value }, target);
}
for (const [id, examples] of Object.entries(EXAMPLES)) {
  const names = Object.keys(examples).map((name) => [name, name]);
  addButtons(id, names, (name) => update(examples[name]));
}
