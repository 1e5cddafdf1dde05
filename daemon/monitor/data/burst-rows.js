// The rows of the list of bursts. A burst keeps its row while others arrive, and so its focus and its click.

import { $, drawing, el, joined, named, number, opensTab, svg, utc, write } from "./elements.js";
import { flag } from "./flags.js";
import { estimates, posteriors, units } from "./results.js";

const AIMING_MS = 1500;

const rows = new Map(); // by the burst's number
let listed = [];
let listedPage = null;
let isPressed = false;
let pointedAt = -AIMING_MS;

// No row moves while a finger or the mouse is about to choose it.
const isAiming = () => isPressed || performance.now() - pointedAt < AIMING_MS;

function identity(burst) {
  const parts = [`#${burst.seq}`, utc(burst.time), burst.source];
  if (burst.class) parts.push(`class ${burst.class.name}`);
  if (burst.novelty != null) parts.push(`novelty ${number(burst.novelty)}`);
  return parts.flatMap((part, index) => [index > 0 && " · ", el("span", {}, part)]);
}

function newRow(burst, open) {
  const link = el("a", { href: `?burst=${burst.seq}` }, named(burst) || "no target");
  const cells = {
    regression: el("td", { class: "regression" }),
    posterior: el("td", { class: "posterior" }),
    bars: el("td", {}),
    about: el("td", { class: "about note" }, ...identity(burst)),
    flags: el("td", { class: "raised" }),
  };
  function onclick(event) {
    if (opensTab(event)) return;
    event.preventDefault();
    open(burst.seq);
  }
  const node = el("tr", { onclick }, el("td", {}, link), ...Object.values(cells));
  return { node, link, cells, flagged: new Set(), drawn: null };
}

function bars(burst, quantity, [least, most]) {
  const x = (value) => (100 * (value - least)) / (most - least || 1);
  const line = (kind, from, to, y1, y2) => svg("line", { class: kind, x1: x(from), x2: x(to), y1, y2 });
  const interval = (kind, found, y) =>
    found && line(kind, found.low ?? found.value, found.high ?? found.value, y, y);
  const { regression, posterior } = estimates(burst, quantity);
  const known = burst.known?.[quantity];
  return drawing(
    interval("regression", regression, 30),
    interval("posterior", posterior, 70),
    known != null && line("known", known, known, 0, 100),
  );
}

function update(row, burst, quantity, range) {
  const drawn = JSON.stringify([quantity, range, posteriors(burst).length]);
  if (row.drawn === drawn) return;
  row.drawn = drawn;
  for (const [kind, found] of Object.entries(estimates(burst, quantity))) {
    const limit = found?.upper_limit;
    const value = number(found?.value, found?.high - found?.low);
    row.cells[kind].textContent = limit == null ? value : `< ${number(limit, limit)}`;
  }
  row.cells.bars.replaceChildren(bars(burst, quantity, range));
  for (const name of [burst, ...posteriors(burst)].flatMap((result) => result.flags)) {
    if (!row.flagged.has(name)) row.cells.flags.append(flag(name));
    row.flagged.add(name);
  }
}

// The least and the most that the bars must show, or nothing.
function rangeOf(bursts, quantity) {
  const intervals = bursts.flatMap((burst) => Object.values(estimates(burst, quantity)));
  const ends = intervals.flatMap((found) => [found?.low, found?.value, found?.high]);
  const all = [...ends, ...bursts.map((burst) => burst.known?.[quantity])].filter(Number.isFinite);
  return all.length ? [Math.min(...all), Math.max(...all)] : [];
}

// Moving a row would drop its focus, so rows are only added and removed. The focused one always stays.
function arrange(open) {
  const wanted = new Set(listed.map((burst) => burst.seq));
  for (const [seq, { node }] of rows) {
    if (wanted.has(seq) || node.matches(":has(:focus-visible)")) continue;
    node.remove();
    rows.delete(seq);
  }
  for (const burst of listed.filter(({ seq }) => !rows.has(seq))) {
    const nextOlder = Math.max(...[...rows.keys()].filter((seq) => seq < burst.seq));
    rows.set(burst.seq, newRow(burst, open));
    $("bursts").insertBefore(rows.get(burst.seq).node, rows.get(nextOlder)?.node ?? null);
  }
}

// `page` names what the bursts are a page of. Gives the bursts that are now listed.
export function showRows(bursts, page, { quantity, opened }, actions) {
  const scroller = $("bursts").closest(".scroll");
  if (page !== listedPage) {
    rows.clear();
    $("bursts").replaceChildren();
  }
  if (!rows.size || !isAiming()) listed = bursts;
  listedPage = page;

  const focused = $("bursts").querySelector(":focus-visible");
  const focusedTop = focused?.getBoundingClientRect().top;
  arrange(actions.open);
  const range = rangeOf(listed, quantity);
  for (const burst of listed) update(rows.get(burst.seq), burst, quantity, range);
  for (const [seq, { node }] of rows) node.classList.toggle("open", seq === opened?.burst.seq);
  if (focused) scroller.scrollTop += focused.getBoundingClientRect().top - focusedTop;

  write("bursts-title", joined(quantity, listed.map((burst) => units(burst)[quantity]).find(Boolean)));
  write("scale", range.map((end) => number(end)).join(" to "));
  return listed;
}

function onArrow(event) {
  const row = event.target.closest("tr");
  const next = {
    ArrowDown: row.nextElementSibling,
    ArrowUp: row.previousElementSibling,
    Home: $("bursts").firstElementChild,
    End: $("bursts").lastElementChild,
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("a").focus();
}

function onRelease() {
  if (isPressed) pointedAt = performance.now();
  isPressed = false;
}

$("bursts").addEventListener("keydown", onArrow);
$("bursts").addEventListener("pointerdown", (event) => (isPressed = event.button === 0));
$("bursts").addEventListener("pointermove", () => (pointedAt = performance.now()));
addEventListener("pointerup", onRelease);
addEventListener("pointercancel", onRelease);
