import { type RefObject, useLayoutEffect } from "react";
import { useApp } from "../../state/store";
import { reveal } from "./useScrollAnchor";

/** Scrolls to this card and focuses it, each time that the person goes to it. */
export function useReveal(card: RefObject<HTMLElement | null>, key: string): void {
  const request = useApp((state) => (state.active === key ? state.reveal : 0));
  useLayoutEffect(() => {
    if (!request || !card.current || request === handled) return;
    handled = request;
    // Where a question wants words, the next keys are those, and must not be taken for shortcuts.
    const field =
      useApp.getState().isAnswering &&
      card.current.querySelector<HTMLElement>("[data-wants-words=true]");
    (field || card.current).focus({ preventScroll: true });
    reveal(card.current);
  }, [card, request]);
}

/** Clicking a card makes it active too, and must neither scroll nor take the focus. */
let handled = 0;
