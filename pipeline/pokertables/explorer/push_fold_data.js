// The solved games of push or fold. A chart is one decision at some seats, stack and ante.

import { DATA, HOLDEM, unpack } from "./data.js";

// By the number of seats: the `positions` in order of action, the `stacks` and `antes` as text,
// and the `decisions`. A size whose table is not built is missing.
export const SIZES = Object.fromEntries(await Promise.all(DATA.pushFold.map(async (size) => {
  const [frequencies, gains] = await Promise.all(
    [size.frequencies, size.gains].map((each) => unpack(each, HOLDEM.hands.length)),
  );
  return [size.seats, { ...size, frequencies, gains }];
})));

export const SEATS = Array.from({ length: 8 }, (_, i) => String(i + 2));
export const tableOfSeats = (seats) =>
  (seats === "2" ? "holdem_push_fold" : "holdem_push_fold_seats");

// Those who act before a position, and so may have pushed.
export function earlierThan({ seats, position }) {
  const { positions } = SIZES[seats];
  return positions.slice(0, positions.indexOf(position));
}

// The choices nearest to these that the tables have. The big blind acts only after a push.
export function nearestSolved({ seats, stack, ante, position, facing }) {
  const size = SIZES[seats];
  const distance = (other) => Math.abs(other - stack);
  const seated = size.positions.includes(position) ? position : size.positions[0];
  const isEarlier = earlierThan({ seats, position: seated }).includes(facing);
  return {
    stack: size.stacks.reduce((a, b) => (distance(b) < distance(a) ? b : a)),
    ante: size.antes.includes(ante) ? ante : "0",
    position: seated,
    facing: isEarlier ? facing : seated === "bb" ? "sb" : "",
  };
}

// With nobody to face, the position is first in. `error` is that of a typical hand's gain.
export function solvedChart({ seats, stack, ante, position, facing }) {
  const { stacks, antes, decisions, frequencies, gains, errors, decimals } = SIZES[seats];
  const decision = decisions.indexOf(facing ? `${position}_call_${facing}` : `${position}_push`);
  const game = stacks.indexOf(stack) * antes.length + antes.indexOf(ante);
  const chart = game * decisions.length + decision;
  return {
    frequencies: Array.from(frequencies(chart), (millionths) => millionths / 1e6),
    // The middle of its half step rounds as the table's gain does.
    gains: Array.from(gains(chart), (halfSteps) => (halfSteps + 0.5) / 2 / 10 ** decimals),
    error: errors[chart],
    isPostedAllIn: errors[chart] === null,
    decimals,
  };
}
