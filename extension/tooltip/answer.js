/** One sense: its meaning first, then the word, its grammar and its examples. */

import { html } from "./dom.js";
import { hasKanji, japanese, mixed, setPieces } from "./japanese.js";
import { pitchContour } from "./pitch.js";

/** @import { Answer, Example, Piece } from "../common/protocol.js" */

/** @param {string[]} glosses */
export function meaning([first = "", ...rest]) {
  return html("p", { class: "meaning" }, html("strong", {}, first), rest.map((gloss) => `; ${gloss}`).join(""));
}

/** @param {Piece[]} furigana */
export function headword(furigana) {
  return html("span", { class: "headword", lang: "ja" }, ...setPieces(furigana));
}

/** The headword with its pitch and marks. @param {Answer} answer */
export function wordLine(answer) {
  const { pitch } = answer;
  return html(
    "div",
    { class: "word" },
    headword(answer.furigana ?? [{ text: answer.headword }]),
    ...(pitch?.accents.slice(0, 2).map((accent) => pitchContour(pitch.morae, accent)) ?? []),
    marks(answer),
  );
}

/** @param {Answer} answer */
export function marks({ common, jlpt, frequency, saved, inAnki }) {
  return html(
    "span",
    { class: "marks" },
    saved === "sense" && html("span", { class: "pill" }, inAnki ? "in Anki" : "saved"),
    saved === "word" &&
      html("span", { class: "pill new", title: "You saved this word in another sense" }, "new meaning"),
    common && html("span", {}, "common"),
    jlpt !== undefined && html("span", { title: `JLPT level N${jlpt}` }, `N${jlpt}`),
    frequency && html("span", { title: "Rank among the most frequent words" }, frequency.label),
  );
}

/** Parts of speech and usage notes. @param {Answer} answer */
export function grammar({ parts_of_speech = [], notes = [] }) {
  const words = [parts_of_speech.join(", "), ...notes].filter(Boolean);
  return words.length > 0 && html("p", { class: "grammar" }, ...mixed(words.join(" · ")));
}

/** The way from the dictionary form to the word as written. @param {Answer} answer */
export function inflection({ steps = [] }) {
  const items = steps.map(({ form, label }) => html("li", {}, japanese(form), html("small", {}, ...mixed(label))));
  return steps.length > 1 && html("ol", { class: "steps", "aria-label": "Inflection" }, ...items);
}

function modelWrittenMark() {
  return html("small", { title: "A language model wrote this example" }, " · model-written");
}

/** @param {Example[]} shown */
export function examples(shown) {
  const items = shown.map(({ ja_pieces, en_pieces, model_written }) =>
    html(
      "li",
      {},
      html("p", { class: "quote", lang: "ja" }, ...setPieces(ja_pieces)),
      html("p", { class: "translation" }, ...setPieces(en_pieces), model_written && modelWrittenMark()),
    ),
  );
  return items.length > 0 && html("ul", { class: "examples", "aria-label": "Examples" }, ...items);
}

/**
 * @param {Answer} answer in full
 * @param {number} exampleCount
 */
export function answerDetails(answer, exampleCount) {
  return [wordLine(answer), grammar(answer), inflection(answer), examples(answer.examples.slice(0, exampleCount))];
}

/**
 * A headword for lists, with its reading after it. One in kana gets its kanji instead, to tell it from its homophones.
 * @param {{headword: string, reading: string, forms?: string[]}} word
 */
export function wordWithReading({ headword, reading, forms = [] }) {
  const aside = reading === headword ? forms.find(hasKanji) : reading;
  return html(
    "span",
    { class: "spelling", lang: "ja" },
    headword,
    aside !== headword && aside && html("small", {}, aside),
  );
}

/** The ranker is never quite certain, so this never says 100% or 0%. @param {number} probability */
export function percentage(probability) {
  const percent = Math.min(99, Math.round(probability * 100));
  return percent < 1 ? "<1%" : `${percent}%`;
}
