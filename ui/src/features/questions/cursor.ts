// The active question, and moving from one to another.
import { commands, type Question } from "../../backend";
import { focusAtEnd } from "../../components/TextArea";
import { act } from "../../state/actions";
import { editId, type Target, useEdits } from "../../state/edits";
import { goTo, showFile } from "../../state/navigation";
import { askedOf, isToAnswer, type Row, rowsOf } from "../../state/rows";
import { finish } from "../../state/sending";
import { currentFile, tell, useApp } from "../../state/store";
import { matching } from "./matching";

function shownRows(): Row[] {
  const state = useApp.getState();
  return matching(rowsOf(currentFile(state)?.document), state.filter, state.search, state.active);
}

export function activeTarget(): Target | undefined {
  const state = useApp.getState();
  const file = currentFile(state);
  const question = rowsOf(file?.document).find(
    (row) => row.question.key === state.active,
  )?.question;
  return state.view && file && question
    ? { project: state.view.id, file: file.path, question }
    : undefined;
}

export function move(step: 1 | -1): void {
  const rows = shownRows();
  const at = rows.findIndex((row) => row.question.key === useApp.getState().active);
  const next = rows[at < 0 ? 0 : at + step];
  if (next) goTo({ tab: "questions", key: next.question.key });
}

/** Goes on past the end, and then to the next file with an open question. False if there is none. */
export function nextOpen(): boolean {
  const state = useApp.getState();
  const file = currentFile(state);
  const rows = shownRows();
  const at = rows.findIndex((row) => row.question.key === state.active);
  const isOpen = ({ question }: Row, path = file?.path ?? ""): boolean => {
    const status = useEdits.getState()[editId(path, question.key)]?.status;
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
  if (next) goTo({ tab: "questions", key: next.question.key }, true);
  else if (other) showFile(other.path);
  return Boolean(next ?? other);
}

/** What Enter does: the next open question, and after the last one the send. */
export function goOn(): void {
  if (nextOpen()) return;
  const state = useApp.getState();
  const shown = shownRows();
  const isHidden = (row: Row): boolean => isToAnswer(row.question) && !shown.includes(row);
  if (rowsOf(currentFile(state)?.document).some(isHidden))
    tell({ message: "No other open question matches." });
  else finish("No question is left for you to answer.");
}

/** The key of the first question in view, if the active one has been scrolled out of it. */
export function firstInViewInstead(): string | undefined {
  // Going by the last frame too: between frames, rows above may have pushed it away for a moment.
  const frame = document
    .querySelector(".scroller[data-shows-active=false]")
    ?.getBoundingClientRect();
  const active = document.querySelector("[data-active=true]")?.getBoundingClientRect();
  if (!frame || !active || (active.bottom > frame.top && active.top < frame.bottom))
    return undefined;
  const rows = [...document.querySelectorAll<HTMLElement>("[data-key]")];
  return (rows.find((row) => row.getBoundingClientRect().top >= frame.top) ?? rows.at(-1))?.dataset
    .key;
}

export function focusNote(): void {
  focusAtEnd(document.querySelector<HTMLTextAreaElement>("[data-active=true] textarea"));
}

export function markSeen(questions: Question[]): void {
  void act("That could not be noted.", (project, file) =>
    commands.markSeen(project, file, questions.map(askedOf)),
  );
}
