import { api } from "./browser.js";

/**
 * The name under which a tab's site is listed in `disabledSites`, or null where the extension does not run.
 * Asking the page spares us the permission to read every tab's address.
 * @param {number} tabId
 * @returns {Promise<string | null>}
 */
export function siteOfTab(tabId) {
  return api.tabs.sendMessage(tabId, { type: "site" }, { frameId: 0 }).catch(() => null);
}
