import { request } from "../../common/client.js";
import { fill } from "../../tooltip/dom.js";
import { byId } from "../shared/page.js";

/** @import { Replies } from "../../common/protocol.js" */

const SHOWN_MS = 8000;
let timer = 0;

/**
 * @param {string} message
 * @param {HTMLElement} [offer] a button, which keeps the message up until the next one
 */
export function toast(message, offer) {
  const element = byId("toast", HTMLElement);
  fill(element, message, offer);
  clearTimeout(timer);
  if (!offer) timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}

/**
 * The host's reply, or nothing once its error has been shown.
 * @template {keyof Replies} Type
 * @param {{type: Type} & Record<string, unknown>} message
 * @returns {Promise<Replies[Type] | undefined>}
 */
export async function attempt(message) {
  const reply = await request(message);
  if (!("error" in reply)) return reply;
  toast(reply.error.message);
  return undefined;
}
