import type { MouseEvent, ReactNode } from "react";
import { saveTyped } from "./cards/entries";
import { isIn, TEXT_FIELD } from "./keyboard/keys";
import type { Store } from "./state/store";

/**
 * A host's header or footer. Its buttons leave the keyboard in the screen's field, since on a busy
 * page WebKit lets a click overtake the keys that were typed before it.
 */
export function HostSlot({ store, children }: { store: Store; children: ReactNode }): ReactNode {
  const keepKeyboard = (event: MouseEvent): void => {
    const focused = document.activeElement;
    const isTyping = isIn(focused, TEXT_FIELD) && store.root?.contains(focused);
    if (!isTyping || !isIn(event.target, "button")) return;
    event.preventDefault();
    store.hasKeys = true;
    saveTyped(store);
  };
  return (
    children && (
      // biome-ignore lint/a11y/noStaticElementInteractions: this only keeps the keyboard in the field
      <div style={{ display: "contents" }} onMouseDown={keepKeyboard}>
        {children}
      </div>
    )
  );
}
