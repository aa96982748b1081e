/**
 * The tooltip inside its own frame: the far end of content/framed-tooltip.js.
 * A page can embed this frame too, but cannot know the secret that comes with a real connection.
 */
import { askSecret } from "../common/client.js";
import { copy } from "./clipboard.js";
import { pressOf } from "./keys.js";
import { page } from "./page.js";
import { Tooltip } from "./tooltip.js";

addEventListener("message", async ({ data, ports: [port] }) => {
  if (port && typeof data === "string" && data === (await askSecret())) serve(port);
});

/** @param {MessagePort} port */
function serve(port) {
  /** The number of the last order obeyed, by which the other end knows news that is out of date. */
  let order = 0;
  /** @type {((copied: boolean) => void) | undefined} */
  let onCopied;

  /** @param {string} type */
  const tell = (type, details = {}) => port.postMessage({ type, order, ...details });
  const created = Tooltip.create({ onClose: () => tell("closed"), onStep: (direction) => tell("step", { direction }) });

  // Only the document that had the key press may write to the clipboard.
  page.copy = async (text) =>
    (await copy(text)) ||
    new Promise((resolve) => {
      onCopied = resolve;
      tell("copy", { text });
    });

  const ready = created.then((tooltip) => {
    const report = () => tooltip.isOpen && tell("state", tooltip.state());
    new ResizeObserver(report).observe(tooltip.element);
    for (const type of ["click", "keydown"]) {
      tooltip.element.addEventListener(type, report);
    }
    // What reaches the window is not the tooltip's: a key for the page, or a click on the shadow around the card.
    addEventListener("keydown", (event) => tell("key", { press: { ...pressOf(event), code: event.code } }));
    addEventListener("click", () => tooltip.isPinned || tooltip.hide());
    addEventListener("blur", () => tell("blur"));
    return { tooltip, report };
  });

  port.onmessage = async ({ data: message }) => {
    const { tooltip, report } = await ready;
    order = message.order;
    if (message.type === "show") {
      page.source = () => message.source;
      tooltip.show(message.showing);
    } else if (message.type === "key") tooltip.handleKey(message.press);
    else if (message.type === "hide") tooltip.hide();
    else if (message.type === "copied") onCopied?.(message.copied);
    report();
  };
}
