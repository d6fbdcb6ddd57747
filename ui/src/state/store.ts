import { modifierName } from "clarify-react/keyboard/keys";
import { newStore, showDialog } from "clarify-react/state/store";
import { create } from "zustand";
import { commands, events, type Inbox, type Sent } from "../backend";
import { showInbox } from "./opening";
import { offerToSend } from "./sending";

declare module "clarify-react/state/store" {
  /** Where a dialog interrupts something, `goOn` goes on with that. */
  interface Dialogs {
    palette: unknown;
    decline: unknown;
    connect: unknown;
    settings: { goOn?: () => unknown };
    send: { goOn?: () => unknown };
    sent: { sent: Sent };
  }
}

/** Its `view` is null in the inbox. */
export const store = newStore(
  { commands, events },
  {
    isAlone: true,
    canSaveFiles: true,
    moreKeys: [
      [["E"], "In the inbox: put away, or bring back"],
      [[`${modifierName()} +`, `${modifierName()} −`], "Zoom in or out"],
      [[`${modifierName()} K`], "Find a command, project or question"],
    ],
    finish: () => offerToSend(),
    leave: () => showInbox(),
    chooseAgent: (goOn) => showDialog(store, { name: "settings", goOn }),
  },
);
store.setState({ hasAgent: true });

interface InboxState {
  /** Null until the backend has answered. */
  inbox: Inbox | null;
  recent: string[];
  /** The words that all projects are searched for. */
  query: string;
}

export const useInbox = create<InboxState>(() => ({ inbox: null, recent: [], query: "" }));
