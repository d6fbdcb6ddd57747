// What one pair of screens shows. A page may have several, so each is given its store.

import { createContext, useContext } from "react";
import { createStore, type StoreApi, useStore as useZustand } from "zustand";
import type { Client, FileView, Problem, ProjectView } from "../backend";

export type Tab = "questions" | "decisions" | "plan" | "history";
export type Filter = "all" | "open" | "must_answer" | "attention" | "autofilled" | "waiting";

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

export type Dialog = { [Name in keyof Dialogs]: { name: Name } & Dialogs[Name] }[keyof Dialogs];

export interface Toast {
  message: string;
  problem?: Problem;
  action?: { label: string; run: () => void };
}

export interface State {
  view: ProjectView | null;
  isReadOnly: boolean;
  /** Whether the window may run the person's agent. */
  hasAgent: boolean;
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
  /** The titles of the sections that show no questions. */
  collapsed: string[];
  /** Answered questions are shown whole. */
  isUnfolded: boolean;
  /** In a narrow window, where it lies over the questions. */
  isSidebarOpen: boolean;
  filter: Filter;
  search: string;
  dialog: Dialog | null;
  toast: Toast | null;
}

/** What only the app around the screens can do. */
export interface App {
  /** Nothing else on the page takes keys. */
  isAlone?: boolean;
  canSaveFiles?: boolean;
  moreKeys?: [keys: string[], does: string][];
  /** Enter, with nothing left to go to. Returns whether that led anywhere. */
  finish?: () => boolean;
  /** Escape, with nothing left to close. */
  leave?: () => void;
  chooseAgent?: (goOn?: () => unknown) => void;
}

export interface Store extends StoreApi<State>, Client {
  app: App;
  root: HTMLElement | null;
  /** The last `reveal` that was carried out. */
  revealed: number;
}

export function newStore({ commands, events }: Client, app: App = {}): Store {
  const state = createStore<State>(() => ({
    view: null,
    isReadOnly: false,
    hasAgent: false,
    tab: "questions",
    file: null,
    active: null,
    reveal: 0,
    several: null,
    section: 0,
    collapsed: [],
    isUnfolded: false,
    isSidebarOpen: false,
    isAnswering: false,
    filter: "all",
    search: "",
    dialog: null,
    toast: null,
  }));
  return {
    ...state,
    commands,
    events,
    app,
    root: null,

    revealed: 0,
  };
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

/** A table that one module keeps for each store. */
export type Table<T> = (store: Store) => StoreApi<Partial<Record<string, T>>>;

export function table<T>(): Table<T> {
  const all = new WeakMap<Store, ReturnType<Table<T>>>();
  return (store) => {
    const own = all.get(store) ?? createStore(() => ({}));
    all.set(store, own);
    return own;
  };
}

export function useTable<T, U>(of: Table<T>, select: (rows: Partial<Record<string, T>>) => U): U {
  return useZustand(of(useStore()), select);
}

export function find<T extends HTMLElement>({ root }: Store, selector: string): T | undefined {
  return root?.querySelector<T>(selector) ?? undefined;
}

export function findAll({ root }: Store, selector: string): HTMLElement[] {
  return [...(root?.querySelectorAll<HTMLElement>(selector) ?? [])];
}

export function currentFile({ view, file }: State): FileView | undefined {
  const files = view?.files.questions;
  return files?.find((each) => each.path === file) ?? files?.[0];
}

export function showDialog(store: Store, dialog: Dialog | null): void {
  // In a small window, a message would lie over the dialog's buttons.
  store.setState(({ toast }) => ({ dialog, toast: dialog && !toast?.problem ? null : toast }));
}

export function closeDialogAnd(store: Store, work: () => unknown): void {
  showDialog(store, null);
  work();
}

export function tell(store: Store, toast: Toast): void {
  store.setState({ toast });
}
