// Numbers and names as text. No figure shows a false digit, or rounds a chance to 0% or 100%.

export const grouped = new Intl.NumberFormat("en-US").format;
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b));
export const words = (name) => name.replace("thirteen_plus", "13+").replaceAll("_", " ");
export const clauses = (...texts) => texts.filter(Boolean).join("; ");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

// In %, without the sign.
function percentDigits(chance, decimals) {
  if (Number.isNaN(chance)) return "–";
  const [digits, step] = [(100 * chance).toFixed(decimals), 10 ** -decimals];
  if (chance > 0 && Number(digits) === 0) return `<${step.toFixed(decimals)}`;
  if (chance < 1 && Number(digits) === 100) return `>${(100 - step).toFixed(decimals)}`;
  return digits;
}

// A chart's cell has room for four characters.
export const cellDigits = (chance, decimals) =>
  percentDigits(chance, decimals).replace("<0", "<").replace(/^(>99|100)\..*/, "$1");

// A gain that rounds to nothing has no sign.
export function signed(gain, decimals) {
  const digits = Math.abs(gain).toFixed(decimals);
  return Number(digits) ? (gain < 0 ? "−" : "+") + digits : "≈0";
}

export const percent = (chance, decimals = 2) =>
  percentDigits(chance, decimals) + (Number.isNaN(chance) ? "" : "%");

export const plusOrMinus = (error) => (error ? `±${(100 * error).toPrecision(2)}%` : "exact");
export const withError = (value, error) => percent(value) + (error ? ` ${plusOrMinus(error)}` : "");

// Four significant digits, or `decimals` if that gives more. A float's digits run out at about
// 15, so a figure of that size gets a power of ten.
export function rounded(value, decimals = 0) {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-6)) {
    const [digits, power] = value.toExponential(3).split(/e\+?/);
    const raised = power.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻");
    return `${digits} × 10${raised}`;
  }
  return value.toLocaleString("en-US", {
    maximumSignificantDigits: 4, maximumFractionDigits: decimals, roundingPriority: "morePrecision",
  });
}
