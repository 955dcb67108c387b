// Combinations, permutations and draw probabilities, in exact integers.

const MOST_CARDS = 1000;
const FIELDS = ["n", "r", "deck", "outs", "draws", "hits"];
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

function wholeNumber(field, most = MOST_CARDS) {
  const text = state[field].trim();
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  const name = byId(field).labels[0].textContent.trim();
  throw new RangeError(`${name}: give a whole number from 0 to ${most}, not “${text}”.`);
}

const fraction = (top, bottom) => make("span.fraction", make("span", top), make("span", bottom));

function worked(id, title, result, ...steps) {
  const formula = steps.flatMap((step) => [" = ", step]).slice(1);
  const parts = [make("h3", title), make("p.result", ...result), make("p.formula", ...formula)];
  return withProperties(make("div.worked", ...parts), { id });
}

function countsWorked() {
  const [n, r] = [wholeNumber("n"), wholeNumber("r")];
  const combinations = choose(n, r);
  let permutations = combinations;
  for (let i = 2n; i <= r; i++) permutations *= i;
  const formula = (bottom) => (r > n ? `0, as ${r} is more than ${n}` : fraction(`${n}!`, bottom));
  return [
    worked("combinations", "Combinations, in any order", [grouped(combinations)],
      `C(${n}, ${r})`, formula(`${r}! × (${n} − ${r})!`)),
    worked("permutations", "Permutations, in order", [grouped(permutations)],
      `P(${n}, ${r})`, formula(`(${n} − ${r})!`)),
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
  return [percent(chance), make("small", `1 in ${rounded(quotient(all, ways))}, ${odds}`)];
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

function showCalculator() {
  for (const field of FIELDS) byId(field).value = state[field];
  for (const [id, work] of [["counts", countsWorked], ["chances", chancesWorked]]) {
    try {
      byId(id).replaceChildren(...work());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      byId(id).replaceChildren(make("p.problem", error.message));
    }
  }
}

for (const field of FIELDS) byId(field).oninput = ({ target }) => update({ [field]: target.value });
for (const [id, examples] of Object.entries(EXAMPLES)) {
  byId(id).append(...Object.entries(examples).map(([name, values]) =>
    withProperties(make("button", name), { onclick: () => update(values) })));
}
