import { request } from "../../common/client.js";
import { wordWithReading } from "../../tooltip/answer.js";
import { html } from "../../tooltip/dom.js";
import { disclosure } from "../../tooltip/panels/senses.js";
import { problem } from "../../tooltip/problem.js";

/** @import { Answer } from "../../common/protocol.js" */

/** The senses that match a Japanese or English query, under their words. The first is open. @param {string} query */
export async function searchResults(query) {
  const reply = await request({ type: "search", query });
  if ("error" in reply) return [problem(reply.error)];
  const entries = Map.groupBy(/** @type {Answer[]} */ (reply.senses), ({ entry }) => entry);
  if (!entries.size)
    return [html("p", { class: "note", role: "status" }, `The dictionary has nothing for “${query}”.`)];
  const list = html("ul", { class: "sheet" }, ...Array.from(entries.values(), entryRow));
  list.querySelector("details")?.toggleAttribute("open");
  return [list];
}

/** @param {Answer[]} senses of one entry */
function entryRow(senses) {
  const rows = senses.map(({ entry, sense, glosses }) =>
    disclosure(html("summary", {}, glosses.join("; ")), { entry, sense }),
  );
  return html("li", {}, html("h2", {}, wordWithReading(senses[0])), html("div", {}, ...rows));
}
