import { CONTROLS } from "../keys.js";
import { html } from "../dom.js";

/** Every key and what it does. */
export function keysPanel() {
  const rows = Object.values(CONTROLS).map((control) =>
    html(
      "div",
      {},
      html("dt", {}, html("kbd", {}, "cap" in control ? control.cap : control.key)),
      html("dd", {}, control.label),
    ),
  );
  return html("dl", { class: "keys" }, ...rows);
}
