// The tables, unpacked. A card is 4 * rank + suit, and a hand is its `hand_id`.

const DATA = JSON.parse(document.getElementById("data").textContent);
const RANKS = "23456789TJQKA";
const RANKS_DOWN = [...RANKS].reverse();
const CARDS = [...RANKS].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// `planes` holds the lowest byte of every number, then the second byte of each, and so on.
function numbersIn(planes, unit = 1) {
  const count = planes.length / 4;
  const numbers = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const low = planes[i] | planes[i + count] << 8;
    numbers[i] = (low | planes[i + 2 * count] << 16 | planes[i + 3 * count] << 24) / unit;
  }
  return numbers;
}

async function unpackGame({ text, units, figures, handOfCombo, ...game }) {
  const planes = await inflate(figures);
  const keys = Object.keys(units);
  const size = planes.length / keys.length;
  const byKey = new Map(keys.map((key, i) =>
    [key, numbersIn(planes.subarray(i * size, (i + 1) * size), units[key])]));
  const names = text.hand.split(" ");
  return {
    ...game,
    // The figure of each hand, or undefined if there is no such figure.
    figure: (key) => byKey.get(key),
    names,
    handOfName: new Map(names.map((name, hand) => [name, hand])),
    handOfCombo: numbersIn(await inflate(handOfCombo)),
    examples: text.combo.split(" "),
    ranks: text.ranks.split(" "),
    shapes: text.suit_shape.split(" "),
  };
}

const [HOLDEM, OMAHA] = await Promise.all(DATA.games.map(unpackGame));

function choose(n, r) {
  if (r < 0 || r > n) return 0n;
  let ways = 1n;
  for (let i = 1; i <= r; i++) ways = ways * BigInt(n - i + 1) / BigInt(i);
  return ways;
}

// Highest first. Null unless the text is different cards, written as in AsKh.
function cardsIn(text) {
  const cards = (text.match(/..?/gs) ?? []).map((card) => CARDS.indexOf(card));
  if (cards.includes(-1) || new Set(cards).size < cards.length) return null;
  return cards.sort((a, b) => b - a);
}

const spell = (cards) => cards.map((card) => CARDS[card]).join("");

// `cards` is highest first. The sum is their `combo_id`.
function handOf(game, cards) {
  const below = cards.map((card, i) => Number(choose(card, cards.length - i)));
  return game.handOfCombo[below.reduce((a, b) => a + b)];
}

// The hand and cards that a name or a combo stands for, or null.
function findHand(game, text) {
  const cards = cardsIn(game.examples[game.handOfName.get(text)] ?? text);
  return cards?.length === game.holeCards ? { hand: handOf(game, cards), cards } : null;
}
