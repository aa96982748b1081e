/** The sections that open under the bar. None is built until it is opened. */

import { hasKanji } from "../japanese.js";
import { chosenSense, shownSenses, subjectOf } from "../visit.js";
import { kanjiPanel } from "./kanji.js";
import { keysPanel } from "./keys.js";
import { partsPanel } from "./parts.js";
import { sensesPanel } from "./senses.js";
import { whyPanel } from "./why.js";

/** @import { Visit } from "../visit.js" */
/** @typedef {"senses" | "parts" | "kanji" | "why" | "keys"} PanelName */
/** @typedef {{applies: (visit: Visit) => boolean, build: (visit: Visit) => HTMLElement | Promise<HTMLElement>}} Panel */

/** @type {Record<PanelName, Panel>} */
export const PANELS = {
  senses: { applies: (visit) => otherSenseCount(visit) > 0, build: sensesPanel },
  parts: { applies: ({ reply }) => Boolean(reply.parts?.length), build: partsPanel },
  kanji: { applies: (visit) => hasKanji(subjectOf(visit).word), build: kanjiPanel },
  why: { applies: (visit) => Boolean(chosenSense(visit)), build: whyPanel },
  keys: { applies: () => true, build: keysPanel },
};

/** @param {Visit} visit */
export function otherSenseCount({ reply }) {
  return reply.senses.length - shownSenses(reply).length;
}
