/** The tooltip's buttons. Each names a command, and one listener runs them all. */

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { CONTROLS } from "./keys.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Command } from "./keys.js" */

/**
 * The tooltip runs `command` when this is clicked.
 * @param {Command} command
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function commandButton(command, attributes, ...children) {
  return html("button", { type: "button", "data-command": command, ...attributes }, ...children);
}

/** @param {keyof typeof CONTROLS} command */
export function hint(command) {
  const { key, label } = CONTROLS[command];
  return { title: `${label} (${key})`, "aria-keyshortcuts": key };
}

/** @param {keyof typeof CONTROLS & IconName} command */
export function iconButton(command) {
  return commandButton(
    command,
    { class: "tool", "aria-label": CONTROLS[command].label, ...hint(command) },
    icon(command),
  );
}
