import { create } from "zustand";
import type { FileView, Inbox, Problem, ProjectView, Sent } from "../backend";

export type Tab = "questions" | "decisions" | "plan" | "history";
export type Filter = "all" | "open" | "must_answer" | "attention" | "autofilled" | "waiting";

/** Where a dialog interrupts something, `goOn` goes on with that. */
export type Dialog =
  | { name: "autofill" | "ask" | "waiting" | "keys" | "palette" }
  | { name: "settings" | "send"; goOn?: () => unknown }
  | { name: "sent"; sent: Sent }
  | { name: "link"; url: URL }
  | { name: "message"; title: string; text: string };

export interface Toast {
  message: string;
  problem?: Problem;
  action?: { label: string; run: () => void };
}

export interface AppState {
  /** Null until the backend has answered. */
  inbox: Inbox | null;
  recent: string[];
  /** The words that all projects are searched for. */
  query: string;
  /** Null in the inbox. */
  view: ProjectView | null;
  tab: Tab;
  file: string | null;
  /** The key of the question or decision that the keyboard acts on. */
  active: string | null;
  /** Goes up each time that the active one is to be scrolled to and focused. */
  reveal: number;
  /** Whether that is to answer it, rather than to pass by with `j` or `k`. */
  isAnswering: boolean;
  /** The key of the question that the person picks several choices for. */
  several: string | null;
  /** The section that is in view. */
  section: number;
  /** Answered questions are shown whole. */
  isUnfolded: boolean;
  /** In a narrow window, where it lies over the questions. */
  isSidebarOpen: boolean;
  filter: Filter;
  search: string;
  dialog: Dialog | null;
  toast: Toast | null;
}

export const useApp = create<AppState>(() => ({
  inbox: null,
  recent: [],
  query: "",
  view: null,
  tab: "questions",
  file: null,
  active: null,
  reveal: 0,
  several: null,
  section: 0,
  isUnfolded: false,
  isAnswering: false,
  isSidebarOpen: false,
  filter: "all",
  search: "",
  dialog: null,
  toast: null,
}));

export function currentFile({ view, file }: AppState): FileView | undefined {
  const files = view?.files.questions;
  return files?.find((each) => each.path === file) ?? files?.[0];
}

export function showDialog(dialog: Dialog | null): void {
  useApp.setState({ dialog });
}

export function tell(toast: Toast): void {
  useApp.setState({ toast });
}
