/** @import { Rect } from "./placement.js" */

/** A fullscreen element of these kinds draws no children. */
const CHILDLESS = "video, iframe, canvas, img, object, embed";

/**
 * The modal dialog or fullscreen element that the word is in. All outside it is inert, even in the top layer.
 * @param {Rect} word
 */
export function modalAt({ left, top, right, bottom }) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  let element = document.elementFromPoint(x, y);
  for (let inner; (inner = element?.shadowRoot?.elementFromPoint(x, y)) && inner !== element;) element = inner;
  for (; element; element = flatParent(element)) {
    if (element.matches(":modal") && !element.matches(CHILDLESS)) return element.shadowRoot ?? element;
  }
  return undefined;
}

/** @param {Element} element */
function flatParent({ assignedSlot, parentElement, parentNode }) {
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}
