// The person says when they are done. Until then the project is theirs.

import { act, tell } from "clarify-react/app";
import { type Controls, commands } from "../backend";
import { store } from "./store";

/** Whether the person has done their part. */
export function isOver({ turn, handover }: Controls): boolean {
  return (turn === "agent" || turn === "done") && handover.sent !== null && !handover.held;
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
