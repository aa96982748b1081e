/**
 * Stands in for the Tooltip where a closed shadow root keeps no secrets: Firefox hands its nodes to the page through
 * `event.originalTarget` and the selection. The real one then runs in a frame of the extension's own origin.
 */
import { copy } from "../tooltip/clipboard.js";
import { BorrowedFocus } from "../tooltip/focus.js";
import { commandOfKey, pressOf } from "../tooltip/keys.js";
import { modalAt } from "../tooltip/modal.js";
import { page } from "../tooltip/page.js";
import { isOnTheWay } from "../tooltip/placement.js";
import { Overlay } from "./overlay.js";

/**
 * @import { KeyPress } from "../tooltip/keys.js"
 * @import { Listener, Showing, State } from "../tooltip/tooltip.js"
 */

export class FramedTooltip {
  #listener;
  /** @type {Overlay | undefined} */
  #overlay;
  /** @type {BorrowedFocus | undefined} */
  #focus;
  /** Set while open. @type {Showing | undefined} */
  #showing;
  /** What the frame last reported. @type {State | undefined} */
  #state;
  #order = 0;

  /** @param {Listener & {onBlur: () => void}} listener */
  constructor(listener) {
    this.#listener = listener;
    // The frame loads while the host starts.
    this.#overlayIn(document.documentElement);
  }

  get isPinned() {
    return this.#state?.isPinned ?? false;
  }

  /** @param {Showing} showing */
  show(showing) {
    const overlay = this.#overlayIn(modalAt(showing.anchor) ?? document.documentElement);
    overlay.open();
    if (showing.focus) this.#focus?.take();
    this.#showing = showing;
    this.#order++;
    this.#send({ type: "show", showing: { ...showing, focus: overlay.hasFocus }, source: page.source() });
  }

  hide() {
    if (!this.#showing) return;
    this.#send({ type: "hide" });
    this.#close();
  }

  /** @param {Event} event */
  owns(event) {
    return this.#overlay !== undefined && event.composedPath().includes(this.#overlay.host);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isNear(x, y) {
    return this.#showing && this.#state ? isOnTheWay(x, y, this.#showing.anchor, this.#state.reach) : false;
  }

  /** @param {KeyPress} press */
  handleKey(press) {
    const bound = this.#showing && commandOfKey(press, this.#showing.vertical);
    if (!bound || (bound.command === "choose" && !this.#state?.choices.includes(bound.index))) return false;
    this.#send({ type: "key", press: pressOf(press) });
    return true;
  }

  /** @param {any} message */
  async #hear(message) {
    const isCurrent = message.order === this.#order && this.#showing;
    if (message.type === "step") this.#listener.onStep(message.direction);
    else if (message.type === "blur") this.#listener.onBlur();
    else if (message.type === "copy") this.#send({ type: "copied", copied: await copy(message.text) });
    else if (message.type === "key") this.#overlay?.passToPage(message.press);
    else if (message.type === "closed" && isCurrent) this.#close();
    else if (message.type === "state" && isCurrent) {
      this.#state = message;
      this.#overlay?.catchPointerOver(message.box, /** @type {Showing} */ (this.#showing).anchor);
    }
  }

  #close() {
    this.#showing = this.#state = undefined;
    this.#focus?.giveBack();
    this.#overlay?.close();
    this.#listener.onClose();
  }

  /** @param {object} message */
  #send(message) {
    this.#overlay?.send({ ...message, order: this.#order });
  }

  /**
   * A frame that is moved loses its document, so each new parent gets a new one.
   * @param {ParentNode} parent
   */
  #overlayIn(parent) {
    if (this.#overlay?.isWorkingIn(parent)) return this.#overlay;
    this.#overlay?.host.remove();
    this.#overlay = new Overlay(parent, (message) => this.#hear(message));
    this.#focus = new BorrowedFocus(this.#overlay.frame);
    return this.#overlay;
  }
}
