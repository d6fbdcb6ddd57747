// WebKit hands a page its keys one at a time, and its clicks at once. So on a busy page a click
// overtakes the keys that were typed before it, which would then be lost or land on another card.

import type { Store } from "../state/store";

/** Keys that have queued up follow each other faster than this. */
const REST_MS = 60;
/** A slow save must not hold back every click. */
const LONGEST_SAVE_MS = 500;

const FOCUSABLE = "textarea, select, input, button, a, summary, [tabindex]";

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function replay(target: Element, click: MouseEvent): void {
  target.closest<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  target.dispatchEvent(new MouseEvent("click", click));
}

/** Holds back a click that comes while the screen is taking keys, until it has them all. */
export function keepClicksBehindKeys(store: Store, signal: AbortSignal): void {
  let hasNewKey = false;
  let typing: Promise<void> | undefined;
  let isHeld = false;
  const rest = async (): Promise<void> => {
    while (hasNewKey) {
      hasNewKey = false;
      await pause(REST_MS);
      // A draft goes through the process that holds the keys, so this lasts while that one is busy.
      await Promise.race([store.queue, pause(LONGEST_SAVE_MS)]);
    }
    typing = undefined;
  };
  const noteKey = ({ target, repeat }: KeyboardEvent): void => {
    if (repeat || !(target instanceof Node && store.root?.contains(target))) return;
    hasNewKey = true;
    typing ??= rest();
  };
  const holdFocus = (press: MouseEvent): void => {
    isHeld = press.isTrusted && typing !== undefined && press.target !== document.activeElement;
    if (isHeld) press.preventDefault();
  };
  const holdClick = async (click: MouseEvent): Promise<void> => {
    const { target } = click;
    // A key that presses a button counts no clicks.
    if (!isHeld || click.detail === 0 || !(target instanceof Element)) return;
    isHeld = false;
    click.preventDefault();
    click.stopImmediatePropagation();
    await typing;
    replay(target, click);
  };
  const early = { capture: true, signal };
  addEventListener("keydown", noteKey, early);
  addEventListener("keyup", noteKey, early);
  addEventListener("mousedown", holdFocus, early);
  addEventListener("click", holdClick, early);
}
