/** Moves focus into the tooltip for keyboards and screen readers, and gives it back afterwards. */

export class BorrowedFocus {
  #card;
  /** @type {Element | null} */
  #owner = null;

  /** @param {HTMLElement} card */
  constructor(card) {
    this.#card = card;
  }

  /** Leaves focus alone where moving it would cost the page its caret or selection. */
  take() {
    if (this.#isHeld()) return;
    let owner = document.activeElement;
    while (owner?.shadowRoot?.activeElement) owner = owner.shadowRoot.activeElement;
    if (owner?.matches("input, textarea, iframe, :read-write") || getSelection()?.type === "Range") return;
    this.#owner = owner;
    this.#card.focus({ preventScroll: true });
  }

  giveBack() {
    if (this.#isHeld() && this.#owner instanceof HTMLElement) this.#owner.focus({ preventScroll: true });
    this.#owner = null;
  }

  #isHeld() {
    return /** @type {ShadowRoot} */ (this.#card.getRootNode()).activeElement !== null;
  }
}
