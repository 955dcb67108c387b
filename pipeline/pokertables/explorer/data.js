// The tables, unpacked. A hand is its `hand_id`.

import { CARDS, cardsIn, choose, overlap, suitPattern } from "./cards.js";
import { onceEach } from "./remembering.js";

export const DATA = JSON.parse(document.getElementById("data").textContent);
const NULL = -(2 ** 31);

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// `bytes` holds the lowest byte of every number, then the second byte of each, and so on. Returns
// a function that gives the numbers of one array, where all arrays have this `length`.
export async function unpack(base64, length) {
  const bytes = await inflate(base64);
  const all = bytes.length / 4;
  return (array = 0) => {
    const numbers = new Int32Array(length ?? all);
    for (let i = 0, at = array * numbers.length; i < numbers.length; i++, at++) {
      const low = bytes[at] | bytes[at + all] << 8;
      numbers[i] = low | bytes[at + 2 * all] << 16 | bytes[at + 3 * all] << 24;
    }
    return numbers;
  };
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
  const [names, examples, ranks, shapes] =
    new TextDecoder().decode(await inflate(text)).split("\n").map((line) => line.split(" "));
  const parts = await Promise.all([halfSteps, places].map((each) => unpack(each, names.length)));
  return {
    ...game,
    keys, names, examples, ranks, shapes,
    // The figure of each hand, or undefined if there is no such figure.
    figure: onceEach((key) =>
      (keys.includes(key) ? figuresIn(...parts.map((of) => of(keys.indexOf(key)))) : undefined)),
    hands: [...names.keys()],
    handOfName: new Map(names.map((name, hand) => [name, hand])),
    combos: (await unpack(combos))(),
    handOfCombo: (await unpack(handOfCombo))(),
    // Empty where the table is not built.
    flops: new Map(Object.entries(flops).map((flop) => [suitPattern(cardsIn(flop[0])), flop])),
  };
}

export const GAMES = await Promise.all(DATA.games.map(unpackGame));
export const [HOLDEM, OMAHA] = GAMES;
export const RANGES =
  OMAHA.keys.filter((key) => key.startsWith("range:")).map((key) => key.split(":")[1]);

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
