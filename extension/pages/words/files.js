/** Files pass between the page and the host in pieces, since a native message holds at most 1 MiB. */

import { html } from "../../tooltip/dom.js";
import { counted } from "../shared/format.js";
import { attempt, toast } from "./toast.js";

/** Counted in code points, so that no piece ends in half a character. */
const BACKUP_PIECE = /.{1,200000}/gsu;
const DOWNLOAD_GRACE_MS = 60_000;

/** @param {string} format */
export function exportWords(format) {
  return oneAtATime(async () => {
    toast("Exporting…");
    const bytes = [];
    /** @type {number | undefined} */
    let position;
    for (;;) {
      const reply = await attempt({ type: "export", format, position });
      if (!reply) return false;
      bytes.push(Uint8Array.from(atob(reply.data), (character) => character.charCodeAt(0)));
      position = reply.next;
      if (position !== undefined) continue;
      download(new Blob(bytes, { type: reply.mime }), reply.filename);
      toast(`Exported ${reply.filename}.`);
      return true;
    }
  });
}

/** Adds a backup's words to those that are here. @param {File} file */
export function restoreBackup(file) {
  return oneAtATime(async () => {
    toast("Restoring…");
    const pieces = (await file.text()).match(BACKUP_PIECE) ?? [""];
    for (const [position, data] of pieces.entries()) {
      const reply = await attempt({ type: "import", data, position, last: position === pieces.length - 1 });
      if (!reply) return false;
      if (!reply.added) continue;
      const { words, encounters, corrections } = reply.added;
      toast(
        `Added ${counted(words, "sense")}, ${counted(encounters, "sentence")} and ${counted(corrections, "correction")}.`,
      );
    }
    return true;
  });
}

/** The host follows one transfer at a time, whichever tab it comes from. @param {() => Promise<boolean>} transfer */
function oneAtATime(transfer) {
  return navigator.locks.request("file-transfer", transfer);
}

/**
 * @param {Blob} blob
 * @param {string} filename
 */
function download(blob, filename) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
