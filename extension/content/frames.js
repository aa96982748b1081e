/** Where a frame lies in its parent. A window's index among its parent's is all that can be seen across origins. */

/** @import { Rect } from "./geometry.js" */

/** @returns {number[] | null} Null for a frame in a shadow root, which has no index. */
export function pathFromTop() {
  const path = [];
  for (let frame = /** @type {Window} */ (window); frame !== top; frame = frame.parent) {
    let index = frame.parent.length - 1;
    while (index >= 0 && frame.parent[index] !== frame) index--;
    if (index < 0) return null;
    path.unshift(index);
  }
  return path;
}

/**
 * @param {number} index A child frame of this one.
 * @param {Rect} rect In the child's viewport.
 * @returns {Rect | undefined} In ours.
 */
export function toParentFrame(index, rect) {
  const frames = /** @type {NodeListOf<HTMLIFrameElement>} */ (document.querySelectorAll("iframe, frame, object"));
  const element = [...frames].find((frame) => frame.contentWindow === window[index]);
  if (!element) return undefined;
  const box = element.getBoundingClientRect();
  const scale = box.width / element.offsetWidth;
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  /** @param {number} x */
  const across = (x) => box.left + (element.clientLeft + parseFloat(paddingLeft) + x) * scale;
  /** @param {number} y */
  const down = (y) => box.top + (element.clientTop + parseFloat(paddingTop) + y) * scale;
  return { left: across(rect.left), top: down(rect.top), right: across(rect.right), bottom: down(rect.bottom) };
}
