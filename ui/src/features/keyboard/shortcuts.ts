// The app's keys, besides those of the screens.

import { chordOf, isIn, isPrintable, STEPS, showDialog, TEXT_FIELD } from "clarify-react/app";
import { ownWindow } from "../../backend";
import { store, useApp } from "../../state/store";
import { undoArchiving } from "../inbox/archiving";
import { archiveFocusedRow, focusQuery, moveAmongRows, openFirstRow } from "../inbox/rowKeys";

type Action = (() => unknown) | undefined;

function inInbox(event: KeyboardEvent, chord: string | undefined): Action {
  const { key, target } = event;
  const step = STEPS[key];
  if (step) return () => moveAmongRows(step);
  if (event.repeat) return undefined;
  if (chord) return { e: archiveFocusedRow, f: focusQuery, z: undoArchiving }[chord];
  if (key === "Escape") return () => useApp.setState({ query: "" });
  // As on a card, what is typed goes into the one field.
  if (isPrintable(event) && key !== " ") focusQuery();
  return key === "Enter" && !isIn(target, "button") ? openFirstRow : undefined;
}

function actionFor(event: KeyboardEvent): Action {
  const { view, dialog } = store.getState();
  const chord = chordOf(event);
  if (event.defaultPrevented) return undefined;
  if (chord === "k")
    return () => showDialog(store, dialog?.name === "palette" ? null : { name: "palette" });
  if (chord === "q") return async () => (await ownWindow()).close();
  return view || dialog || isIn(event.target, TEXT_FIELD) ? undefined : inInbox(event, chord);
}

export function handleKey(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
