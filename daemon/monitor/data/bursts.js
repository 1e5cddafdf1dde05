// What was hit: one burst's estimates and marginals, and the list of bursts.

import { count, drawing, el, fill, joined, named, number, svg, utc, words, write } from "./elements.js";

const posteriors = (burst) => Object.values(burst?.posteriors ?? {});
const gathered = (burst, key) => Object.assign({}, ...posteriors(burst).map((posterior) => posterior[key]));
const flags = (burst) => [...new Set([burst, ...posteriors(burst)].flatMap((result) => result.flags))].map(words);
const units = (burst) => ({ ...gathered(burst, "units"), ...burst?.units });
export const quantities = (burst) => Object.keys({ ...burst?.composition, ...gathered(burst, "parameters") });

function estimates(burst, name) {
  const found = gathered(burst, "parameters")[name];
  return { regression: burst.composition?.[name], posterior: found && { value: found.mean, ...found } };
}

// "temperature_ev" in eV reads "temperature eV".
function label(burst, name) {
  const unit = units(burst)[name] ?? "", suffix = `_${unit.toLowerCase()}`;
  return el("div", {}, words(name.endsWith(suffix) ? name.slice(0, -suffix.length) : name), el("small", {}, ` ${unit}`));
}

function estimateRow(burst, name) {
  const cells = Object.entries(estimates(burst, name)).map(([kind, q]) => {
    if (q?.upper_limit != null) return el("td", { class: kind }, el("span", {}, `< ${number(q.upper_limit, q.upper_limit)}`));
    const [value, low, high] = [q?.value, q?.low, q?.high].map((each) => number(each, q?.high - q?.low));
    return el("td", { class: kind }, el("span", {}, value), q?.low != null && el("small", {}, ` ${low} to ${high}`));
  });
  return el("tr", {}, el("td", { title: joined(name, units(burst)[name]) }, label(burst, name)), ...cells, el("td", {}, number(burst.known?.[name])));
}

function marginal(title, { from, to, counts }, { low, high, r_hat, ess_bulk }) {
  const width = 100 / counts.length, most = Math.max(...counts, 1);
  const bars = counts.map((n, i) => {
    const middle = from + ((i + 0.5) * (to - from)) / counts.length, height = (100 * n) / most;
    return svg("rect", { x: i * width, y: 100 - height, width: width * 0.85, height, class: middle >= low && middle <= high ? "inside" : "" });
  });
  const ends = [from, to].map((end) => el("small", {}, number(end, to - from)));
  const mixing = el("small", {}, `R-hat ${r_hat?.toFixed(3) ?? "–"} · ESS ${count(ess_bulk)}`);
  return el("figure", {}, el("figcaption", {}, title), drawing(...bars), el("div", {}, ...ends), mixing);
}

export function showBurst(burst) {
  const key = [burst?.seq, burst?.time, posteriors(burst).length];
  write("burst-title", burst ? named(burst) : "");
  fill("estimates", key, () => quantities(burst).map((name) => estimateRow(burst, name)));
  fill("burst-note", key, () => !burst ? ["No burst has ended yet"] : [
    el("b", { class: "warn" }, flags(burst).map((flag) => `${flag} · `).join("")),
    joined(`${burst.good_shots} of ${burst.shots} shots used`, burst.material && `like ${burst.material.name}`, burst.elements?.join(" "), utc(burst.time)),
  ]);
  const sampled = posteriors(burst);
  write("posterior-title", sampled.length ? named(burst) : "none");
  fill("diagnostics", key, () => sampled.flatMap((p) => [
    " ",
    el("b", { class: p.converged ? "good" : "warn" }, p.converged ? "converged" : p.draws ? "not converged" : "not sampled"),
    el("b", { class: "warn" }, p.flags.map((flag) => ` · ${words(flag)}`).join("")),
    p.draws ? ` · ${count(p.draws)} draws · noise × ${number(p.noise_scale)}` : "",
  ]));
  const parameters = gathered(burst, "parameters");
  const quotable = Object.entries(gathered(burst, "marginals")).filter(([name]) => name in parameters && parameters[name].upper_limit == null);
  fill("marginals", key, () => quotable.map(([name, bins]) => marginal(label(burst, name), bins, parameters[name])));
}

export function showBursts(bursts, name, opened, open) {
  const unit = bursts.map((burst) => units(burst)[name]).find(Boolean);
  write("bursts-title", name ? [name, unit].filter(Boolean).join(", ") : "");
  const ends = bursts
    .flatMap((b) => [b.known?.[name], ...Object.values(estimates(b, name)).flatMap((q) => [q?.low, q?.value, q?.high])])
    .filter((end) => end != null);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  write("scale", ends.length ? `${number(least)} to ${number(most)}` : "");
  const x = (value) => (100 * (value - least)) / (most - least || 1);

  function row(burst) {
    const found = Object.entries(estimates(burst, name)), known = burst.known?.[name], raised = flags(burst);
    const bars = found.map(([kind, q], i) =>
      q && svg("line", { class: kind, x1: x(q.low ?? q.value), x2: x(q.high ?? q.value), y1: 30 + 40 * i, y2: 30 + 40 * i }));
    const truth = known != null && svg("line", { class: "known", x1: x(known), x2: x(known), y1: 0, y2: 100 });
    const made = el("tr", { tabindex: 0, class: burst.seq === opened ? "open" : "", title: joined(named(burst), utc(burst.time), ...raised) },
      el("td", { class: "note" }, utc(burst.time).slice(-8)),
      el("td", {}, raised.length > 0 && el("b", { class: "warn" }, "▲ "), named(burst)),
      ...found.map(([kind, q]) => el("td", { class: kind }, number(q?.value))),
      el("td", {}, drawing(...bars, truth)));
    // On press, since at full rate a row can be replaced before the release.
    made.onpointerdown = () => open(burst.seq);
    made.onkeydown = (event) => event.key === "Enter" && open(burst.seq);
    return made;
  }
  fill("bursts", [name, opened, bursts.map((b) => [b.seq, b.time, posteriors(b).length])], () => bursts.map(row));
}
