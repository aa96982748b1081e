/** What the pointer asks for. It only watches: each event goes on to the page untouched. */
import { isControl } from "./controls.js";
import { isJapanese } from "./language.js";
import { placeOf } from "./passage.js";
import { elementsAt, spotAt } from "./pointer.js";
import { selectedSpan } from "./selection.js";

/**
 * @import { Settings } from "../common/settings.js"
 * @import { Spot } from "./geometry.js"
 * @import { Reader } from "./reader.js"
 * @import { AnyStage } from "./stage.js"
 */

/** A press that travels further than this many pixels is a drag. */
const DRAG = 5;

export class Triggers {
  /** @type {Settings["trigger"]} */
  mode = "click";
  #reader;
  #stage;
  /** @type {PointerEvent | undefined} */
  #pointer;
  /** @type {PointerEvent | undefined} */
  #press;
  /** The character last hovered over, or null for none. @type {Spot & {text: string} | null | undefined} */
  #hovered;

  /**
   * @param {Reader} reader
   * @param {AnyStage} stage
   */
  constructor(reader, stage) {
    this.#reader = reader;
    this.#stage = stage;
  }

  get isOverWord() {
    return Boolean(this.#hovered);
  }

  /** @param {PointerEvent} event */
  handle(event) {
    if (event.type === "pointerout") this.#pointerOut(event);
    else if (this.#stage.owns(event)) this.#enterTooltip();
    else if (event.type === "pointermove" || event.type === "pointerrawupdate") this.#move(event);
    else if (event.type === "pointerdown") this.#press = event;
    else if (event.type === "pointerup") this.#release(event);
    else if (event.type === "click" && !this.#wasDrag(event)) this.#click(event);
  }

  #enterTooltip() {
    this.#pointer = this.#press = undefined;
    // A word that the pointer crossed on its way in must not take the tooltip from under it.
    if (this.#hovered) this.#reader.cancel();
    this.#hovered = undefined;
    this.#stage.stay();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === "touch") return;
    // Chromium sends a move when the page shifts under a resting pointer.
    const hasMoved = event.clientX !== this.#pointer?.clientX || event.clientY !== this.#pointer.clientY;
    this.#pointer = event;
    if (!event.shiftKey && this.mode !== "hover") this.#hovered = undefined;
    else if (hasMoved && !event.buttons) this.#hover(event);
  }

  /** @param {PointerEvent} event */
  #pointerOut({ relatedTarget, pointerType }) {
    if (relatedTarget || pointerType === "touch") return;
    this.#pointer = undefined;
    if (this.mode === "hover" && this.#hovered) this.#leave();
  }

  /** @param {PointerEvent} event */
  #hover({ clientX: x, clientY: y }) {
    if (this.#stage.isPinned) return;
    if (this.#stage.isNear(x, y)) return this.#stage.stay();
    const spot = spotAt(x, y);
    const last = this.#hovered;
    if (spot && spot.node === last?.node && spot.offset === last.offset && spot.node.data === last.text) return;
    const place = japaneseAt(spot);
    if (!spot || !place) return this.#leave();
    this.#hovered = { ...spot, text: spot.node.data };
    if (!last) this.#stage.stay();
    this.#reader.lookUp(place, {});
  }

  #leave() {
    this.#reader.cancel();
    if (this.#hovered !== null) this.#stage.leave();
    this.#hovered = null;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (event.button !== 0) return this.#dismiss();
    if (!this.#wasDrag(event)) return;
    const shadowRoots = elementsAt(event.clientX, event.clientY).flatMap((element) => element.shadowRoot ?? []);
    if (this.mode === "shift" || !this.lookUpSelection(shadowRoots)) this.#dismiss();
  }

  /** @param {PointerEvent} event */
  #click(event) {
    if (this.#stage.isPinned) return;
    const { clientX: x, clientY: y, detail: count } = event;
    const isPlain = !(event.button || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey);
    // A count of 0 is a key pressed on a control. A third click selects the paragraph.
    const target = this.mode !== "shift" && isPlain && (count === 1 || count === 2) && elementsAt(x, y)[0];
    const place = target && !isControl(target) && japaneseAt(spotAt(x, y));
    if (place) this.#reader.lookUp(place, { focus: count === 1 });
    else this.#dismiss();
  }

  /** @returns {boolean} Whether the pointer rests on Japanese. */
  lookUpAtPointer() {
    const pointer = this.#stage.isPinned ? undefined : this.#pointer;
    const place = pointer && !pointer.buttons && japaneseAt(spotAt(pointer.clientX, pointer.clientY));
    if (place) this.#reader.lookUp(place, {});
    return Boolean(place);
  }

  /** @param {ShadowRoot[]} [shadowRoots] */
  lookUpSelection(shadowRoots) {
    const span = this.#stage.isPinned ? null : selectedSpan(shadowRoots);
    if (span) this.#reader.lookUp(span, { end: span.end });
    return Boolean(span);
  }

  #dismiss() {
    this.#reader.cancel();
    this.#stage.dismiss();
  }

  /** @param {PointerEvent} event */
  #wasDrag({ clientX, clientY }) {
    const press = this.#press;
    return (
      press?.pointerType !== "touch" && !!press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > DRAG
    );
  }
}

/** @param {Spot | null} spot */
function japaneseAt(spot) {
  const place = spot && placeOf(spot);
  return place && isJapanese(place) ? place : null;
}
