import { saveSettings } from "../../common/settings.js";
import { html } from "../../tooltip/dom.js";
import { icon } from "../../tooltip/icons.js";
import { byId, followSettings, TRIGGERS } from "../shared/page.js";
import { menu, refill, row } from "./rows.js";

/** @import { Settings } from "../../common/settings.js" */

const THEMES = { auto: "Same as the system", light: "Light", dark: "Dark" };
const TEXT_SIZES = { small: "Small", medium: "Medium", large: "Large" };
const EXAMPLE_COUNTS = { 0: "None", 1: "One", 2: "Two", 3: "Three" };

export function offerReadingSettings() {
  return followSettings((settings) =>
    refill(byId("reading", HTMLElement), [
      row("Look up a word by", settingMenu(settings, "trigger", TRIGGERS)),
      row("Theme", settingMenu(settings, "theme", THEMES)),
      row("Text size", settingMenu(settings, "textSize", TEXT_SIZES)),
      row("Examples", settingMenu(settings, "exampleCount", EXAMPLE_COUNTS, Number)),
      row("Furigana in examples", furiganaSwitch(settings.furigana)),
      row("Off on these sites", siteList(settings.disabledSites), "Turn a site off with the toolbar button."),
    ]),
  );
}

/**
 * @param {Settings} settings
 * @param {keyof Settings} key
 * @param {Record<string, string>} labels
 * @param {(value: string) => string | number} [parse]
 */
function settingMenu(settings, key, labels, parse = String) {
  return menu(key, Object.entries(labels), String(settings[key]), (value) => saveSettings({ [key]: parse(value) }));
}

/** @param {boolean} on */
function furiganaSwitch(on) {
  const input = html("input", { id: "furigana", type: "checkbox", role: "switch", checked: on && "" });
  input.addEventListener("change", () => saveSettings({ furigana: input.checked }));
  return input;
}

/** @param {string[]} sites */
function siteList(sites) {
  const items = sites.map((site) => {
    const label = `Turn on for ${site}`;
    const button = html("button", { class: "tool", type: "button", "aria-label": label, title: label }, icon("close"));
    button.addEventListener("click", () => saveSettings({ disabledSites: sites.filter((other) => other !== site) }));
    return html("li", {}, site, button);
  });
  return items.length ? html("ul", { id: "sites" }, ...items) : html("small", {}, "None");
}
