import { type RefObject, useLayoutEffect } from "react";
import { hasKeys } from "../keyboard/owner";
import { useShown, useStore } from "../state/store";
import { reveal } from "./useScrollAnchor";

/** Scrolls to this card and focuses it, each time that the person goes to it. */
export function useReveal(card: RefObject<HTMLElement | null>, key: string): void {
  const store = useStore();
  const request = useShown((state) => (state.active === key ? state.reveal : 0));
  useLayoutEffect(() => {
    if (!request || !card.current || request === store.revealed) return;
    // Clicking a card makes it active too, and must neither scroll nor take the focus.
    store.revealed = request;
    // Where a question wants words, the next keys are those, and must not be taken for shortcuts.
    const field =
      store.getState().isAnswering &&
      card.current.querySelector<HTMLElement>("[data-wants-words=true]");
    if (hasKeys(store)) (field || card.current).focus({ preventScroll: true });
    reveal(card.current);
  }, [store, card, request]);
}
