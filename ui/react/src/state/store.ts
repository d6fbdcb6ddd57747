// All that one pair of screens shows, has queued and waits for. Two on a page share nothing.

import { type ComponentType, createContext, useContext } from "react";
import { createStore, type StoreApi, useStore as useZustand } from "zustand";
import type {
  Client,
  EarlierAnswer,
  FileView,
  Outcome,
  Problem,
  ProjectView,
  RoundProgress,
  Settlement,
} from "../backend";
import type { Entry } from "../cards/card";
import type { FigureProps } from "../components/CodeBlock";
import { type Cursor, NO_CURSOR } from "../cursor/cursor";

/** What each dialog is opened with. An app adds its own to this interface. */
export interface Dialogs {
  autofill: unknown;
  ask: unknown;
  waiting: { who?: string };
  receive: { text?: string };
  keys: unknown;
  link: { url: URL };
  message: { title: string; text: string };
}

export type OpenDialog = { [Name in keyof Dialogs]: { name: Name } & Dialogs[Name] }[keyof Dialogs];

export interface Toast {
  message: string;
  problem?: Problem;
  action?: { label: string; run: () => void };
}

export interface Explanation {
  /** The person's own question. */
  ask: string | null;
  reply: Promise<Outcome<string>>;
  /** Absent while the assistant is at work. */
  outcome?: Outcome<string>;
}

export interface Job {
  title: string;
  /** Null once it has ended. */
  progress: RoundProgress[] | null;
  shortfalls?: string[];
  problem?: Problem;
  again?: () => void;
}

/** Jobs go by their project, and the others by `cardId`. */
interface Tables {
  entries: Entry;
  /** Notes that stayed behind when their choice was changed. */
  notes: string;
  /** The new words for a decision. Null is a form that was closed, whatever the journal last said. */
  forms: Settlement | null;
  explanations: Explanation;
  jobs: Job;
}

type Tabled = { [Name in keyof Tables]: Partial<Record<string, Tables[Name]>> };

/** What a host can keep the person from doing. */
export interface Powers {
  /** Turn off the agent's warning that the scope is too broad. */
  keepScope: boolean;
  goOnAfterError: boolean;
  /** Edit, or object to, a decision that the agent has resolved. */
  editResolved: boolean;
  /** Make decisions from the answers, where the agent has written none. */
  draftDecisions: boolean;
}

export const ALL_POWERS: Powers = {
  keepScope: true,
  goOnAfterError: true,
  editResolved: true,
  draftDecisions: true,
};

export interface State extends Cursor, Tabled, Powers {
  view: ProjectView | null;
  isReadOnly: boolean;
  /** Whether the window may run the person's assistant. */
  hasAgent: boolean;
  /** The section that is in view. */
  section: number;
  /** Answered questions are shown whole. */
  isUnfolded: boolean;
  /** Several questions in a row often go to the same colleague. */
  lastAsked: string;
  /** What was decided elsewhere in the repository, by the key of a question here. */
  precedents: Partial<Record<string, EarlierAnswer>>;
  /** What needs attention at the head of the page, while that is scrolled away. */
  reminder: string;
  dialog: OpenDialog | null;
  toast: Toast | null;
}

/** What only the app around the screens can do. */
export interface App {
  /** Nothing else on the page takes keys. */
  isAlone?: boolean;
  canSaveFiles?: boolean;
  hidesRefinements?: boolean;
  Figure?: ComponentType<FigureProps>;
  moreKeys?: [keys: string[], does: string][];
  /** Enter, with nothing left to go to and everything saved. Returns whether that led anywhere. */
  finish?: () => boolean;
  /** Escape, with nothing left to close. */
  leave?: () => void;
  chooseAgent?: (goOn?: () => unknown) => void;
}

export interface Store extends StoreApi<State>, Client {
  app: App;
  root: HTMLElement | null;
  /** Of the screens on a page, the one that the person last clicked or tabbed into. */
  hasKeys: boolean;
  /** The host shows another screen now, or another project. */
  isLeft?: boolean;
  /** What was done up to this order was done elsewhere, and is not undone from here. */
  undoFloor?: number;
  /** The last `reveal` that was carried out. */
  revealed: number;
  /** The end of the queue of changes, and the drafts that wait in it. */
  queue: Promise<unknown>;
  queued: Set<string>;
  timers: Map<string, number>;
}

export function newStore({ commands, events }: Client, app: App = {}): Store {
  const state = createStore<State>(() => ({
    ...NO_CURSOR,
    ...ALL_POWERS,
    reminder: "",
    view: null,
    isReadOnly: false,
    hasAgent: false,
    section: 0,
    isUnfolded: false,
    lastAsked: "",
    precedents: {},
    dialog: null,
    toast: null,
    entries: {},
    notes: {},
    forms: {},
    explanations: {},
    jobs: {},
  }));
  const waiting = { queue: Promise.resolve(), queued: new Set<string>(), timers: new Map() };
  const page = { root: null, hasKeys: app.isAlone ?? false, revealed: 0 };
  return { ...state, ...waiting, ...page, commands, events, app };
}

export const StoreContext = createContext<Store | null>(null);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("This must stand within one of Clarify's screens.");
  return store;
}

export function useShown<T>(select: (state: State) => T): T {
  return useZustand(useStore(), select);
}

export function put<Name extends keyof Tables>(
  store: Store,
  table: Name,
  id: string,
  value: Tables[Name] | undefined,
): void {
  store.setState((state) => ({ [table]: { ...state[table], [id]: value } }));
}

export function cardId(file: string, key: string): string {
  return `${file}\n${key}`;
}

export function find<T extends HTMLElement>({ root }: Store, selector: string): T | undefined {
  return root?.querySelector<T>(selector) ?? undefined;
}

export function currentFile({ view, file }: State): FileView | undefined {
  const files = view?.files.questions;
  return files?.find((each) => each.path === file) ?? files?.[0];
}

export function showDialog(store: Store, dialog: OpenDialog | null): void {
  store.setState({ dialog });
}

export function closeDialogAnd(store: Store, work: () => unknown): void {
  showDialog(store, null);
  work();
}

export function tell(store: Store, toast: Toast): void {
  store.setState({ toast });
}
