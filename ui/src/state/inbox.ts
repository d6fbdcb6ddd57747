// Keeps the inbox current.

import { attempt, tell } from "clarify-react/app";
import { commands, type Inbox, type InboxPatch } from "../backend";
import { openProject } from "./opening";
import { store, useApp } from "./store";

/** As the backend last told it. */
let told: Inbox | undefined;
/** The last run's rows, which stand in for those that are yet to be read. */
let remembered = window.clarifyLastInbox?.projects ?? [];

/** A message only: whoever is typing goes on typing. */
function announceRequest(before: Inbox, next: Inbox): void {
  const { view, dialog, toast } = store.getState();
  if (!view || dialog || toast?.problem) return;
  const known = new Set(before.projects.map(({ id }) => id));
  const request = next.projects.find(({ id, asker }) => asker && !known.has(id));
  if (request)
    tell(store, {
      message: `${request.asker?.agent} has a question about ${request.name}.`,
      action: { label: "Show me", run: () => openProject(request.id) },
    });
}

export function receiveInbox(next: Inbox): void {
  if (told && next.revision <= told.revision) return;
  if (told) announceRequest(told, next);
  told = next;
  const read = new Set(remembered.length > 0 ? next.projects.map(({ id }) => id) : []);
  remembered = next.is_partial ? remembered.filter(({ id }) => !read.has(id)) : [];
  useApp.setState({ inbox: { ...next, projects: [...next.projects, ...remembered] } });
}

/** Returns the revision that it has then. */
export async function rereadInbox(): Promise<number | undefined> {
  const inbox = await attempt(store, "The projects could not be read.", commands.getInbox());
  if (inbox) receiveInbox(inbox);
  return inbox?.revision;
}

export function receiveInboxPatch({ base, inbox, gone }: InboxPatch): void {
  if (!told) return;
  if (told.revision < base) return void rereadInbox();
  const rows = new Map([...told.projects, ...inbox.projects].map((row) => [row.id, row]));
  for (const id of gone) rows.delete(id);
  receiveInbox({ ...inbox, projects: [...rows.values()] });
}
