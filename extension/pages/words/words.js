/** The word list. The host searches and pages it, so the page holds only what has been scrolled to. */

import { request } from "../../common/client.js";
import { fill } from "../../tooltip/dom.js";
import { problem } from "../../tooltip/problem.js";
import { counted } from "../shared/format.js";
import { addMasthead, byId, followSettings, onSearch } from "../shared/page.js";
import { exportWords, restoreBackup } from "./files.js";
import { correctionRow, wordRow } from "./rows.js";

const KINDS = {
  words: { noun: "saved sense", none: "Nothing saved yet. Look up a word and press S to keep it, with its sentence." },
  corrections: {
    noun: "correction",
    none: "No corrections yet. When a sense is wrong, choose the right one in the tooltip.",
  },
};

const list = byId("list", HTMLElement);
const more = byId("more", HTMLButtonElement);
const query = byId("query", HTMLInputElement);
const backup = byId("backup", HTMLInputElement);

/** @typedef {{kind: keyof typeof KINDS, query: string, total: number, next?: number, loading?: boolean}} Listing */
/** @type {Listing} */
let listing = { kind: "words", query: "", total: 0 };

/** @param {Partial<Listing>} [changes] */
function restart(changes) {
  listing = { ...listing, ...changes, next: undefined, loading: false };
  query.hidden = listing.kind !== "words";
  return loadPage(listing);
}

/** @param {Listing} asked */
async function loadPage(asked) {
  if (asked.loading) return;
  asked.loading = true;
  const reply = await request({ type: asked.kind, query: asked.query, before: asked.next });
  asked.loading = false;
  if (asked !== listing) return;
  fill(byId("problem", HTMLElement), "error" in reply && problem(reply.error));
  if ("error" in reply) return;
  if (asked.next === undefined) fill(list);
  if ("words" in reply) for (const word of reply.words) list.append(wordRow(word, removeRow));
  else for (const correction of reply.corrections) list.append(correctionRow(correction, removeRow));
  Object.assign(asked, { total: reply.total, next: reply.next });
  more.hidden = reply.next === undefined;
  showCount();
}

/** @param {HTMLElement} row */
function removeRow(row) {
  (row.nextElementSibling?.querySelector("button") ?? list).focus({ preventScroll: true });
  row.remove();
  listing.total -= 1;
  showCount();
}

function showCount() {
  const { noun, none } = KINDS[listing.kind];
  const searched = listing.kind === "words" && listing.query;
  const count = counted(listing.total, noun);
  fill(byId("count", HTMLElement), searched ? `${count} with “${searched}”` : listing.total ? count : none);
}

addMasthead("words");
followSettings();
onSearch(query, (words) => restart({ query: words }));
for (const radio of byId("kind", HTMLElement).querySelectorAll("input")) {
  radio.addEventListener("change", () => restart({ kind: /** @type {Listing["kind"]} */ (radio.value) }));
}
more.addEventListener("click", () => loadPage(listing));
new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && loadPage(listing), {
  rootMargin: "50%",
}).observe(more);

for (const button of byId("files", HTMLElement).querySelectorAll("button")) {
  const { format } = button.dataset;
  button.addEventListener("click", () => (format ? exportWords(format) : backup.click()));
}
backup.addEventListener("change", async () => {
  const [file] = backup.files ?? [];
  if (file && (await restoreBackup(file))) await restart();
  backup.value = "";
});

// Words saved in other tabs appear on coming back, unless the reader is part of the way down the list.
document.addEventListener("visibilitychange", () => !document.hidden && scrollY === 0 && restart());
restart();
