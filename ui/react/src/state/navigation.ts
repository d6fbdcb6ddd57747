import type { Check, Position, ProjectView } from "../backend";
import { isToAnswer, isWaiting, rowsOf } from "./rows";
import { currentFile, type State, type Store, type Tab, tell } from "./store";

export interface Place {
  tab: Tab;
  file?: string;
  key: string;
}

function isAsking({ action }: Check): boolean {
  return !["settle_decisions", "revise_decisions", "generate_skill", "send_answers"].includes(
    action,
  );
}

function firstTab({ check, files }: ProjectView, file: string | null): Tab {
  if (files.decisions && (file === files.decisions.path || files.questions.length === 0))
    return "decisions";
  if (files.decisions && ["decisions", "ready"].includes(check.stage) && !isAsking(check))
    return "decisions";
  return check.stage === "plan" && files.plan ? "plan" : "questions";
}

export function showProject(
  store: Store,
  view: ProjectView,
  { file, question }: Omit<Position, "project">,
  tab: Tab = firstTab(view, file),
): void {
  const files = view.files.questions;
  const shown =
    files.find((each) => each.path === file) ??
    files[view.listing.findIndex(({ lost }) => lost > 0)] ??
    files[view.listing.findIndex(isWaiting)] ??
    files[0];
  const rows = rowsOf(shown?.document);
  const start =
    rows.find((row) => row.question.key === question) ??
    rows.find((row) => isToAnswer(row.question));
  store.setState(({ reveal }) => ({
    view,
    tab,
    file: shown?.path ?? null,
    active: start?.question.key ?? null,
    reveal: reveal + 1,
    isAnswering: true,
    filter: "all",
    search: "",
    isSidebarOpen: false,
    collapsed: [],
  }));
}

export function showFile(store: Store, file: string): void {
  const { view } = store.getState();
  if (view) showProject(store, view, { file, question: null });
  showTab(store, "questions");
}

export function showTab(store: Store, tab: Tab): void {
  store.setState({ tab });
}

export function goTo(store: Store, { tab, file, key }: Place, isAnswering = false): void {
  const state = store.getState();
  const rows = rowsOf(currentFile({ ...state, file: file ?? state.file })?.document);
  const home =
    state.collapsed.length > 0
      ? rows.find((row) => row.question.key === key)?.section.title
      : undefined;
  store.setState({
    tab,
    collapsed:
      home === undefined ? state.collapsed : state.collapsed.filter((title) => title !== home),
    file: file ?? state.file,
    active: key,
    reveal: state.reveal + 1,
    isAnswering,
    isSidebarOpen: false,
  });
}

/** Where an id such as `Q12` or `D4` leads: to the file on screen first, then to the others. */
export function placeOf(state: State, id: string): Place | undefined {
  const decision = state.view?.files.decisions?.document?.decisions.find((each) => each.id === id);
  if (decision) return { tab: "decisions", key: decision.key };
  const first = state.view?.files.questions[0];
  for (const file of state.tab === "decisions" ? [first] : [currentFile(state), first]) {
    const row = rowsOf(file?.document).find((each) => each.question.id === id);
    if (row) return { tab: "questions", file: file?.path, key: row.question.key };
  }
  return undefined;
}

export function goToId(store: Store, id: string | undefined, file?: string | null): void {
  const state = store.getState();
  const place = id && placeOf(file ? { ...state, file, tab: "questions" } : state, id);
  if (place) goTo(store, place);
}

/** What Enter does once nothing is left to go to. */
export function finish(store: Store, otherwise: string): void {
  if (!store.app.finish?.()) tell(store, { message: otherwise });
}
