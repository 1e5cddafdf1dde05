// The burst's panel: what to quote, and the flags that say how far to trust it.

import { amount, marks } from "./amounts.js";
import { $, count, el, fill, joined, named, number, plural, utc, write } from "./elements.js";
import { explained, flag } from "./flags.js";
import { burstLogButton } from "./log.js";
import { awaitsPosterior, burstKey, label, posteriors, quantities } from "./results.js";

const QUOTE = [
  "The burst's composition comes from the mean spectrum of its good shots. Quote it, with its 90% interval.",
  "A posterior is a second opinion. Quote it only for a quantity that the composition lacks.",
];

function posteriorColumn(posterior) {
  const parameters = Object.entries(posterior.parameters);
  const amounts = Object.fromEntries(
    parameters.map(([name, each]) => [name, { ...each, value: each.median ?? each.mean }]),
  );
  return { kind: "posterior", title: "Posterior", result: posterior, amounts };
}

// The sets of numbers that were not withheld, with the one to quote first.
function columnsOf(burst) {
  const sampled = posteriors(burst).filter(({ parameters }) => parameters);
  sampled.sort((one, other) => other.converged - one.converged);
  const own = { kind: "regression", title: "Composition", result: burst, amounts: burst.composition };
  return [...(burst.composition ? [own] : []), ...sampled.map(posteriorColumn)];
}

function heading({ kind, title, result }, place) {
  const made = el("th", { class: kind, scope: "col" }, title);
  if (result.converged === false) made.append(" ", el("span", { class: "warn" }, "not converged"));
  else if (place === 0) made.append(" ", explained("quote this", "What to quote", QUOTE, "term quote"));
  return made;
}

function cell({ kind, result, amounts }, name) {
  const raised = marks(result, name);
  const attributes = { class: kind, "data-flagged": raised.length ? "" : null };
  return el("td", attributes, ...amount(amounts[name]), ...raised);
}

// A parameter of the posterior alone, such as the temperature, has the composition's room for its name.
function cells(burst, columns, name) {
  const isSampledOnly = Boolean(burst.composition) && !(name in burst.units);
  const title = el("td", { colspan: isSampledOnly ? 2 : null }, label(burst, name));
  return [title, ...columns.slice(isSampledOnly ? 1 : 0).map((column) => cell(column, name))];
}

// Elements that were not detected are listed with the details, so that the majors stay in view.
function rowNames(burst, columns) {
  const unconstrained = columns.flatMap(({ result }) => result.concerns?.unconstrained ?? []);
  const isListed = (name) => burst.composition?.[name]?.upper_limit == null || name in (burst.known ?? {});
  return [...new Set([...quantities(burst), ...unconstrained])].filter(isListed);
}

function table(burst) {
  const columns = columnsOf(burst);
  if (!columns.length) return null;
  const names = rowNames(burst, columns);
  const isKnown = names.some((name) => burst.known?.[name] != null);
  const row = (name) => el("tr", {},
    ...cells(burst, columns, name),
    isKnown && el("td", {}, number(burst.known[name])));
  const head = el("tr", {}, el("th", {}), ...columns.map(heading), isKnown && el("th", {}, "Known"));
  return el("table", {}, el("thead", {}, head), el("tbody", { id: "estimates" }, ...names.map(row)));
}

function whyNoComposition(burst, isWaiting) {
  if (burst.composition) return null;
  if (Object.keys(burst.units).length) return "The composition is withheld. The flags say why.";
  if (isWaiting) return "Its numbers come with the posterior, which is waiting.";
  return columnsOf(burst).length ? null : "No model gave a composition.";
}

function flagLine(title, buttons) {
  if (!buttons.length) return null;
  return el("p", { class: "flags" }, el("span", { class: "note" }, title), ...buttons);
}

// As in "no dark × 60".
function frameFlags(counts = {}) {
  const commonestFirst = Object.entries(counts).sort(([, one], [, other]) => other - one);
  return commonestFirst.map(([word, n]) => el("span", {}, flag(word), ` × ${count(n)}`));
}

function flagLines(burst) {
  const ofPosteriors = new Set(posteriors(burst).flatMap(({ flags }) => flags));
  const added = [...ofPosteriors].filter((word) => !burst.flags.includes(word));
  const { shot, dark } = burst.frame_flags ?? {};
  const isPartial = burst.shots_read < burst.shots;
  return [
    flagLine("Burst", burst.flags.map((word) => flag(word))),
    flagLine(isPartial ? `Of ${plural(burst.shots_read, "shot")}` : "Shots", frameFlags(shot)),
    flagLine("Darks", frameFlags(dark)),
    flagLine("Posterior", added.map((word) => flag(word))),
  ];
}

function notes(burst, isWaiting) {
  const used = `${count(burst.good_shots)} of ${plural(burst.shots, "shot")} used`;
  const text = joined(
    used,
    burst.material && `like ${burst.material.name}`,
    burst.class && `class ${burst.class.name}`,
    isWaiting && "posterior waiting",
    burst.elements?.join(" "),
  );
  return [...flagLines(burst), burstLogButton(burst), el("p", { class: "note" }, text)].filter(Boolean);
}

export function show({ burst, state }) {
  const isWaiting = awaitsPosterior(burst, state.status);
  const key = [burstKey(burst), isWaiting];
  write("burst-title", burst ? named(burst) : "");
  write("burst-origin", burst ? joined(`#${burst.seq}`, `${utc(burst.time)} UTC`, burst.source) : "");
  $("burst-intervals").hidden = !burst || !columnsOf(burst).length;
  fill("burst-numbers", key, () => {
    if (!burst) return [el("p", { class: "note" }, "No burst has ended yet")];
    const why = whyNoComposition(burst, isWaiting);
    return [why && el("p", { id: "withheld" }, why), table(burst)].filter(Boolean);
  });
  fill("burst-note", key, () => (burst ? notes(burst, isWaiting) : []));
}
