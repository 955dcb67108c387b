// Reads the calculator's fields. Text that will not do raises a RangeError that says why.

import { state } from "./state.js";
import { byId } from "./view.js";

const MOST_CARDS = 1000;
export const ODDS = /^(.+?) *(?::|-?to-?|-) *(.+?)(?: +(against|on|in favou?r))?$/i;
const DECIMAL = /^(?=\.?\d)([1-9]\d{0,2}(?:,\d{3}){1,9}|\d{0,30})(?:\.(\d{0,30}))?$/;
// A typed number is held as a whole count of its smallest decimal place.
const MOST_DECIMALS = 30;
export const ONE = 10n ** BigInt(MOST_DECIMALS);

export function refuseField(field, wanted) {
  const name = byId(field).labels[0].textContent.trim();
  throw new RangeError(`${name}: give ${wanted}, not “${state[field].trim()}”.`);
}

// Null unless the text is a number. 1,326 is one, and 0,5 is not.
export function decimalIn(text) {
  const [isNumber, whole, decimals = ""] = text.trim().match(DECIMAL) ?? [];
  return isNumber ? BigInt(whole.replaceAll(",", "") + decimals.padEnd(MOST_DECIMALS, "0")) : null;
}

export function wholeNumber(field, most = MOST_CARDS) {
  const number = decimalIn(state[field]);
  if (number !== null && number % ONE === 0n && number / ONE <= most) return Number(number / ONE);
  return refuseField(field, `a whole number from 0 to ${most}`);
}

// Null unless both are numbers, and one is above 0.
export function ratioOf(left, right) {
  const sides = [left, right].map(decimalIn);
  return !sides.includes(null) && sides.some(Boolean) ? sides : null;
}

// As [ways, all].
export function chanceIn(field, wanted) {
  const parts = state[field].trim().replace(/%$/, "/100").split(/\/|in/i);
  const chance = parts.length <= 2 && ratioOf(parts[0], parts[1] ?? "1");
  return chance && chance[0] <= chance[1] ? chance : refuseField(field, wanted);
}
