/** The WebExtension API. Both browsers give it promises under this name in Manifest V3. */
export const api = chrome;
