// The active question, and moving from one to another.
import type { Question } from "../backend";
import { focusAtEnd } from "../components/TextArea";
import { act } from "../state/actions";
import { editId, editsOf, type Target } from "../state/edits";
import { finish, goTo, showFile } from "../state/navigation";
import { askedOf, isToAnswer, type Row, rowsOf } from "../state/rows";
import { currentFile, find, findAll, type Store, tell } from "../state/store";
import { matching } from "./matching";

function shownRows(store: Store): Row[] {
  const state = store.getState();
  return matching(rowsOf(currentFile(state)?.document), state.filter, state.search, state.active);
}

export function activeRow(store: Store): Row | undefined {
  const state = store.getState();
  return rowsOf(currentFile(state)?.document).find((row) => row.question.key === state.active);
}

export function activeTarget(store: Store): Target | undefined {
  const state = store.getState();
  const [file, question] = [currentFile(state), activeRow(store)?.question];
  return state.view && file && question
    ? { project: state.view.id, file: file.path, question }
    : undefined;
}

export function move(store: Store, step: 1 | -1): void {
  const { active, collapsed, search } = store.getState();
  const rows = shownRows(store).filter((row) => search || !collapsed.includes(row.section.title));
  const at = rows.findIndex((row) => row.question.key === active);
  const next = rows[at < 0 ? 0 : at + step];
  if (next) goTo(store, { tab: "questions", key: next.question.key });
}

/** Goes on past the end, and then to the next file with an open question. False if there is none. */
export function nextOpen(store: Store): boolean {
  const state = store.getState();
  const file = currentFile(state);
  const rows = shownRows(store);
  const at = rows.findIndex((row) => row.question.key === state.active);
  const isOpen = ({ question }: Row, path = file?.path ?? ""): boolean => {
    const status = editsOf(store).getState()[editId(path, question.key)]?.status;
    return isToAnswer(question) && status !== "saving" && status !== "saved";
  };
  const next = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].find((row) =>
    isOpen(row),
  );
  const other = state.view?.files.questions.find(
    (each) =>
      each !== file &&
      !each.problem &&
      !each.document?.archived &&
      rowsOf(each.document).some((row) => isOpen(row, each.path)),
  );
  if (next) goTo(store, { tab: "questions", key: next.question.key }, true);
  else if (other) showFile(store, other.path);
  return Boolean(next ?? other);
}

/** What Enter does: the next open question, and after the last one the send. */
export function goOn(store: Store): void {
  if (nextOpen(store)) return;
  const state = store.getState();
  const shown = shownRows(store);
  const isHidden = (row: Row): boolean => isToAnswer(row.question) && !shown.includes(row);
  if (rowsOf(currentFile(state)?.document).some(isHidden))
    tell(store, { message: "No other open question matches." });
  else finish(store, "No question is left for you to answer.");
}

/** The key of the first question in view, if the active one has been scrolled out of it. */
export function firstInViewInstead(store: Store): string | undefined {
  // Going by the last frame too: between frames, rows above may have pushed it away for a moment.
  const frame = find(store, ".scroller[data-shows-active=false]")?.getBoundingClientRect();
  const active = find(store, "[data-active=true]")?.getBoundingClientRect();
  if (!frame || !active || (active.bottom > frame.top && active.top < frame.bottom))
    return undefined;
  const rows = findAll(store, "[data-key]");
  return (rows.find((row) => row.getBoundingClientRect().top >= frame.top) ?? rows.at(-1))?.dataset
    .key;
}

export function focusNote(store: Store): void {
  focusAtEnd(find<HTMLTextAreaElement>(store, "[data-active=true] textarea"));
}

export function markSeen(store: Store, questions: Question[]): void {
  void act(store, "That could not be noted.", (project, file) =>
    store.commands.markSeen(project, file, questions.map(askedOf)),
  );
}
