/** The commands that write to the learner's own data: correct, save, add to Anki, and undo. */

import { request } from "../common/client.js";
import { ask } from "./nested.js";
import { page } from "./page.js";
import { chosenSense, senseInContext } from "./visit.js";

/** @import { Answer } from "../common/protocol.js" */
/** @import { Card } from "./card.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @param {Card} card
 * @param {number} index the sense's place in the reply
 */
export async function choose(card, index) {
  const { visit } = card;
  const answer = visit?.reply.senses[index];
  if (!visit || !answer || !card.offers(index)) return;
  if (await ask(card, { type: "correct", ...senseInContext(visit, answer) })) await lookUpAgain(card, visit);
}

/** Takes back the last save or, failing that, the correction behind the answer. @param {Card} card */
export function undo(card) {
  return card.undo ? card.undo() : uncorrect(card);
}

/** @param {Card} card */
export async function uncorrect(card) {
  const { visit } = card;
  const correction = visit && chosenSense(visit)?.correction;
  if (!visit || correction === undefined) return;
  if ((await ask(card, { type: "uncorrect", correction })) && (await lookUpAgain(card, visit))) {
    card.report("Your choice is undone.");
  }
}

/** @param {Card} card */
export async function save(card) {
  const { visit } = card;
  const answer = visit && chosenSense(visit);
  if (!visit || !answer) return;
  const before = answer.saved;
  const reply = await ask(card, { type: "save", ...metSense(visit, answer) });
  if (!reply) return;
  markSaved(card, answer, "sense");
  // Deleting a word that was saved earlier would take its other sentences with it, so that is not offered.
  if (before === "sense") return card.report(`Saved this sentence under “${answer.glosses[0]}”.`);
  card.report(`Saved “${answer.glosses[0]}”.`, async () => {
    if (!(await ask(card, { type: "delete", word: reply.word }))) return;
    markSaved(card, answer, before);
    card.report("No longer saved.");
  });
}

/** @param {Card} card */
export async function addToAnki(card) {
  const { visit } = card;
  const answer = visit && chosenSense(visit);
  if (!visit || !answer) return;
  const reply = await request({ type: "anki-add", ...metSense(visit, answer) });
  if (card.visit !== visit) return;
  if ("error" in reply) {
    // The host saves the sense before it turns to Anki.
    const saved = reply.error.code.startsWith("anki-");
    if (saved) markSaved(card, answer, "sense");
    return card.report(saved ? `Saved, but not added to Anki. ${reply.error.message}` : reply.error.message);
  }
  answer.inAnki = true;
  markSaved(card, answer, "sense");
  card.report(reply.added ? `Added “${answer.glosses[0]}” to Anki.` : "Anki has this card already.");
}

/** Marks a saved sense that Anki has. A closed Anki is no news. @param {Card} card */
export async function checkAnki(card) {
  const { visit } = card;
  const answer = visit && chosenSense(visit);
  if (!visit || answer?.saved !== "sense" || answer.inAnki) return;
  const reply = await request({ type: "anki-has", entry: answer.entry, sense: answer.sense });
  if ("error" in reply || !reply.has || card.visit !== visit) return;
  answer.inAnki = true;
  card.redraw();
}

/**
 * A sentence quoted in the tooltip was not met on this page.
 * @param {Visit} visit
 * @param {Answer} answer
 */
function metSense(visit, answer) {
  return { ...senseInContext(visit, answer), ...(visit.quoted ? {} : page.source()) };
}

/**
 * @param {Card} card
 * @param {Answer} answer
 * @param {Answer["saved"]} saved
 */
function markSaved(card, answer, saved) {
  answer.saved = saved;
  card.redraw();
}

/**
 * @param {Card} card
 * @param {Visit} visit
 */
async function lookUpAgain(card, { text, end, quoted, reply: { offset } }) {
  const reply = await ask(card, { type: "lookup", text, offset, end });
  if (reply) card.replace({ text, end, quoted, reply });
  return Boolean(reply);
}
