// The keyboard's place among the rows of the inbox.

import { useLayoutEffect } from "react";
import { store, useApp } from "../../state/store";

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
  if (!next && step < 0 && useApp.getState().query) focusQuery();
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
      const row = rows()[position]?.dataset.row;
      if (row) useApp.setState({ place: { row, position } });
    };
    const restore = (): void => {
      if (document.activeElement !== document.body || store.getState().dialog) return;
      const [all, { place }] = [rows(), useApp.getState()];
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
