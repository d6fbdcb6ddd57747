// The person says when they are done. Until then the project is theirs.

import { act, isSaving, saveTyped, showDialog, tell } from "clarify-react/app";
import { type Controls, commands, type Inbox, type ProjectSummary } from "../backend";
import { press } from "../features/project/effects";
import { openProject, showInbox } from "./opening";
import { store, useApp } from "./store";

/** Goes on at once, or when the person has said what becomes of their unsent answers. */
export function leave(goOn: () => unknown): void {
  saveTyped(store);
  const state = store.getState();
  const isUnsent = state.view && (state.view.controls.handover.held || isSaving(state));
  if (isUnsent) showDialog(store, { name: "send", goOn });
  else goOn();
}

/** Whether the person has done their part. */
export function isOver({ turn, handover }: Controls): boolean {
  return (turn === "agent" || turn === "done") && handover.sent !== null && !handover.held;
}

/** Presses the bar's main button, unless that would change something unasked. */
export function takeNextStep(): boolean {
  const { view } = store.getState();
  const main = view?.controls.buttons[0];
  if (view && isOver(view.controls)) {
    const next = nextProject(useApp.getState().inbox, view.id);
    if (next) openProject(next.id);
    else showInbox();
  } else if (main && (main.does === "send" || main.does.startsWith("show_"))) press(main);
  else return false;
  return true;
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

/** The agents that are stalled come first, and of those the one that has waited longest. */
export function inInboxOrder(projects: ProjectSummary[]): ProjectSummary[] {
  const all = newestFirst(projects);
  const stalled = all.filter(({ group }) => group === "stalled").reverse();
  return [...stalled, ...all.filter(({ group }) => group !== "stalled")];
}

export function isSampleIn(inbox: Inbox | null, project: string): boolean {
  return inbox?.projects.find(({ id }) => id === project)?.is_sample ?? false;
}

/** Samples lead to samples, and real work to real work. */
export function nextProject(inbox: Inbox | null, shown: string): ProjectSummary | undefined {
  const isSample = isSampleIn(inbox, shown);
  return inInboxOrder(inbox?.projects ?? []).find(
    ({ id, turn, is_sample }) => turn === "yours" && id !== shown && is_sample === isSample,
  );
}
