// The log of rejected and missing frames, alarms, swaps and restores, read from the journal.

import { get } from "./api.js";
import { $, count, el, fill, joined, named, opensTab, setAction, utc, write } from "./elements.js";

// Each kind's button, and what an empty log of that kind says.
const KINDS = {
  "": ["All", "Nothing has gone wrong, and nothing was swapped or restored."],
  rejected: ["Rejected", "No rejected frames."],
  missing: ["Missing", "No missing frames."],
  alarm: ["Alarms", "No alarms."],
  swap: ["Swaps", "No swaps of the instrument or the models."],
  restore: ["Restores", "No restores from a backup."],
};
const KINDS_OF_A_BURST = ["", "rejected", "missing"];
const TONES = { rejected: "warn", missing: "warn", "alarm raised": "bad", "alarm cleared": "good" };

let latest = { state: { status: null } }; // the page's newest `state`, and its `actions`
// What the log shows. `starts` has the `before` of each page that the reader has turned to.
let reading = null;

// Changes when the journal gets an event of that kind.
function markOf(kind) {
  const { status, last_alarm } = latest.state;
  const marks = {
    rejected: status?.rejected,
    missing: status?.missing,
    alarm: last_alarm?.seq,
    swap: [status?.instrument, status?.models],
  };
  return JSON.stringify([status?.journal, kind ? marks[kind] : marks]);
}

// `burst` is a burst's result. Without it, the log is the whole journal's.
export function openLog({ kind = "", burst = null } = {}) {
  if (!$("log").open) $("log").showModal();
  read({ kind, burst, starts: [], mark: markOf(kind) });
  $("log-kinds").querySelector('[aria-pressed="true"]').focus();
}

async function read({ kind, burst, starts, mark }) {
  const asked = { kind, burst, starts, mark, page: null, error: null };
  reading = asked;
  draw();
  const query = new URLSearchParams({ kind, burst: burst?.seq ?? "", before: starts.at(-1) ?? "" });
  try {
    asked.page = await get(`log?${query}`);
  } catch (error) {
    asked.error = `Cannot read the log: ${error.message}`;
  }
  if (reading === asked) draw();
}

function burstLink(seq) {
  function follow(event) {
    if (opensTab(event)) return;
    event.preventDefault();
    $("log").close();
    latest.actions.open(seq);
  }
  return el("a", { href: `?burst=${seq}`, onclick: follow }, `Burst ${seq}`);
}

function row({ time, kind, source, target, frame, reason, burst }) {
  const cell = (name, content) => el("td", { class: name }, content);
  return el(
    "tr", {},
    cell("time", utc(time)),
    cell(`kind ${TONES[kind] ?? ""}`, kind),
    cell("source", source),
    cell("target", target),
    cell("frame", frame),
    cell("reason", reason),
    cell("burst", burst && burstLink(burst)),
  );
}

function kindButtons({ kind: chosen, burst }) {
  const button = (kind) => {
    const onclick = () => openLog({ kind, burst });
    const [label] = KINDS[kind];
    return el("button", { "aria-pressed": kind === chosen, onclick }, label);
  };
  const whole = el("button", { onclick: () => openLog({ kind: chosen }) }, "Whole log");
  return burst ? [...KINDS_OF_A_BURST.map(button), whole] : Object.keys(KINDS).map(button);
}

function note({ kind, burst, starts, page, error }) {
  if (error) return error;
  if (!page) return "Loading…";
  if (page.events.length) return `Page ${starts.length + 1}, newest first`;
  if (page.older) return "None found yet among the events of other bursts. Choose Older to look further.";
  if (starts.length) return "There is nothing older.";
  return burst && !kind ? "No rejected or missing frames." : KINDS[kind][1];
}

function draw() {
  const { kind, burst, starts, mark, page, error } = reading;
  write("log-title", burst ? joined(`Burst ${burst.seq}`, named(burst)) : "");
  fill("log-kinds", [kind, burst?.seq], () => kindButtons(reading));
  if (page || error) {
    $("log-rows").replaceChildren(...(page?.events ?? []).map(row));
    $("log-scroll").scrollTop = 0;
  }
  $("log-scroll").setAttribute("aria-busy", !page && !error);
  write("log-note", note(reading));
  $("log-note").classList.toggle("bad", Boolean(error));
  const turnTo = (others) => () => read({ kind, burst, starts: others, mark });
  setAction("log-newest", () => read({ kind, burst, starts: [], mark: markOf(kind) }));
  setAction("log-newer", starts.length > 0 && turnTo(starts.slice(0, -1)));
  setAction("log-older", page?.older && turnTo([...starts, page.older]));
  announceNews();
}

// The rows stay still while they are read, even in a flood, so new events are only announced.
function announceNews() {
  const news = !reading.burst && reading.mark !== markOf(reading.kind);
  write("log-newest", news ? "Show new events" : "Newest");
  $("log-newest").classList.toggle("warn", news);
}

let counted = null; // the last burst's button, so that a redrawn panel asks no question again

async function countLosses(button, seq) {
  const losses = await get(`losses/${seq}`).catch(() => null);
  if (!losses) return Object.assign(button, { textContent: "Log", hidden: false });
  const { rejected, missing, complete } = losses;
  const counts = joined(
    rejected && `${complete ? "" : "at least "}${count(rejected)} rejected`,
    missing && `${count(missing)} missing`,
  );
  button.textContent = counts || (complete ? "No frames lost" : "Log");
  button.hidden = complete && !counts && button !== document.activeElement;
}

// A button that counts a burst's lost frames and opens its log.
// It stays hidden if the burst lost none, unless it takes over the focus from the last burst's button.
export function burstLogButton(burst) {
  const key = `${burst.seq} ${burst.burst}`;
  if (counted?.key !== key) {
    const attributes = { class: "losses warn", "data-key": "losses", "aria-haspopup": "dialog" };
    const button = el("button", { ...attributes, onclick: () => openLog({ burst }) }, "Log");
    button.hidden = counted?.button !== document.activeElement;
    counted = { key, button };
    countLosses(button, burst.seq);
  }
  return counted.button;
}

export function show({ state }, actions) {
  const journal = latest.state.status?.journal;
  latest = { state, actions };
  if (!$("log").open) return;
  if (journal && state.status && journal !== state.status.journal) openLog({ kind: reading.kind });
  else announceNews();
}

// The button that opened the log may have gone with its burst or its alarm.
function keepFocus() {
  const focused = document.activeElement;
  if (focused === document.body || $("log").contains(focused)) $("open-log").focus({ preventScroll: true });
}

$("log").onclose = keepFocus;
$("log-close").onclick = () => $("log").close();
$("log").onclick = (event) => event.target === $("log") && $("log").close(); // on the backdrop
