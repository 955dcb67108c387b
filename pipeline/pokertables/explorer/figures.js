// The figures that can colour a chart, their menu and their legend.

const AGAINST = "against:";
const opponentCounts = (game) => Array.from({ length: game.maxOpponents }, (_, i) => i + 1);

// Headings, each with its options as [key, title].
function figureMenu(game) {
  const byCategory = (prefix, title) =>
    DATA.categories.map((name) => [`${prefix}:${name}`, title(words(name))]);
  const equities = opponentCounts(game).map((count) =>
    [`equity:${count}`, `Equity against ${counted(count, "random hand")}`]);
  if (game === HOLDEM) equities.push([AGAINST, "Equity against a chosen hand"]);
  const hits = Object.keys(DATA.features).map((name) => [`hit:${name}`, `Flops: ${words(name)}`]);
  return [
    ["Equity", equities],
    ["Flop hits", hits],
    ...DATA.streets.map((street) => [
      `Category on the ${street}`,
      byCategory(street, (name) => `${capital(name)} on the ${street}`),
    ]),
    ["What beats it", byCategory("beaten", (name) => `Beaten by ${name}`)],
  ];
}

// A figure that this game lacks gives way to heads-up equity.
function chosenFigure(game) {
  const titles = new Map(figureMenu(game).flatMap(([, options]) => options));
  const isOffered = titles.has(state.figure) || state.figure.startsWith(AGAINST);
  const key = isOffered && game.figure(state.figure) ? state.figure : DEFAULTS.figure;
  const [kind, name] = key.split(":");
  return {
    option: kind === "against" ? AGAINST : key,
    opponent: kind === "against" ? name : null,
    title: titles.get(key) ?? `Equity against ${name}`,
    definition: kind === "hit" ? DATA.features[name] : "",
    values: game.figure(key),
    errors: kind === "equity" ? game.figure(`error:${name}`) : null,
  };
}

function withError(value, error) {
  return error ? `${percent(value)} ${plusOrMinus(error)}` : percent(value);
}

let menuGame;

function showFigureMenu(game, figure) {
  if (menuGame !== game) {
    menuGame = game;
    byId("figure").replaceChildren(...figureMenu(game).map(([label, options]) => withProperties(
      make("optgroup", ...options.map(([key, title]) => new Option(title, key))), { label },
    )));
  }
  byId("figure").value = figure.option;
  byId("opponent-control").hidden = !figure.opponent;
  if (figure.opponent) byId("opponent").value = figure.opponent;
}

// Stretches the scale over `values`, and returns a function from a value to its place on it.
// The share `outliers` of them may lie below it, so that a few hands do not flatten the rest.
function showLegend(figure, { values, outliers = 0, hands, combos, allCombos }) {
  const sorted = Float64Array.from(values).sort();
  const low = sorted[Math.floor(outliers * sorted.length)] ?? 0;
  const span = (sorted.at(-1) ?? 0) - low;
  const decimals = span < 0.002 ? 3 : span < 0.02 ? 2 : 1;
  byId("ticks").replaceChildren(...[0, 0.25, 0.5, 0.75, 1].map((place) =>
    make("span", `${(100 * (low + place * span)).toFixed(decimals)}%`)));
  if (sorted[0] < low) byId("ticks").firstChild.prepend("≤ ");

  const error = figure.errors?.reduce((a, b) => Math.max(a, b));
  const method = error ? `simulated, standard error up to ${plusOrMinus(error)}` : "exact";
  byId("caption").textContent = `${figure.title} (${method}). ${figure.definition}`;
  byId("shown").textContent = `${counted(hands, "hand")}, ${grouped(combos)} of `
    + `${counted(allCombos, "combo")} (${percent(combos / (allCombos || 1))})`;
  return (value) => (span ? Math.min(1, Math.max(0, (value - low) / span)) : 0);
}

byId("scale").style.background = `linear-gradient(90deg, ${SCALE.map((rgb) => `rgb(${rgb})`)})`;
byId("opponent").append(...[...HOLDEM.names].reverse().map((name) => new Option(name)));
byId("opponent").value = "AKs";
byId("opponent").onchange = ({ target }) => update({ figure: AGAINST + target.value });
byId("figure").onchange = ({ target }) =>
  update({ figure: target.value === AGAINST ? AGAINST + byId("opponent").value : target.value });
byId("top").oninput = ({ target }) => update({ top: target.value });
