/** Marks the word with the CSS Custom Highlight API, which leaves the page's nodes and selection as they are. */

const NAME = "bunmyaku";
/** Translucent, and with no colour for the text, so that it suits light pages, dark pages and text layers alike. */
const RULE = `::highlight(${NAME}) { background-color: rgb(255 190 40 / 0.4) }`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @param {Range[]} ranges */
export function highlight(ranges) {
  for (const range of ranges) addRule(/** @type {Document | ShadowRoot} */ (range.startContainer.getRootNode()));
  CSS.highlights.set(NAME, new Highlight(...ranges));
}

export function clearHighlight() {
  if (sheet) CSS.highlights.delete(NAME);
}

/**
 * The rule stays once it is added, because adding or removing it restyles the whole tree.
 * @param {Document | ShadowRoot} root
 */
function addRule(root) {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(RULE);
  }
  // Firefox hides this list from content scripts behind an Xray wrapper (bug 1751346).
  const sheets = /** @type {typeof root} */ (Reflect.get(root, "wrappedJSObject") ?? root).adoptedStyleSheets;
  if (!sheets.includes(sheet)) sheets.push(sheet);
}
