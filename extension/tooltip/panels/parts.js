import { wordWithReading } from "../answer.js";
import { commandButton } from "../controls.js";
import { html } from "../dom.js";

/** @import { Visit } from "../visit.js" */

/** The words inside a compound or expression. Each can be looked up. @param {Visit} visit */
export function partsPanel({ reply }) {
  const rows = (reply.parts ?? []).map(({ text, reading, gloss }, index) =>
    html(
      "li",
      {},
      commandButton(
        "part",
        { "data-index": index },
        wordWithReading({ headword: text, reading }),
        html("span", {}, gloss),
      ),
    ),
  );
  return html("ul", { class: "parts" }, ...rows);
}
