// The person says when they are done. Until then the project is theirs.

import { act } from "clarify-react/state/actions";
import { isSaving } from "clarify-react/state/edits";
import { showDialog, tell } from "clarify-react/state/store";
import { commands, type Inbox, type ProjectSummary } from "../backend";
import { store } from "./store";

function isUnsent(): boolean {
  const { view } = store.getState();
  return view !== null && (view.controls.handover.held || isSaving(store));
}

/** Goes on at once, or when the person has said what becomes of their unsent answers. */
export function leave(goOn: () => unknown): void {
  if (isUnsent()) showDialog(store, { name: "send", goOn });
  else goOn();
}

/** Returns whether there is anything to send. */
export function offerToSend(): boolean {
  const buttons = store.getState().view?.controls.buttons ?? [];
  const isDue = isUnsent() || buttons.some(({ does }) => does === "send");
  if (isDue) showDialog(store, { name: "send" });
  return isDue;
}

export async function takeBack(): Promise<void> {
  const taken = await act(store, "It was not taken back.", commands.takeBack);
  if (!taken) return;
  tell(store, {
    message: taken.result.was_received
      ? "Taken back, but the agent had already gone on. Tell it to stop."
      : "Taken back. The agent waits until you send again.",
  });
}

export function newestFirst<T extends { since: string | null }>(items: T[]): T[] {
  // The times are all written alike, so their texts sort.
  return items.toSorted(({ since: a }, { since: b }) =>
    a === b ? 0 : (a ?? "") < (b ?? "") ? 1 : -1,
  );
}

export function nextProject(
  inbox: Inbox | null,
  shown: string | undefined,
): ProjectSummary | undefined {
  return newestFirst(inbox?.projects ?? []).find(
    ({ id, turn }) => turn === "yours" && id !== shown,
  );
}
