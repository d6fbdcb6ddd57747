// Every way in which the cursor moves.

import type { Check, ProjectView } from "../backend";
import { isShown } from "../cards/entries";
import { isWaiting, type Row, rowsOf } from "../state/rows";
import { cardId, currentFile, type State } from "../state/store";
import { type Cursor, NO_CURSOR, type Tab } from "./cursor";
import { stopsOf } from "./stops";

export type Move =
  | {
      to: "project";
      view: ProjectView | null;
      file?: string | null;
      key?: string | null;
      tab?: Tab;
    }
  /** A newer view of the same project. */
  | { to: "view"; view: ProjectView }
  | { to: "file"; file: string }
  | { to: "tab"; tab: Tab }
  | { to: "card"; key: string; tab?: Tab; file?: string }
  /** A card that the person has clicked or tabbed into, which needs no scrolling. */
  | { to: "touched"; key: string }
  | { to: "neighbour"; by: 1 | -1 }
  /** The next open card, past the end and in the other files too. With none, no card is active. */
  | { to: "next" }
  /** The active card, or else the first that is worth being at. */
  | { to: "again" }
  | { to: "nowhere" }
  | ({ to: "filter" } & Partial<Pick<Cursor, "tab" | "filter" | "search" | "status">>)
  | { to: "search"; search: string }
  | { to: "section"; title: string };

function isAsking({ action }: Check): boolean {
  return !["settle_decisions", "revise_decisions", "generate_skill", "send_answers"].includes(
    action,
  );
}

function firstTab({ check, files }: ProjectView, file: string | null | undefined): Tab {
  if (files.decisions && (file === files.decisions.path || files.questions.length === 0))
    return "decisions";
  if (files.decisions && ["decisions", "ready"].includes(check.stage) && !isAsking(check))
    return "decisions";
  return check.stage === "plan" && files.plan ? "plan" : "questions";
}

function firstFile({ listing }: ProjectView, wanted: string | null | undefined): string | null {
  const file = listing.find(({ path }) => path === wanted) ?? listing.find(({ lost }) => lost > 0);
  return (file ?? listing.find(isWaiting) ?? listing[0])?.path ?? null;
}

function rowAt(state: State, key: string | null): Row | undefined {
  return rowsOf(currentFile(state)?.document).find((row) => row.question.key === key);
}

function on(state: State, key: string | null | undefined): State {
  return { ...state, active: key ?? null, gone: key === state.active ? state.gone : null };
}

function revealing(state: State, key: string | null | undefined): State {
  const home = state.collapsed.length > 0 ? rowAt(state, key ?? null)?.section.title : undefined;
  const isHidden = home !== undefined && state.collapsed.includes(home);
  const collapsed = isHidden ? state.collapsed.filter((each) => each !== home) : state.collapsed;
  return { ...on(state, key), collapsed, reveal: state.reveal + 1, isSidebarOpen: false };
}

/** The card with this key if it is shown, else the first open one, else the first match. */
function startOf(state: State, key?: string | null): string | undefined {
  const stops = stopsOf(state);
  const isNarrowed = state.filter !== "all" || state.search !== "" || state.status !== "all";
  const open = stops.filter((stop) => stop.isOpen);
  const start =
    stops.find((stop) => stop.key === key) ?? open.find((stop) => !stop.isOnlyToRead) ?? open[0];
  return (start ?? (isNarrowed ? stops[0] : undefined))?.key;
}

function inFile(state: State, file: string): State {
  return { ...state, ...NO_CURSOR, reveal: state.reveal, file };
}

function next(state: State): State {
  const stops = stopsOf(state);
  const at = stops.findIndex(({ key }) => key === state.active);
  const open = [...stops.slice(at + 1), ...stops.slice(0, Math.max(at, 0))].find((s) => s.isOpen);
  if (open) return revealing(state, open.key);
  const others = state.view?.files.questions.filter(
    (file) => file !== currentFile(state) && !file.problem && !file.document?.archived,
  );
  for (const { path } of state.tab === "questions" ? (others ?? []) : []) {
    const there = inFile(state, path);
    const start = startOf(there);
    if (start) return revealing(there, start);
  }
  return on(state, null);
}

/** A question that is taken away stays while it holds unsaved words, or else passes to its successor. */
function rewritten(before: State, view: ProjectView): State {
  const [state, { active }] = [{ ...before, view, gone: null }, before];
  const [old, rows] = [before, state].map((each) => rowsOf(currentFile(each)?.document));
  if (!active) return old?.length === 0 ? on(state, startOf(state)) : state;
  const row = before.gone?.row ?? rowAt(before, active);
  if (!row || rowAt(state, active)) return state;
  const entry = state.entries[cardId(currentFile(state)?.path ?? "", active)];
  const gone = before.gone ?? { row, at: old?.indexOf(row) ?? 0 };
  if (entry && !isShown(state, entry)) return { ...state, gone };
  return on(state, rows?.find(({ question }) => question.id === row.question.id)?.question.key);
}

export function reduce(state: State, move: Move): State {
  switch (move.to) {
    case "project": {
      const { view, file, key } = move;
      const opened = { ...state, ...NO_CURSOR, reveal: state.reveal + 1, view };
      if (!view) return opened;
      const shown = { ...opened, file: firstFile(view, file) };
      const isQuestion = key && rowAt(shown, key);
      const there = {
        ...shown,
        tab: move.tab ?? (isQuestion ? "questions" : firstTab(view, file)),
      };
      const decision = view.files.decisions?.document?.decisions.find((each) => each.key === key);
      return revealing(there, startOf(there, decision?.subject ?? key));
    }
    case "view":
      return rewritten(state, move.view);
    case "file":
      return reduce(inFile(state, move.file), { to: "again" });
    case "tab": {
      const there = { ...state, tab: move.tab };
      return stopsOf(there).length > 0 ? on(there, startOf(there, state.active)) : there;
    }
    case "card": {
      const { tab = "questions", file = state.file } = move;
      return revealing({ ...state, tab, file }, move.key);
    }
    case "touched":
      return on(state, move.key);
    case "neighbour": {
      const stops = stopsOf(state).filter(({ isHidden }) => !isHidden);
      const at = stops.findIndex(({ key }) => key === state.active);
      const stop = at < 0 ? stops.at(Math.min(move.by, 0)) : (stops[at + move.by] ?? stops[at]);
      return stop ? revealing(state, stop.key) : state;
    }
    case "next":
      return next(state);
    case "again":
      return revealing(state, startOf(state, state.active) ?? state.active);
    case "nowhere":
      return on(state, null);
    case "filter": {
      const { to: _, ...filters } = move;
      return reduce({ ...on(state, null), ...filters }, { to: "again" });
    }
    case "search":
      return { ...on(state, null), search: move.search };
    case "section": {
      const others = state.collapsed.filter((title) => title !== move.title);
      if (others.length < state.collapsed.length) return { ...state, collapsed: others };
      // No key may answer a question that is hidden.
      const isHidden = rowAt(state, state.active)?.section.title === move.title;
      return { ...(isHidden ? on(state, null) : state), collapsed: [...others, move.title] };
    }
  }
}
