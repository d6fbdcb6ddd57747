import { MODIFIER, newStore, showDialog } from "clarify-react/app";
import { Figure } from "clarify-react/figures";
import { create } from "zustand";
import { type Comment, commands, events, type Inbox, type Plan } from "../backend";

declare module "clarify-react/app" {
  /** Where a dialog interrupts something, `goOn` goes on with that. */
  interface Dialogs {
    palette: unknown;
    decline: unknown;
    connect: unknown;
    share: unknown;
    repository: { address?: string };
    comment: Comment;
    settings: { goOn?: () => unknown };
    send: { goOn?: () => unknown };
  }
}

/** Its `view` is null in the inbox. */
export const store = newStore(
  { commands, events },
  {
    isAlone: true,
    canSaveFiles: true,
    Figure,
    moreKeys: [
      [[`${MODIFIER} E`], "In the inbox: put away, or bring back"],
      [[`${MODIFIER} +`, `${MODIFIER} −`], "Zoom in or out"],
      [[`${MODIFIER} K`], "Find a command, project or question"],
    ],
    chooseAgent: (goOn) => showDialog(store, { name: "settings", goOn }),
  },
);
store.setState({ hasAgent: true });

/** What the app has besides the project on screen. */
interface AppState {
  /** Null until the backend has answered. */
  inbox: Inbox | null;
  /** Null until that code is loaded. */
  later: typeof import("../later") | null;
  recent: string[];
  /** Their git or login name, until the person has said which they want. */
  guessedName: string | null;
  /** The words that all projects are searched for. */
  query: string;
  /** The inbox's groups by title, and its row that had the keyboard. They outlast a visit to a project. */
  folded: Partial<Record<string, boolean>>;
  place: { row: string; position: number };
  /** What brings back what was put away in the inbox, the latest last. */
  undos: (() => unknown)[];
  /** By project, as it was when the person began to read it. */
  seenPlans: Partial<Record<string, Plan>>;
}

export const useApp = create<AppState>(() => ({
  inbox: window.clarifyLastInbox ?? null,
  later: null,
  recent: [],
  guessedName: null,
  query: "",
  folded: {},
  place: { row: "", position: 0 },
  undos: [],
  seenPlans: {},
}));
