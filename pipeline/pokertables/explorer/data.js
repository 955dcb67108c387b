// The tables, unpacked. A hand is its `hand_id`.

const DATA = JSON.parse(document.getElementById("data").textContent);

async function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// `planes` holds the lowest byte of every number, then the second byte of each, and so on.
// A negative number stands for NULL.
function numbersIn(planes, unit = 1) {
  const count = planes.length / 4;
  const numbers = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const low = planes[i] | planes[i + count] << 8;
    const number = low | planes[i + 2 * count] << 16 | planes[i + 3 * count] << 24;
    numbers[i] = number < 0 ? NaN : number / unit;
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
  const ranking = byKey.get("rank:1");
  const namesOf = (kind) =>
    keys.filter((key) => key.startsWith(`${kind}:`)).map((key) => key.slice(kind.length + 1));
  return {
    ...game,
    // The figure of each hand, or undefined if there is no such figure.
    figure: (key) => byKey.get(key),
    names,
    bestFirst: [...names.keys()].sort((a, b) => ranking[a] - ranking[b]),
    handOfName: new Map(names.map((name, hand) => [name, hand])),
    handOfCombo: numbersIn(await inflate(handOfCombo)),
    examples: text.combo.split(" "),
    ranks: text.ranks.split(" "),
    shapes: text.suit_shape.split(" "),
    // These two are empty where their tables are not built.
    flops: new Map(namesOf("board").map((flop) => [suitPattern(cardsIn(flop)), flop])),
    ranges: namesOf("range"),
  };
}

const GAMES = await Promise.all(DATA.games.map(unpackGame));
const [HOLDEM, OMAHA] = GAMES;
