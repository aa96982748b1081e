/** Lookups, asked for a little before the pointer needs them. */
import { request, watchLearnerData } from "../common/client.js";
import { JAPANESE } from "./language.js";

/** @import { Failure, LookupReply } from "../common/protocol.js" */
/** @import { Passage, Place } from "./passage.js" */

/** How many characters beyond the pointer are looked up ahead: about three words, into the next sentence too. */
const AHEAD = 8;

/**
 * The replies for the passage being read, by offset.
 * @type {{passage?: Passage, replies: Map<number, Promise<LookupReply | Failure>>}}
 */
let known = { replies: new Map() };
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ahead;

watchLearnerData(forgetReplies);

export function forgetReplies() {
  stopLookingAhead();
  known = { replies: new Map() };
}

/** @param {Place} place */
export function replyAt(place) {
  stopLookingAhead();
  return remembered(place);
}

/**
 * One request at a time, and each in a task of its own, so that neither the host nor the page is kept from the user.
 * @param {Place} place
 */
export function lookAhead({ passage, offset }) {
  stopLookingAhead();
  const limit = Math.min(offset + AHEAD, passage.glyphs.length - 1);
  let next = offset + 1;
  while (next <= limit && (known.replies.has(next) || !JAPANESE.test(passage.glyphs[next].char))) next++;
  if (next > limit || passage !== known.passage) return;
  const timer = (ahead = setTimeout(async () => {
    const reply = await remembered({ passage, offset: next });
    if (ahead === timer && !("error" in reply)) lookAhead({ passage, offset });
  }));
}

function stopLookingAhead() {
  clearTimeout(ahead);
  ahead = undefined;
}

/** @param {Place} place */
async function remembered({ passage, offset }) {
  if (passage !== known.passage) known = { passage, replies: new Map() };
  const { replies } = known;
  const asked = replies.get(offset) ?? request({ type: "lookup", text: passage.text, offset });
  replies.set(offset, asked);
  const reply = await asked;
  if ("error" in reply) replies.delete(offset);
  return reply;
}
