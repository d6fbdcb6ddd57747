import {
  type Check,
  commands,
  type Opened,
  type Outcome,
  type Position,
  type ProjectView,
} from "../backend";
import { attempt } from "./actions";
import { isToAnswer, isWaiting, rowsOf } from "./rows";
import { leave } from "./sending";
import { type AppState, currentFile, type Tab, useApp } from "./store";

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
  view: ProjectView,
  { file, question }: Omit<Position, "project">,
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
  useApp.setState(({ reveal }) => ({
    view,
    tab: firstTab(view, file),
    file: shown?.path ?? null,
    active: start?.question.key ?? null,
    reveal: reveal + 1,
    isAnswering: true,
    filter: "all",
    search: "",
    isSidebarOpen: false,
  }));
}

/** `key` is that of a question or a decision in the file. */
export function openProject(
  project: string,
  file: string | null = null,
  key: string | null = null,
): void {
  const enter = async (): Promise<void> => {
    const view = await attempt("The project could not be opened.", commands.getProject(project));
    if (!view) return;
    useApp.setState({ toast: null });
    showProject(view, { file, question: key });
    if (key) goTo({ tab: file === view.files.decisions?.path ? "decisions" : "questions", key });
  };
  if (project === useApp.getState().view?.id) void enter();
  else leave(enter);
}

export function showFile(file: string): void {
  const { view } = useApp.getState();
  if (view) showProject(view, { file, question: null });
  showTab("questions");
}

export function showInbox(): void {
  leave(() => useApp.setState({ view: null, active: null, toast: null }));
}

export function showTab(tab: Tab): void {
  useApp.setState({ tab });
}

export function arriveAt({ root, project, file }: Opened): void {
  useApp.setState(({ recent }) => ({ recent: [root, ...recent.filter((path) => path !== root)] }));
  if (project) openProject(project, file);
  else showInbox();
}

export async function open(command: Promise<Outcome<Opened | null>>): Promise<void> {
  const opened = await attempt("That could not be opened.", command);
  if (opened) arriveAt(opened);
}

export function goTo({ tab, file, key }: Place, isAnswering = false): void {
  useApp.setState((state) => ({
    tab,
    file: file ?? state.file,
    active: key,
    reveal: state.reveal + 1,
    isAnswering,
    isSidebarOpen: false,
  }));
}

/** Where an id such as `Q12` or `D4` leads: to the file on screen first, then to the others. */
export function placeOf(state: AppState, id: string): Place | undefined {
  const decision = state.view?.files.decisions?.document?.decisions.find((each) => each.id === id);
  if (decision) return { tab: "decisions", key: decision.key };
  const first = state.view?.files.questions[0];
  for (const file of state.tab === "decisions" ? [first] : [currentFile(state), first]) {
    const row = rowsOf(file?.document).find((each) => each.question.id === id);
    if (row) return { tab: "questions", file: file?.path, key: row.question.key };
  }
  return undefined;
}

export function goToId(id: string | undefined, file?: string | null): void {
  const state = useApp.getState();
  const place = id && placeOf(file ? { ...state, file, tab: "questions" } : state, id);
  if (place) goTo(place);
}
