type Key = Pick<KeyboardEvent, "key" | "code" | "shiftKey">;

/**
 * What a key means as a shortcut, in lower case. Latin layouts go by the character, so that AZERTY
 * and Dvorak work; others go by where the key is.
 */
export function meaningOf({ key, code, shiftKey }: Key): string {
  const isLatin = /^[ -~]+$/.test(key) && !["Process", "Unidentified", "Dead"].includes(key);
  // Russian layouts have "." and "," on the slash key.
  if (code === "Slash" && (!isLatin || key === "." || key === ",")) return shiftKey ? "?" : "/";
  return (!isLatin && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/** WebKit ends the composition before the Enter that confirms it, and marks that key with 229. */
export function isComposing(event: Pick<KeyboardEvent, "isComposing" | "keyCode">): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** The key that goes with a letter for a command. */
export function modifierName(): string {
  return navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";
}

export const TEXT_FIELD = "textarea, select, input:not([type=radio], [type=checkbox])";
export const STEPS: Partial<Record<string, 1 | -1>> = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

export function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

export function hasModifier(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}
