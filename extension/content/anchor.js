/** Where the tooltip should stand. */
import { parentOf } from "./flat-tree.js";
import { boxOf, boxesOf, isVertical, union } from "./geometry.js";

/** @import { Rect, Spot } from "./geometry.js" */

/**
 * The part of a word that is on the pointer's line, with its furigana.
 * @param {Range[]} ranges The word.
 * @param {Spot} spot The character under the pointer.
 * @returns {{anchor: Rect, vertical: boolean} | null} Null if it is no longer drawn.
 */
export function anchorOf(ranges, spot) {
  const [pointed, parent] = [boxOf(spot), parentOf(spot.node)];
  if (!pointed || !parent) return null;
  const vertical = isVertical(parent);
  const [middleX, middleY] = [pointed.x + pointed.width / 2, pointed.y + pointed.height / 2];
  /** @param {Rect} box */
  const isOnLine = (box) =>
    vertical ? box.left <= middleX && middleX <= box.right : box.top <= middleY && middleY <= box.bottom;

  /** @type {Rect[]} */
  const boxes = [pointed];
  for (const range of ranges) {
    const onLine = boxesOf(range).filter(isOnLine);
    const readings = onLine.length ? range.startContainer.parentElement?.closest("ruby")?.querySelectorAll("rt") : [];
    boxes.push(...onLine, ...[...(readings ?? [])].flatMap((reading) => [...reading.getClientRects()]));
  }
  return { anchor: union(boxes), vertical };
}
