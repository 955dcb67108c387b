// Cards and hands, to and from text. A card is 4 * rank + suit.

export const RANKS = "23456789TJQKA";
export const SUITS = "cdhs";
export const SUIT_SIGNS = "♣♦♥♠";
export const RANKS_DOWN = [...RANKS].reverse();
export const CARDS = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

export const spell = (cards) => cards.map((card) => CARDS[card]).join("");
const cardText = (card) => RANKS[card >> 2] + SUIT_SIGNS[card % 4];
export const highestFirst = (cards) => cards.toSorted((a, b) => b - a);
export const cardsText = (cards) => highestFirst(cards).map(cardText).join(" ");
export const overlap = (cards, others) => cards.some((card) => others.includes(card));
export const descending = (ranks) =>
  [...ranks].sort((a, b) => RANKS.indexOf(b) - RANKS.indexOf(a)).join("");

// In capitals, with T for 10, letters for suit signs, and nothing between the cards.
export const compact = (text) => text
  .replace(/[♣♦♥♠]/g, (sign) => SUITS[SUIT_SIGNS.indexOf(sign)])
  .toUpperCase().replaceAll("10", "T").replace(/[\s,[\]]|\ufe0f/g, "");

const allDifferent = (cards) => new Set(cards).size === cards.length;

// In the order written. Null unless the text is different cards.
export function cardsIn(text) {
  const cards = (compact(text).match(/..?/g) ?? [])
    .map(([rank, suit = ""]) => CARDS.indexOf(rank + suit.toLowerCase()));
  return !cards.includes(-1) && allDifferent(cards) ? cards : null;
}

// One combo of a name such as (AK)AK, or null. Each group of ranks has a suit to itself.
export function cardsOfGroups(name) {
  if (!/^([2-9TJQKA]|\([2-9TJQKA]+\)){1,4}$/.test(name)) return null;
  const cards = name.match(/\w|\(\w+\)/g).flatMap((group, suit) =>
    group.match(/\w/g).map((rank) => 4 * RANKS.indexOf(rank) + suit));
  return allDifferent(cards) ? cards : null;
}

// The same for all sets of cards that differ only by the names of the suits.
export function suitPattern(cards, moreCards = []) {
  const ranksBySuit = [0, 0, 0, 0];
  for (const card of cards) ranksBySuit[card % 4] |= 1 << (card >> 2);
  for (const card of moreCards) ranksBySuit[card % 4] |= 1 << RANKS.length + (card >> 2);
  return ranksBySuit.sort().join();
}

export function choose(n, r) {
  if (r < 0 || r > n) return 0n;
  let ways = 1n;
  for (let i = 1; i <= r; i++) ways = ways * BigInt(n - i + 1) / BigInt(i);
  return ways;
}

// The sum is the cards' `combo_id`.
export function handOf(game, cards) {
  const below = highestFirst(cards).map((card, i) => Number(choose(card, cards.length - i)));
  return game.handOfCombo[below.reduce((a, b) => a + b)];
}

// A spelling is a hand's name in the tables, or its cards. Null if it is not of this game.
export function handSpelled(game, spelling) {
  const cards = cardsIn(game.examples[game.handOfName.get(spelling)] ?? spelling);
  if (cards?.length !== game.holeCards) return null;
  const hasSuits = !game.handOfName.has(spelling);
  return { hand: handOf(game, cards), cards: highestFirst(cards), hasSuits };
}
