// Making elements and numbers. Strings become text nodes, never markup.

export const $ = (id) => document.getElementById(id);

// An attribute may be a handler, such as `onclick`. Empty children are left out.
function make(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const el = (tag, attributes, ...children) => make(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  make(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const drawing = (...shapes) =>
  svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...shapes);

const shown = new Map();

// Rebuilds an element only when its key changes, so that clicks and selections survive a poll.
// If the focus was inside it, it goes to the new element with the same `data-key`.
export function fill(id, key, children) {
  const text = JSON.stringify(key);
  if (shown.get(id) === text) return;
  shown.set(id, text);
  const place = $(id);
  const focused = place.contains(document.activeElement) && document.activeElement.dataset.key;
  place.replaceChildren(...children());
  if (focused) place.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export const write = (id, text) => fill(id, text, () => [text]);

// Without an `action`, the button does nothing. One that is `disabled` would drop the keyboard's focus.
export function setAction(id, action) {
  $(id).setAttribute("aria-disabled", !action);
  $(id).onclick = action || null;
}

// A click that the browser should keep, to open a link in another tab.
export const opensTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

const MOST_DECIMALS = 6;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

// As in print: 1.5×10¹³.
function scientific(value, digits) {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const raised = exponent.replace("+", "").replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[digit]);
  return `${Number(mantissa)}×10${raised}`;
}

function usualDecimals(size) {
  if (size >= 1000 || size === 0) return 0;
  if (size >= 10) return 1;
  return size >= 0.1 ? 2 : Math.ceil(-Math.log10(size)) + 1;
}

// With an interval's width, it has enough decimals to tell the ends apart, and none that is far finer.
export function number(value, width) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e7) return scientific(value, 3);
  let decimals = usualDecimals(size);
  if (width > 0) {
    const needed = Math.ceil(-Math.log10(width / 3));
    decimals = Math.max(0, needed, Math.min(decimals, needed + 2, 2));
  }
  if (decimals > MOST_DECIMALS && size > 0 && size < 1e-4) return scientific(value, 2);
  const text = value.toFixed(Math.min(decimals, MOST_DECIMALS));
  return Number(text) === 0 ? text.replace("-", "") : text;
}

// A round number on an axis.
export function tick(value) {
  if (!Number.isFinite(value)) return "";
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 1e-4)) return scientific(value, 4);
  return (value || 0).toLocaleString("en-US", { maximumSignificantDigits: 7 });
}

export const count = (value) => (value == null ? "–" : Math.round(value).toLocaleString("en-US"));
export const plural = (n, one, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;
export const utc = (seconds) => new Date(seconds * 1000).toJSON()?.slice(0, -5).replace("T", " ") ?? "–";
export const words = (name) => name.replaceAll("_", " ");
export const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const named = (result) => result.target ?? result.source;

export function duration(seconds) {
  const [size, unit] = seconds < 120 ? [1, "s"] : seconds < 7200 ? [60, "min"] : [3600, "h"];
  return `${Math.floor(seconds / size)} ${unit}`;
}
