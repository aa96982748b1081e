/**
 * The text of a textarea or an input has no nodes to measure or highlight. An invisible copy, laid exactly over the
 * field, has; and the field's own caret and selection are never touched.
 */
import { spotIn } from "./geometry.js";
import { JAPANESE, languageOf } from "./language.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const READABLE_TYPES = new Set(["textarea", "text", "search", "button", "submit", "reset"]);
const COPIED = `font-family font-size font-weight font-style font-stretch font-feature-settings font-kerning line-height
  letter-spacing word-spacing tab-size text-align text-indent text-transform text-spacing-trim text-autospace
  white-space-collapse text-wrap-mode overflow-wrap word-break line-break direction writing-mode
  padding-top padding-right padding-bottom padding-left`.split(/\s+/);

/** @type {{host: HTMLElement, box: HTMLElement, text: Text} | undefined} */
let copy;

/**
 * @param {Element | null | undefined} element
 * @returns {element is Field}
 */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * @param {Field} field
 * @param {number} x
 * @param {number} y
 */
export function spotInField(field, x, y) {
  const style = getComputedStyle(field);
  if (isSecret(field, style) || !JAPANESE.test(field.value)) return null;

  const { host, box, text } = (copy ??= makeCopy());
  if (!host.isConnected) document.documentElement.append(host);
  if (!box.matches(":popover-open")) box.showPopover();
  if (text.data !== field.value) text.data = field.value;
  box.lang = languageOf(field);

  const { left, top, width } = field.getBoundingClientRect();
  const pageZoom = host.currentCSSZoom;
  const scale = width / field.offsetWidth / pageZoom;
  box.style.cssText = `all: initial; position: fixed; left: 0; top: 0; overflow: hidden; box-sizing: border-box;
    color: transparent; pointer-events: none; user-select: none; align-content: ${field.type === "textarea" ? "start" : "center"};
    width: ${field.clientWidth}px; height: ${field.clientHeight}px; transform-origin: 0 0;
    transform: translate(${left / pageZoom}px, ${top / pageZoom}px) scale(${scale})
      translate(${field.clientLeft}px, ${field.clientTop}px)`;
  for (const name of COPIED) box.style.setProperty(name, style.getPropertyValue(name));
  if (field.type !== "textarea") box.style.whiteSpace = "pre";
  box.scrollTo(field.scrollLeft, field.scrollTop);
  return spotIn(text, x, y);
}

export function removeFieldCopy() {
  copy?.host.remove();
  copy = undefined;
}

/**
 * A password stays one when the page shows it as plain text, or masks a text field itself.
 * @param {Field} field
 * @param {CSSStyleDeclaration} style
 */
function isSecret(field, style) {
  const isMasked = /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
  return !READABLE_TYPES.has(field.type) || isMasked || /password/i.test(field.getAttribute("autocomplete") ?? "");
}

function makeCopy() {
  const host = document.createElement("bunmyaku-field");
  host.style.cssText = "all: initial !important; display: contents !important";
  const box = Object.assign(document.createElement("div"), { popover: "manual", inert: true });
  const text = box.appendChild(new Text());
  host.attachShadow({ mode: "closed" }).append(box);
  return { host, box, text };
}
