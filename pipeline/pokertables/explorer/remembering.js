// Work that need not be done twice.

// `work` is done again only when its arguments differ from the last ones.
export function remembering(work) {
  let last, result;
  return (...given) => {
    if (!last?.every((each, i) => each === given[i])) [result, last] = [work(...given), given];
    return result;
  };
}

// `work` is done once for each value, when it is first wanted.
export function onceEach(work) {
  const results = new Map();
  return (given) => (results.has(given) ? results : results.set(given, work(given))).get(given);
}
