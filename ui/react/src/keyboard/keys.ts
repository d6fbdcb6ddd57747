export const TEXT_FIELD = "textarea, select, input:not([type=radio], [type=checkbox])";
export const STEPS: Partial<Record<string, 1 | -1>> = { ArrowDown: 1, ArrowUp: -1 };

/** The key that goes with a letter for a command. */
export const MODIFIER = globalThis.navigator?.userAgent.includes("Mac") ? "⌘" : "Ctrl";

type Key = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey">;

/**
 * The key that is pressed with the modifier, in lower case. Latin layouts go by the character, so
 * that AZERTY and Dvorak work; others go by where the key is.
 */
export function chordOf({ key, code, ctrlKey, metaKey, altKey }: Key): string | undefined {
  // Windows reports AltGr as Ctrl with Alt.
  if (altKey || !(MODIFIER === "⌘" ? metaKey : ctrlKey)) return undefined;
  // Russian layouts have a full stop on the slash key.
  if (code === "Slash" && key === ".") return "/";
  return (/^[ -~]$/.test(key) || !code.startsWith("Key") ? key : code.slice(3)).toLowerCase();
}

/** Whether the key writes something, by itself or through an input method. */
export function isPrintable({ key, ctrlKey, metaKey, altKey }: Key): boolean {
  const writes = [...key].length === 1 || key === "Process" || key === "Dead";
  return writes && !metaKey && (!ctrlKey || altKey);
}

/** WebKit ends the composition before the Enter that confirms it, and marks that key with 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function isIn(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}
