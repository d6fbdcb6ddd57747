// What the person has picked or typed and the file does not show yet. The window paints from here
// at once, and the disk catches up.
import {
  type AnswerContent,
  type AnswerRequest,
  type AnswerSource,
  type Choice,
  NON_ANSWERS,
  type NonAnswer,
  type Problem,
  type Question,
  settle,
} from "../backend";
import { inTurn, inTurnOnce } from "./actions";
import { askedOf } from "./rows";
import { type Store, table, tell } from "./store";
import { whenMeant } from "./withheld";

const SAVE_DELAY_MS = 700;
const PAINT_MS = 16;

/** A question, and where it is. */
export interface Target {
  project: string;
  file: string;
  question: Question;
}

export interface Edit {
  reply: AnswerContent;
  source: AnswerSource;
  status: "untouched" | "typing" | "saving" | "saved" | "failed";
  /** While its field has the focus, nothing from outside replaces it. */
  isHeld: boolean;
  /** The first revision of the project that shows it. */
  revision: number;
  problem?: Problem;
  /** The text that the field held when the typing began. Only that may leave the file. */
  edited?: string;
}

export const editsOf = table<Edit>();
const timers = new Map<string, number>();

export function editId(file: string, key: string): string {
  return `${file}\n${key}`;
}

function idOf({ file, question }: Target): string {
  return editId(file, question.key);
}

/** Whether its draft is the person's guess, beside what a colleague says or is yet to. */
export function isGuess({ draft, waiting_on, answer }: Question): boolean {
  return draft !== null && (waiting_on !== null || answer?.source === "colleague");
}

/** What the card shows: the edit, else a draft from an earlier run, else the file's answer. */
export function shownReply(question: Question, edit: Edit | undefined): AnswerContent {
  const picked = question.choices.filter((choice) => question.answer?.choices.includes(choice.id));
  return (
    edit?.reply ??
    (isGuess(question) && question.answer ? null : question.draft) ?? {
      choices: picked.map((choice) => choice.text),
      text: question.answer?.text ?? "",
    }
  );
}

export function editOf(store: Store, target: Target): Edit {
  const { question } = target;
  const source = question.answer?.source ?? "chosen";
  return (
    editsOf(store).getState()[idOf(target)] ?? {
      reply: shownReply(question, undefined),
      source,
      status: "untouched",
      isHeld: false,
      revision: 0,
    }
  );
}

function change(store: Store, target: Target, changes: Partial<Edit>): void {
  editsOf(store).setState({ [idOf(target)]: { ...editOf(store, target), ...changes } });
}

/** Shows a change at once, and has `make` carry it out. */
function paint(store: Store, target: Target, changes: Partial<Edit>, make: () => void): void {
  if (store.getState().isReadOnly) return;
  const before = editOf(store, target);
  change(store, target, changes);
  const takeBack = (): void => {
    change(store, target, { ...before, isHeld: editOf(store, target).isHeld });
    dropShownEdits(store);
  };
  whenMeant({ make, takeBack });
}

/** Forgets the edits that the project on screen has caught up with. */
export function dropShownEdits(store: Store): void {
  const revision = store.getState().view?.revision ?? 0;
  const isShown = (edit: Edit): boolean =>
    edit.status === "untouched" || (edit.status === "saved" && edit.revision <= revision);
  const kept = Object.entries(editsOf(store).getState()).filter(
    ([, edit]) => edit && (edit.isHeld || !isShown(edit)),
  );
  editsOf(store).setState(Object.fromEntries(kept), true);
}

/** On a small machine a save competes with the frame that shows the answer. A hidden window has none. */
function afterPaint(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, PAINT_MS));
    setTimeout(resolve, 4 * PAINT_MS);
  });
}

export function save(
  store: Store,
  target: Target,
  reply: AnswerContent,
  request: AnswerRequest = { kind: "reply", reply, edited: editOf(store, target).edited ?? null },
): void {
  const source = request.kind === "accept" ? "accepted" : "chosen";
  paint(store, target, { reply, source, status: "saving" }, () =>
    write(store, target, reply, request),
  );
}

function write(store: Store, target: Target, reply: AnswerContent, request: AnswerRequest): void {
  const { project, file, question } = target;
  clearTimeout(timers.get(idOf(target)));
  const painted = afterPaint();
  void inTurn(async () => {
    await painted;
    const outcome = await settle(store.commands.answer(project, file, askedOf(question), request));
    if (editOf(store, target).reply !== reply) return;
    if (outcome.status === "ok") {
      change(store, target, {
        status: "saved",
        revision: outcome.data.revision,
        problem: undefined,
      });
      dropShownEdits(store);
    } else {
      change(store, target, { status: "failed", problem: outcome.error });
      const isInView = store.getState().active === question.key;
      if (!isInView)
        tell(store, {
          message: `Your answer to ${question.id} was not saved.`,
          problem: outcome.error,
        });
    }
  });
}

