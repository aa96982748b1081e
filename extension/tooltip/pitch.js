/** Draws pitch accent: a dot for each mora, high or low, and a hollow one for a particle that follows. */

import { svg } from "./dom.js";

const KANA_WIDTH = 12;
const HIGH = 4;
const LOW = 12;
const BASELINE = 28;
const HEIGHT = 31;

/**
 * @param {string[]} morae
 * @param {number} accent the pitch falls after this mora, or never if it is 0
 */
export function pitchContour(morae, accent) {
  let width = 0;
  const points = [...morae, ""].map((mora, index) => {
    const room = KANA_WIDTH * Math.max(1, mora.length * 0.9) + 1;
    width += room;
    return { mora, x: width - room / 2, y: isHigh(index + 1, accent) ? HIGH : LOW };
  });
  return svg(
    "svg",
    { class: "pitch", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": describe(morae.length, accent) },
    svg("title", {}, describe(morae.length, accent)),
    svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    ...points.map(({ mora, x, y }) => svg("circle", { cx: x, cy: y, r: 2.2, class: !mora && "particle" })),
    ...points.map(({ mora, x }) => mora && svg("text", { x, y: BASELINE, lang: "ja" }, mora)),
  );
}

/**
 * Tokyo pitch: the first mora is low unless the fall comes right after it.
 * @param {number} mora counted from 1
 * @param {number} accent
 */
function isHigh(mora, accent) {
  if (mora === 1) return accent === 1;
  return accent === 0 || mora <= accent;
}

/**
 * @param {number} length
 * @param {number} accent
 */
function describe(length, accent) {
  return accent ? `Pitch falls after mora ${accent} of ${length}` : "Pitch rises and stays high";
}
