// The app's keys, besides those of the screens.

import { hasModifier, isIn, meaningOf, STEPS, TEXT_FIELD } from "clarify-react/keyboard/keys";
import { showDialog } from "clarify-react/state/store";
import { ownWindow } from "../../backend";
import { store, useInbox } from "../../state/store";
import { undoArchiving } from "../inbox/archiving";
import { archiveFocusedRow, focusQuery, moveAmongRows, openFirstRow } from "../inbox/rowKeys";

type Action = (() => unknown) | undefined;

function inInbox(key: string, event: KeyboardEvent): Action {
  const step = STEPS[key];
  if (step) return () => moveAmongRows(step);
  if (event.repeat) return undefined;
  const enter = isIn(event, "button") ? undefined : openFirstRow;
  return {
    enter,
    e: archiveFocusedRow,
    "/": focusQuery,
    escape: () => useInbox.setState({ query: "" }),
  }[key];
}

function actionFor(event: KeyboardEvent): Action {
  const { view, dialog } = store.getState();
  const key = meaningOf(event);
  const isInInbox = !view && !dialog && !isIn(event, TEXT_FIELD);
  if (event.defaultPrevented || event.altKey) return undefined;
  if (!hasModifier(event)) return isInInbox ? inInbox(key, event) : undefined;
  if (key === "k")
    return () => showDialog(store, dialog?.name === "palette" ? null : { name: "palette" });
  if (key === "q") return async () => (await ownWindow()).close();
  return key === "z" && isInInbox ? undoArchiving : undefined;
}

export function handleKey(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
