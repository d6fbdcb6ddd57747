// A colleague's reply that is dropped on the window, or pasted where nothing takes text.

import { ownCause, settle, showDialog, tell } from "clarify-react/app";
import { commands } from "../backend";
import { openProject } from "./opening";
import { store } from "./store";

export async function takeReply(text: string): Promise<void> {
  const found = await settle(commands.findReply(text));
  const preview = (): void => showDialog(store, { name: "receive", text });
  if (found.status === "error") tell(store, { message: ownCause(found.error) });
  else if (found.data?.project) openProject(found.data.project, found.data.file, null, preview);
  else if (store.getState().view) preview();
  else tell(store, { message: "If this is a colleague's reply, open its project first." });
}

export function handlePaste({ target, clipboardData }: ClipboardEvent): void {
  const isTyping = target instanceof Element && target.closest("textarea, input[type=text]");
  const text = clipboardData?.getData("text/plain");
  if (text?.trim() && !isTyping && !store.getState().dialog) void takeReply(text);
}
