// Making elements and numbers. Strings become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

function make(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

export const el = (tag, attributes, ...children) => make(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  make(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const drawing = (...shapes) => svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...shapes);

const shown = new Map();

// Rebuilds an element only when its key changes, so that clicks, focus and selections survive a poll.
export function fill(id, key, children) {
  const text = JSON.stringify(key);
  if (shown.get(id) !== text) $(id).replaceChildren(...children());
  shown.set(id, text);
}

export const write = (id, text) => fill(id, text, () => [text]);

// With an interval's width, it gives enough decimals to tell the ends apart.
export function number(value, width) {
  if (value == null) return "–";
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-3)) return value.toExponential(1);
  const usual = size >= 1000 || size === 0 ? 0 : size >= 10 ? 1 : size >= 0.1 ? 2 : 3;
  return value.toFixed(Math.max(usual, width > 0 ? Math.min(Math.ceil(-Math.log10(width / 3)), 4) : 0));
}

export const count = (value) => (value == null ? "–" : Math.round(value).toLocaleString("en-US"));
export const utc = (seconds) => new Date(seconds * 1000).toJSON()?.slice(0, -5).replace("T", " ") ?? "–";
export const words = (name) => name.replaceAll("_", " ");
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const named = (result) => result.target ?? result.source;

export function duration(seconds) {
  const [size, unit] = seconds < 120 ? [1, "s"] : seconds < 7200 ? [60, "min"] : [3600, "h"];
  return `${Math.floor(seconds / size)} ${unit}`;
}
