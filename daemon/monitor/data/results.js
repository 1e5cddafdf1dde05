// Reading a burst and its posteriors, for every panel.

import { el, words } from "./elements.js";

export const posteriors = (burst) => Object.values(burst?.posteriors ?? {});
const gathered = (burst, key) =>
  Object.assign({}, ...posteriors(burst).map((posterior) => posterior[key]));
export const units = (burst) => ({ ...gathered(burst, "units"), ...burst?.units });
export const quantities = (burst) => Object.keys({ ...burst?.composition, ...gathered(burst, "parameters") });

export function estimates(burst, name) {
  const found = gathered(burst, "parameters")[name];
  const posterior = found && { value: found.median ?? found.mean, ...found };
  return { regression: burst.composition?.[name], posterior };
}

// "temperature_ev" in eV reads "temperature eV".
export function label(burst, name) {
  const unit = units(burst)[name] ?? "";
  const suffix = `_${unit.toLowerCase()}`;
  const bare = name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
  return el("div", {}, words(bare), el("small", {}, ` ${unit}`));
}

// It changes whenever there is something new to show of a burst.
export const burstKey = (burst) => [burst?.seq, burst?.time, posteriors(burst).length];

// Whether a posterior is still to come. The status can be a moment older than the burst.
export function awaitsPosterior(burst, status) {
  if (!burst || !status || burst.flags.includes("scan")) return false;
  const isLacking = posteriors(burst).length < status.sampling_models.length;
  return isLacking && (status.backlog > 0 || status.seq < burst.seq);
}
