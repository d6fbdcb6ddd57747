import type { DOMAttributes } from "react";
import type { Store } from "../state/store";

/**
 * The handlers that make a card the active one. A pointer does so on release: cards change their
 * shape then, which would move the button mid-click.
 */
export function activation(store: Store, key: string): DOMAttributes<HTMLElement> {
  const activate = (): void => store.setState({ active: key });
  return {
    onClickCapture: activate,
    onFocus: (event) => {
      if (!event.currentTarget.matches(":active")) activate();
    },
  };
}
