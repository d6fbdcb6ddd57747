// The keyboard's place among the rows of the inbox.

import { useLayoutEffect } from "react";
import { store, useInbox } from "../../state/store";

/** Outlasts a visit to a project. */
let place = { row: "", position: 0 };

function rows(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-row]")];
}

export function focusQuery(): void {
  document.querySelector<HTMLInputElement>("#query")?.select();
  document.getElementById("query")?.focus();
}

export function moveAmongRows(step: 1 | -1): void {
  const focused = document.activeElement;
  const at = rows().findIndex(
    (row) => row === focused || (row.nextElementSibling === focused && row.matches(".project-row")),
  );
  const next = rows()[at < 0 ? 0 : at + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
  if (!next && step < 0 && useInbox.getState().query) focusQuery();
}

export function openFirstRow(): void {
  rows()[0]?.click();
}

export function archiveFocusedRow(): void {
  document.activeElement?.closest(".line")?.querySelector<HTMLElement>("[data-archives]")?.click();
}

/** Gives the keyboard back to the row that had it, or to the one that has taken its place. */
export function useRowFocus(): void {
  useLayoutEffect(() => {
    const note = ({ target }: FocusEvent): void => {
      const position = rows().indexOf(target as HTMLElement);
      if (position >= 0) place = { row: (target as HTMLElement).dataset.row ?? "", position };
    };
    const restore = (): void => {
      if (document.activeElement !== document.body || store.getState().dialog) return;
      const all = rows();
      (
        all.find(({ dataset }) => dataset.row === place.row) ??
        all[place.position] ??
        all.at(-1)
      )?.focus();
    };
    const observer = new MutationObserver(restore);
    observer.observe(document.body, { subtree: true, childList: true });
    addEventListener("focusin", note);
    restore();
    return () => {
      observer.disconnect();
      removeEventListener("focusin", note);
    };
  }, []);
}