export function type(store: Store, target: Target, text: string): void {
  const { reply: before, edited = before.text } = editOf(store, target);
  const reply = { ...before, text };
  paint(store, target, { reply, edited, status: "typing" }, () => keepTyped(store, target));
}

/** Each keystroke goes to the journal, so that a crash loses none; the file gets it after a pause. */
function keepTyped(store: Store, target: Target): void {
  const id = idOf(target);
  clearTimeout(timers.get(id));
  timers.set(
    id,
    setTimeout(() => save(store, target, editOf(store, target).reply), SAVE_DELAY_MS),
  );
  const { project, file, question } = target;
  inTurnOnce(id, () =>
    settle(store.commands.keepDraft(project, file, askedOf(question), editOf(store, target).reply)),
  );
}

export function hold(store: Store, target: Target): void {
  change(store, target, { isHeld: true });
}

export function release(store: Store, target: Target): void {
  change(store, target, { isHeld: false });
  const { status, reply } = editOf(store, target);
  if (status === "typing") save(store, target, reply);
  dropShownEdits(store);
}

/** Forgets the edit of a question that is gone, once its text has been placed or dismissed. */
export function forget(store: Store, file: string, key: string): void {
  const { [editId(file, key)]: _, ...others } = editsOf(store).getState();
  editsOf(store).setState(others, true);
}

/** Gives up text that could not be saved, or that an earlier run left. */
export function discard(store: Store, target: Target): void {
  const { project, file, question } = target;
  change(store, target, { status: "untouched", isHeld: false });
  dropShownEdits(store);
  void inTurn(async () => {
    await settle(store.commands.keepDraft(project, file, askedOf(question), null));
  });
}

/** The note without the agent's reason or “Not applicable”, which must not follow another choice. */
function ownNote(store: Store, target: Target): string {
  const { text } = editOf(store, target).reply;
  const leads = [target.question.recommendation?.text, ...Object.values(NON_ANSWERS)];
  return text.slice(leads.find((lead) => lead && text.startsWith(lead))?.length).trim();
}

/** With `isAdding`, the choice joins those that are picked, or leaves them. */
export function pick(store: Store, target: Target, choice: Choice, isAdding: boolean): void {
  const { choices, text } = editOf(store, target).reply;
  const wasPicked = choices.includes(choice.text);
  if (!isAdding || !target.question.multiple) {
    save(store, target, {
      choices: [choice.text],
      text: wasPicked ? text : ownNote(store, target),
    });
    return;
  }
  const now = wasPicked
    ? choices.filter((each) => each !== choice.text)
    : [...choices, choice.text];
  save(store, target, { choices: now, text: ownNote(store, target) });
}

export function accept(store: Store, target: Target): void {
  const { recommendation, choices } = target.question;
  if (!recommendation) {
    tell(store, { message: `${target.question.id} has no recommendation.` });
    return;
  }
  const choice = choices.find((each) => each.id === recommendation.choice);
  const note = ownNote(store, target);
  const reply = choice
    ? { choices: [choice.text], text: note }
    : { choices: [], text: recommendation.text };
  save(store, target, reply, { kind: "accept", text: note });
}

/** What one key makes the person's answer: text found in the file, or what they said before. */
export function offerOf(question: Question): AnswerContent | undefined {
  if (question.unconfirmed) return shownReply({ ...question, draft: null }, undefined);
  return question.possible_answer ?? question.earlier_answer?.answer;
}

export function confirm(store: Store, target: Target): void {
  const offer = offerOf(target.question);
  if (offer) save(store, target, { ...offer });
}

export function clear(store: Store, target: Target): void {
  save(store, target, { choices: [], text: "" }, { kind: "clear" });
}

/** Says why there is no answer. The person's own words stay, after that. */
export function decline(store: Store, target: Target, why: NonAnswer): void {
  save(store, target, {
    choices: [],
    text: `${NON_ANSWERS[why]} ${ownNote(store, target)}`.trim(),
  });
}

/** Whether the person has changed an answer that the project on screen does not show yet. */
export function isSaving(store: Store): boolean {
  return Object.values(editsOf(store).getState()).some(
    (edit) => edit && edit.status !== "untouched" && edit.status !== "failed",
  );
}
