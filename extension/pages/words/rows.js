import { headword, meaning } from "../../tooltip/answer.js";
import { html } from "../../tooltip/dom.js";
import { icon } from "../../tooltip/icons.js";
import { setPieces } from "../../tooltip/japanese.js";
import { counted, day } from "../shared/format.js";
import { attempt, toast } from "./toast.js";

/** @import { Correction, Encounter, Piece, SavedWord } from "../../common/protocol.js" */
/** @import { IconName } from "../../tooltip/icons.js" */
/** @typedef {(row: HTMLElement) => void} OnGone */

/**
 * @param {SavedWord} word
 * @param {OnGone} onGone
 */
export function wordRow({ id, headword: spelling, furigana, glosses, encounters, encounter_count: count }, onGone) {
  const anki = tool("anki", `Add ${spelling} to Anki`, async () => {
    const reply = await attempt({ type: "anki-add", word: id });
    if (!reply) return;
    anki.classList.add("on");
    toast(reply.added ? "Added to Anki." : "Anki has this card already.");
  });
  const remove = deleteButton(
    `Delete ${spelling}`,
    async () => (await attempt({ type: "delete", word: id })) && onGone(row),
  );
  const earlier = count - encounters.length;
  const row = listRow(
    furigana,
    glosses,
    [
      ...encounters.map((encounter) => encounterItem(encounter, count > 1)),
      earlier > 0 &&
        html("li", { class: "source" }, `and ${counted(earlier, "earlier sentence")}, which a backup includes`),
    ],
    [anki, remove],
  );
  return row;
}

/**
 * @param {Correction} correction
 * @param {OnGone} onGone
 */
export function correctionRow({ id, headword: text, glosses, pieces, date }, onGone) {
  const undo = html("button", { class: "link", type: "button" }, "Undo");
  undo.addEventListener("click", async () => (await attempt({ type: "uncorrect", correction: id })) && onGone(row));
  const row = listRow([{ text }], glosses, [sentenceItem(pieces, day(date))], [undo]);
  return row;
}

/**
 * @param {Piece[]} furigana
 * @param {string[]} glosses
 * @param {(HTMLElement | false)[]} sentences
 * @param {HTMLElement[]} tools
 */
function listRow(furigana, glosses, sentences, tools) {
  return html(
    "li",
    {},
    headword(furigana),
    html("div", {}, meaning(glosses), html("ul", { class: "examples" }, ...sentences)),
    html("div", { class: "tools" }, ...tools),
  );
}

/**
 * @param {Encounter} encounter
 * @param {boolean} removable
 */
function encounterItem({ id, pieces, title, url, date }, removable) {
  const page = url ? html("a", { href: url, target: "_blank", rel: "noreferrer" }, title || url) : title;
  const remove = deleteButton("Delete this sentence", async () => {
    if (await attempt({ type: "delete", encounter: id })) item.remove();
  });
  const item = sentenceItem(pieces, day(date), page && html("span", { class: "page" }, page), removable && remove);
  return item;
}

/**
 * @param {Piece[]} pieces
 * @param {...import("../../tooltip/dom.js").Child} source
 */
function sentenceItem(pieces, ...source) {
  return html(
    "li",
    {},
    html("p", { class: "quote", lang: "ja" }, ...setPieces(pieces)),
    html("p", { class: "source" }, ...source),
  );
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 */
function tool(name, label, onClick) {
  const button = html("button", { class: "tool", type: "button", "aria-label": label, title: label }, icon(name));
  button.addEventListener("click", onClick);
  return button;
}

/**
 * Deleting cannot be undone, so the button asks first, in place. A double click does not answer for the reader.
 * @param {string} label
 * @param {() => unknown} onConfirmed
 */
function deleteButton(label, onConfirmed) {
  const button = tool("remove", label, ({ detail: clicks }) => {
    if (!button.classList.contains("asking")) ask(true);
    else if (clicks < 2) onConfirmed();
  });
  /** @param {boolean} asking */
  const ask = (asking) => {
    button.classList.toggle("asking", asking);
    button.ariaLabel = asking ? `${label}: press again to confirm` : label;
    button.replaceChildren(asking ? "Delete?" : icon("remove"));
  };
  button.addEventListener("blur", () => ask(false));
  return button;
}
