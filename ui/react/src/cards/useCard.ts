import { type ComponentProps, useLayoutEffect, useRef } from "react";
import { move } from "../cursor/move";
import { isIn, TEXT_FIELD } from "../keyboard/keys";
import { reveal } from "../questions/useScrollAnchor";
import { find, type Store, useShown, useStore } from "../state/store";

/** A saved answer is selected, so that typing starts afresh. */
function focusWithin(card: HTMLElement | undefined, goesOn = false): void {
  const field = card?.querySelector("textarea");
  const end = field?.value.length ?? 0;
  (field ?? card)?.focus({ preventScroll: true });
  field?.setSelectionRange(goesOn || field.dataset.saved !== "true" ? end : 0, end);
}

/** Gives the keyboard to the active card. */
export function focusField(store: Store, goesOn = false): void {
  focusWithin(find(store, "article[data-active=true]"), goesOn);
}

/** The props that make an article a card: it becomes the active one, and then has the keyboard. */
export function useCard(key: string): ComponentProps<"article"> & { "data-active": boolean } {
  const store = useStore();
  const ref = useRef<HTMLElement>(null);
  const request = useShown((state) => (state.active === key ? state.reveal : undefined));
  useLayoutEffect(() => {
    if (request === undefined || !ref.current) return;
    const isAsked = request !== store.revealed;
    store.revealed = request;
    if (store.hasKeys && (isAsked || document.activeElement === document.body))
      focusWithin(ref.current);
    if (isAsked) reveal(ref.current);
  }, [store, request]);

  const activate = (): void => {
    if (store.getState().active !== key) move(store, { to: "touched", key });
  };
  // Whoever selects the card's text keeps the selection.
  const takeKeyboard = (): void => {
    const isTaken = store.getState().dialog || isIn(document.activeElement, `${TEXT_FIELD}, .menu`);
    if (!isTaken && getSelection()?.type !== "Range") focusField(store);
  };
  return {
    ref,
    tabIndex: -1,
    "data-active": request !== undefined,
    // A pointer activates on release: cards change their shape then, which would move its aim.
    onFocus: ({ currentTarget }) => currentTarget.matches(":active") || activate(),
    onClickCapture: activate,
    onClick: () => queueMicrotask(takeKeyboard),
  };
}
