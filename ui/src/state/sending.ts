// The person says when they are done. Until then the project is theirs.
import { commands, type ProjectSummary } from "../backend";
import { act } from "./actions";
import { isSaving } from "./edits";
import { type AppState, showDialog, tell, useApp } from "./store";

function isUnsent(): boolean {
  const { view } = useApp.getState();
  return view !== null && (view.controls.handover.held || isSaving());
}

/** Goes on at once, or when the person has said what becomes of their unsent answers. */
export function leave(goOn: () => unknown): void {
  if (isUnsent()) showDialog({ name: "send", goOn });
  else goOn();
}

/** What Enter does once nothing is left to go to. */
export function finish(otherwise: string): void {
  const buttons = useApp.getState().view?.controls.buttons ?? [];
  if (isUnsent() || buttons.some(({ does }) => does === "send")) showDialog({ name: "send" });
  else tell({ message: otherwise });
}

export async function takeBack(): Promise<void> {
  const taken = await act("It was not taken back.", commands.takeBack);
  if (!taken) return;
  tell({
    message: taken.result.was_received
      ? "Taken back, but the agent had already gone on. Tell it to stop."
      : "Taken back. The agent waits until you send again.",
  });
}

export function newestFirst<T extends { since: string | null }>(items: T[]): T[] {
  const time = ({ since }: T): number => Date.parse(since ?? "") || 0;
  return items.toSorted((a, b) => time(b) - time(a));
}

export function nextProject({ inbox, view }: AppState): ProjectSummary | undefined {
  return newestFirst(inbox?.projects ?? []).find(
    ({ id, turn }) => turn === "yours" && id !== view?.id,
  );
}
