/** What belongs to the page: clicks on links and controls, and keys typed into fields. */
import { elementsAround, focusedElement } from "./flat-tree.js";

const ROLES = "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch textbox treeitem";
const CONTROLS = [
  "a[href], area[href], button, input, textarea, select, label, summary, :read-write",
  ...ROLES.split(" ").map((role) => `[role="${role}"]`),
].join();

/**
 * A hand-shaped pointer gives away the controls that scripts make out of plain elements.
 * @param {Element} element
 */
export function isControl(element) {
  return getComputedStyle(element).cursor === "pointer" || elementsAround(element).some((one) => one.matches(CONTROLS));
}

export function isTyping() {
  return focusedElement()?.matches("input, textarea, select, :read-write") ?? false;
}
