import { Bar } from "./bar.js";
import { commandButton, hint, iconButton } from "./controls.js";
import { fill, html } from "./dom.js";
import { CONTROLS } from "./keys.js";
import { PANELS } from "./panels/index.js";
import { problem } from "./problem.js";
import { summary, wayBack } from "./summary.js";
import { subjectOf } from "./visit.js";

/** @import { HostError } from "../common/protocol.js" */
/** @import { PanelName } from "./panels/index.js" */
/** @import { Visit } from "./visit.js" */

/** What is inside the tooltip: the visit on top of a trail of nested lookups, at most one open panel, and a status line. */
export class Card {
  exampleCount = 2;
  pin = iconButton("pin");
  /** Takes back what the status line reports. @type {(() => Promise<void>) | undefined} */
  undo;
  /** @type {Visit[]} */
  #trail = [];
  /** @type {PanelName | undefined} */
  #openPanel;
  #scrolled = false;
  #body = html("div", { class: "body" });
  #bar = new Bar();
  #panel = html("div", { class: "panel", role: "group" });
  #status = html("div", { class: "status", role: "status" });
  #announcer = html("div", { class: "unseen", role: "status" });
  element = html(
    "div",
    { class: "card", popover: "manual", role: "dialog", "aria-label": "Bunmyaku dictionary", lang: "en", tabindex: -1 },
    this.#body,
    html("div", { class: "corner" }, this.pin, iconButton("close")),
    html("div", { class: "foot" }, this.#status, this.#bar.element),
    this.#panel,
    this.#announcer,
  );

  constructor() {
    this.element.addEventListener("scroll", () => (this.#scrolled = true));
  }

  /** The visit that is drawn. */
  get visit() {
    return this.#trail.at(-1);
  }

  /** The visit that came from the page. @returns {Visit | undefined} */
  get firstVisit() {
    return this.#trail[0];
  }

  /** @param {Visit} visit */
  start(visit) {
    this.#follow([visit]);
  }

  /** @param {Visit} visit */
  push(visit) {
    this.#follow([...this.#trail, visit]);
  }

  /** @param {Visit} visit */
  replace(visit) {
    this.#follow(this.#trail.with(-1, visit));
  }

  back() {
    if (this.#trail.length > 1) this.#follow(this.#trail.slice(0, -1));
  }

  clear() {
    this.#follow([]);
  }

  /** @param {HostError} error */
  fail(error) {
    this.clear();
    fill(this.#body, problem(error));
  }

  /** Draws the visit again after a change to it. The panel and the status line stay. */
  redraw() {
    const { visit } = this;
    this.#keepFocus(this.#body);
    this.#bar.element.hidden = !visit;
    if (!visit) return fill(this.#body);
    fill(this.#body, this.#trail.length > 1 && wayBack(visit), ...summary(visit.reply, this.exampleCount));
    this.#bar.update(visit, this.#openPanel);
  }

  /** Whether a sense is on show to be chosen. A stray digit must not store a correction. @param {number} index */
  offers(index) {
    return this.element.querySelector(`.choose[data-index="${index}"]`) !== null;
  }

  /** @param {PanelName} name */
  async togglePanel(name) {
    const { visit } = this;
    if (!visit || !PANELS[name].applies(visit)) return;
    const opening = this.#openPanel !== name;
    this.#openPanel = opening ? name : undefined;
    this.#bar.update(visit, this.#openPanel);
    const content = opening && (await PANELS[name].build(visit));
    if (this.visit !== visit || (opening && this.#openPanel !== name)) return;
    this.#keepFocus(this.#panel);
    this.#panel.ariaLabel = CONTROLS[name].label;
    fill(this.#panel, content);
    const { scrollHeight, clientHeight } = this.element;
    if (opening) this.element.scrollTop = Math.min(this.#body.offsetHeight, scrollHeight - clientHeight);
  }

  /**
   * @param {string} message
   * @param {() => Promise<void>} [undo]
   */
  report(message, undo) {
    this.undo = undo;
    this.#keepFocus(this.#status);
    fill(this.#status, message, undo && " ", undo && commandButton("undo", { class: "link", ...hint("undo") }, "Undo"));
  }

  /** @param {Visit[]} trail */
  #follow(trail) {
    // Setting scrollTop forces a layout, which a hover has no time for.
    if (this.#scrolled) this.element.scrollTop = 0;
    this.#scrolled = false;
    this.#trail = trail;
    this.#openPanel = undefined;
    this.#keepFocus(this.#panel);
    fill(this.#panel);
    this.report("");
    this.redraw();
    const subject = this.visit && subjectOf(this.visit);
    const doubt = this.visit?.reply.unsure ? "perhaps " : "";
    fill(
      this.#announcer,
      subject && html("span", { lang: "ja" }, subject.reading),
      subject && `: ${doubt}${subject.meaning}`,
    );
  }

  /** Focus would fall back to the page when the element that has it is removed. @param {Element} leaving */
  #keepFocus(leaving) {
    const { activeElement } = /** @type {ShadowRoot} */ (this.element.getRootNode());
    if (leaving.contains(activeElement)) this.element.focus({ preventScroll: true });
  }
}
