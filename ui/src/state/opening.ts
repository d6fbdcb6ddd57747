// Going from the inbox to a project, and back.

import { attempt, isSaving, move, saveTyped, showDialog } from "clarify-react/app";
import { commands, type Opened, type Outcome } from "../backend";
import { store, useApp } from "./store";

/** Goes on at once, or when the person has said what becomes of their unsent answers. */
export function leave(goOn: () => unknown): void {
  saveTyped(store);
  const state = store.getState();
  const isUnsent = state.view && (state.view.controls.handover.held || isSaving(state));
  if (isUnsent) showDialog(store, { name: "send", goOn });
  else goOn();
}

/** `key` is that of a question or a decision in the file. */
export function openProject(
  project: string,
  file: string | null = null,
  key: string | null = null,
  then?: () => void,
): void {
  const enter = async (): Promise<void> => {
    const view = await attempt(
      store,
      "The project could not be opened.",
      commands.getProject(project),
    );
    if (!view) return;
    move(store, { to: "project", view, file, key });
    then?.();
  };
  if (project === store.getState().view?.id) void enter();
  else leave(enter);
}

export function showInbox(): void {
  leave(() => move(store, { to: "project", view: null }));
}

export function arriveAt({ root, project, file }: Opened): void {
  useApp.setState(({ recent }) => ({
    recent: [root, ...recent.filter((path) => path !== root)],
  }));
  if (project) openProject(project, file);
  else showInbox();
}

export async function open(command: Promise<Outcome<Opened | null>>): Promise<void> {
  const opened = await attempt(store, "That could not be opened.", command);
  if (opened) arriveAt(opened);
}
