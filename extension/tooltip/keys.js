/** Every command of the tooltip has a label and a key. Buttons, key presses and the list of keys all read this table. */

export const CONTROLS = {
  previous: { key: "ArrowLeft", cap: "←", label: "Previous word" },
  next: { key: "ArrowRight", cap: "→", label: "Next word" },
  senses: { key: "O", label: "Other senses" },
  parts: { key: "B", label: "Break into parts" },
  kanji: { key: "K", label: "Kanji" },
  why: { key: "W", label: "Why this sense" },
  choose: { key: "1", cap: "1–9", label: "Choose a sense" },
  undo: { key: "U", label: "Undo" },
  save: { key: "S", label: "Save this sense" },
  anki: { key: "A", label: "Add to Anki" },
  copy: { key: "C", label: "Copy" },
  speak: { key: "V", label: "Say the word" },
  example: { key: "E", label: "Read the example" },
  back: { key: "Backspace", cap: "⌫", label: "Back" },
  pin: { key: "P", label: "Pin" },
  close: { key: "Escape", cap: "Esc", label: "Close" },
  keys: { key: "?", label: "Keys" },
};

/** @typedef {keyof typeof CONTROLS | "part" | "uncorrect"} Command */
/** @typedef {Pick<KeyboardEvent, "key" | "ctrlKey" | "altKey" | "metaKey" | "shiftKey">} KeyPress */

const COMMAND_OF_KEY = new Map(
  Object.entries(CONTROLS).map(([command, { key }]) => [key.toLowerCase(), /** @type {Command} */ (command)]),
);

/**
 * @param {KeyPress} press
 * @param {boolean} vertical whether the text runs down the page
 * @returns {{command: Command, index: number} | undefined}
 */
export function commandOfKey({ key, ctrlKey, altKey, metaKey, shiftKey }, vertical) {
  const extendsSelection = shiftKey && key.startsWith("Arrow");
  if (ctrlKey || altKey || metaKey || extendsSelection) return undefined;
  if (/^[1-9]$/.test(key)) return { command: "choose", index: Number(key) - 1 };
  if (vertical && key === "ArrowDown") return { command: "next", index: 0 };
  if (vertical && key === "ArrowUp") return { command: "previous", index: 0 };
  const command = COMMAND_OF_KEY.get(key.toLowerCase());
  return command && { command, index: 0 };
}

/** Lets a child frame claim a key press without loading the tooltip. @param {KeyPress} press */
export function isTooltipKey(press) {
  return commandOfKey(press, false) !== undefined;
}

/** A key press as plain data, which a message can carry. @param {KeyPress} event */
export function pressOf({ key, ctrlKey, altKey, metaKey, shiftKey }) {
  return { key, ctrlKey, altKey, metaKey, shiftKey };
}
