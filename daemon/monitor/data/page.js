// Polls the monitor, and keeps what the reader has chosen.

import { quantities, showBurst, showBursts } from "./bursts.js";
import { $, el, fill, joined, named, write } from "./elements.js";
import { showHealth, showStale } from "./health.js";
import { drawProfile, drawSpectrum } from "./plots.js";

const POLL_MS = 250;
const PAGE_BURSTS = 50;
const view = { state: null, spectrum: null, opened: null, older: null, quantity: null };

async function get(path, patience_ms) {
  const response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(patience_ms) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function choose(change) {
  Object.assign(view, change);
  if (view.state) render();
}

async function look(key, path) {
  try {
    choose({ [key]: await get(path, 60000) });
  } catch (error) {
    write("bursts-title", `Cannot open: ${error.message}`);
  }
}

function render() {
  const { state, opened } = view;
  const bursts = view.older ?? state.bursts;
  // Live, the newest burst whose posterior has come; the list is fresher than an opened burst's copy.
  const sampled = state.bursts.slice(0, state.status?.backlog + 2).find((b) => Object.keys(b.posteriors).length);
  const burst = opened ? state.bursts.find((b) => b.seq === opened.burst.seq) ?? opened.burst : sampled ?? state.bursts[0];
  const { profile } = opened ?? state, { spectrum } = opened ?? view;
  const regressed = Object.keys(profile?.units ?? {});
  const names = regressed.length ? regressed : quantities(burst);
  const quantity = names.includes(view.quantity) ? view.quantity : names[0];

  $("back").hidden = !opened;
  const which = spectrum && (opened ? [named(burst), "clean mean, and last good raw shot"] : [named(spectrum), `shot ${spectrum.shot}`]);
  write("spectrum-title", which ? joined(...which, spectrum.elements.join(" ")) : "none");
  drawSpectrum(spectrum);
  write("depth-title", profile ? named(profile) : "");
  write("depth-note", drawProfile(profile, quantity));
  fill("quantities", [names, quantity], () => names.map((name) =>
    Object.assign(el("button", { "aria-pressed": name === quantity }, name), { onclick: () => choose({ quantity: name }) })));
  showBurst(burst);
  showBursts(bursts, quantity, opened?.burst.seq, (seq) => look("opened", `burst/${seq}`));
  $("newest").disabled = !view.older;
  $("older").disabled = bursts.length < PAGE_BURSTS;
  $("older").onclick = () => look("older", `before/${bursts.at(-1).seq}`);
}

async function pollState() {
  const state = await get("state", 4000).catch(() => null);
  if (!state) return showStale("The data below is stale: the monitor does not answer. Is `shotline monitor` running?");
  if (state.status?.journal !== view.state?.status?.journal) Object.assign(view, { opened: null, older: null, spectrum: null });
  showHealth(state);
  choose({ state });
}

let drawn = null;

async function pollSpectrum() {
  const status = view.state?.status, wanted = `${status?.journal} ${status?.shots}`;
  if (!status || view.state.stale || view.opened || wanted === drawn) return;
  const newest = view.state.bursts[0];
  let spectrum = await get("spectrum", 60000);
  // A restarted daemon has no latest shot, but its journal has the last burst's spectrum.
  if (!spectrum && newest) {
    const past = (await get(`burst/${newest.seq}`, 60000)).spectrum;
    spectrum = past && { ...past, source: newest.source, target: newest.target, shot: "mean" };
  }
  drawn = wanted;
  choose({ spectrum });
}

// One request at a time, so that a slow monitor or browser is never buried.
async function repeat(poll) {
  for (;;) await Promise.all([poll().catch(console.error), new Promise((done) => setTimeout(done, POLL_MS))]);
}

$("back").onclick = () => choose({ opened: null });
$("newest").onclick = () => choose({ older: null });
addEventListener("keydown", (event) => event.key === "Escape" && choose({ opened: null }));
repeat(pollState);
repeat(pollSpectrum);
