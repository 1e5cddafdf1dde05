// What the charts of spectra share.

import { FONT, TEXT } from "./chart.js";

// From base64 of float32, with null for a gap.
export function decode(text = "") {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return Array.from(new Float32Array(bytes.buffer), (value) => (Number.isFinite(value) ? value : null));
}

// From zero, with room for the names above the highest line.
export const intensityRange = (_, low, high) => [Math.min(low, 0), high > 0 ? high * 1.14 : 1];

// The canvas's y of the first curve's highest point between two indices.
function summit(chart, first, last) {
  const values = chart.data[1].slice(Math.max(first, 0), last + 1);
  const highest = values.reduce((most, value) => Math.max(most, value), 0);
  return chart.valToPos(highest, "y", true);
}

// The lines that come first are named first, and the others as zooming makes room.
// A species that has no name yet may have it beside its line.
export function nameLines(chart, lines = []) {
  const { ctx, bbox } = chart;
  const px = uPlot.pxRatio;
  const taken = [];
  const indexAt = (x) => chart.posToIdx((x - bbox.left) / px);
  ctx.save();
  Object.assign(ctx, { font: `${12 * px}px ${FONT}`, textAlign: "center", textBaseline: "bottom" });
  ctx.fillStyle = TEXT;
  for (const { wavelength_nm, species } of lines) {
    const lineX = chart.valToPos(wavelength_nm, "x", true);
    if (lineX < bbox.left || lineX > bbox.left + bbox.width) continue;
    const at = chart.valToIdx(wavelength_nm);
    const tip = summit(chart, at - 2, at + 2);
    const half = ctx.measureText(species).width / 2 + 2 * px;
    const isNamed = taken.some((other) => other.species === species);
    for (const shift of isNamed ? [0] : [0, half - 4 * px, 4 * px - half]) {
      const x = Math.min(Math.max(lineX + shift, bbox.left + half), ctx.canvas.width - half);
      const y = Math.max(summit(chart, indexAt(x - half), indexAt(x + half)) - 4 * px, 14 * px);
      // A name above a higher neighbour would be read as the neighbour's.
      if (tip - y > 6 * px + 0.1 * (chart.valToPos(0, "y", true) - tip)) continue;
      const isNear = (other) => Math.abs(other.x - x) < half + other.half + (isNamed ? 8 * px : 0);
      if (taken.some((other) => isNear(other) && Math.abs(other.y - y) < 14 * px)) continue;
      taken.push({ species, x, y, half });
      ctx.fillText(species, x, y);
      break;
    }
  }
  ctx.restore();
}
