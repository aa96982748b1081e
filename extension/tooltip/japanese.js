/** Sets Japanese text, and finds the character under the pointer in text that was set here. */

import { html } from "./dom.js";

/** @import { Piece } from "../common/protocol.js" */

const JAPANESE_RUN = /([\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー]+)/u;

/** @param {string} text */
export function hasKanji(text) {
  return /\p{Ideographic}/u.test(text);
}

/**
 * Pieces as nodes, with furigana, and one mark around the word that was looked up.
 * @param {Piece[]} pieces
 */
export function setPieces(pieces) {
  /** @type {(HTMLElement | string)[]} */
  const nodes = [];
  /** @type {HTMLElement | undefined} */
  let mark;
  for (const piece of pieces) {
    const node = piece.reading ? html("ruby", {}, piece.text, html("rt", {}, piece.reading)) : piece.text;
    if (!piece.mark) {
      mark = undefined;
      nodes.push(node);
    } else if (mark) {
      mark.append(node);
    } else {
      nodes.push((mark = html("mark", {}, node)));
    }
  }
  return nodes;
}

/**
 * @param {string} text
 * @param {string} [className]
 */
export function japanese(text, className) {
  return html("span", { lang: "ja", class: className }, text);
}

/**
 * English that may quote Japanese, such as a usage note. What it quotes can be looked up.
 * @param {string} text
 */
export function mixed(text) {
  return text.split(JAPANESE_RUN).map((run, index) => (index % 2 ? japanese(run, "quote") : run));
}

/**
 * Cuts the characters from `start` to `end` into pieces, marking those inside `spans`.
 * @param {string} text
 * @param {{start: number, end: number}} sentence
 * @param {{start: number, end: number}[]} spans
 * @returns {Piece[]}
 */
export function markSpans(text, { start, end }, spans) {
  return Array.from(text)
    .slice(start, end)
    .map((character, index) => ({
      text: character,
      mark: spans.some((span) => span.start <= start + index && start + index < span.end),
    }));
}

/**
 * The text of `element` without its furigana, and the code point at (x, y), which is -1 if there is none.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
export function textAtPoint(element, x, y) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  /** @type {string[]} */
  const characters = [];
  let offset = -1;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.localName === "rt") continue;
    let unit = 0;
    for (const character of node.nodeValue ?? "") {
      range.setStart(node, unit);
      range.setEnd(node, (unit += character.length));
      const { left, right, top, bottom } = range.getBoundingClientRect();
      if (left <= x && x <= right && top <= y && y <= bottom) offset = characters.length;
      characters.push(character);
    }
  }
  return { text: characters.join(""), offset };
}
