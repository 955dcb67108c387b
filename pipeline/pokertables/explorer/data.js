// The tables, unpacked. A hand is its `hand_id`.

import { CARDS, cardsIn, choose, overlap, suitPattern } from "./cards.js";

export const DATA = JSON.parse(document.getElementById("data").textContent);
const NULL = -(2 ** 31);

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// `planes` holds the lowest byte of every number, then the second byte of each, and so on.
function numbersIn(planes) {
  const count = planes.length / 4;
  const numbers = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const low = planes[i] | planes[i + count] << 8;
    numbers[i] = low | planes[i + 2 * count] << 16 | planes[i + 3 * count] << 24;
  }
  return numbers;
}

// Figures that were packed alike are set apart by too little to show, so that they compare as
// the tables' do.
function figuresIn(halfSteps, places) {
  const figures = new Float64Array(halfSteps.length);
  const [unit, apart] = [2 * DATA.steps, 1 / figures.length];
  for (let i = 0; i < figures.length; i++) {
    figures[i] = halfSteps[i] === NULL ? NaN : (halfSteps[i] + places[i] * apart) / unit;
  }
  return figures;
}

async function unpackGame({ text, keys, halfSteps, places, combos, handOfCombo, flops, ...game }) {
  const planes = await Promise.all([halfSteps, places].map(inflate));
  const size = planes[0].length / keys.length;
  const byKey = new Map(keys.map((key, i) =>
    [key, figuresIn(...planes.map((all) => numbersIn(all.subarray(i * size, (i + 1) * size))))]));
  const names = text.hand.split(" ");
  return {
    ...game,
    // The figure of each hand, or undefined if there is no such figure.
    figure: (key) => byKey.get(key),
    // The values that keys of this kind have at a place, where the kind is place 0.
    choices: (kind, place = 1) => [...new Set(
      keys.filter((key) => key.startsWith(`${kind}:`)).map((key) => key.split(":")[place]),
    )],
    names,
    hands: [...names.keys()],
    handOfName: new Map(names.map((name, hand) => [name, hand])),
    combos: numbersIn(await inflate(combos)),
    handOfCombo: numbersIn(await inflate(handOfCombo)),
    examples: text.combo.split(" "),
    ranks: text.ranks.split(" "),
    shapes: text.suit_shape.split(" "),
    // Empty where the table is not built.
    flops: new Map(Object.entries(flops).map((flop) => [suitPattern(cardsIn(flop[0])), flop])),
  };
}

export const GAMES = await Promise.all(DATA.games.map(unpackGame));
export const [HOLDEM, OMAHA] = GAMES;
export const RANGES = OMAHA.choices("range");
export const [STACKS, ANTES] = [2, 3].map((place) => HOLDEM.choices("gain", place));

// In `combo_id` order.
export const TWO_CARDS = [...CARDS.keys()].flatMap((high) =>
  Array.from({ length: high }, (_, low) => [high, low]));
// Two for each turn and river, and each combo of the opponent's.
export const HALF_POTS_ON_FLOP = Number(2n * choose(47, 2) * choose(45, 2));

// A function from a combo that the flop leaves to the half pots that it wins.
export function halfPotsOn(flop) {
  const [text, base64] = HOLDEM.flops.get(suitPattern(flop));
  const [stored, bytes, won] = [cardsIn(text), atob(base64), new Map()];
  for (const combo of TWO_CARDS.filter((each) => !overlap(each, stored))) {
    const pattern = suitPattern(stored, combo);
    const byte = (i) => bytes.charCodeAt(3 * won.size + i) << 8 * i;
    if (!won.has(pattern)) won.set(pattern, byte(0) | byte(1) | byte(2));
  }
  return (combo) => won.get(suitPattern(flop, combo));
}
