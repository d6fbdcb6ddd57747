// A question as a card: what its field holds, how that is read, and how it is saved.

import {
  type AnswerContent,
  type AnswerRequest,
  type Choice,
  NON_ANSWERS,
  type NonAnswer,
  type Question,
  settle,
} from "../backend";
import type { Card, Reading } from "../cards/card";
import { entryOf, give, isSame, isUnsaved, NOTHING } from "../cards/entries";
import { asLetter, picksIn } from "../cards/letters";
import { inWords, nameOf } from "../components/words";
import { askedOf, rowsOf } from "../state/rows";
import { cardId, currentFile, put, type State, type Store } from "../state/store";

/** A question, and where it is. */
export interface Target {
  project: string;
  file: string;
  question: Question;
}

export const NON_ANSWER_LETTERS: Record<NonAnswer, string> = {
  not_understood: "Q",
  none_fit: "Z",
  not_applicable: "X",
};

function questionAt({ view }: State, file: string, key: string | null): Question | undefined {
  const document = view?.files.questions.find(({ path }) => path === file)?.document;
  return rowsOf(document).find((row) => row.question.key === key)?.question;
}

export function activeTarget(store: Store): Target | undefined {
  const state = store.getState();
  const [{ view, tab, active }, file] = [state, currentFile(state)?.path ?? ""];
  const question = tab === "questions" ? questionAt(state, file, active) : undefined;
  return view && question ? { project: view.id, file, question } : undefined;
}

export function answerOf({ answer, choices }: Question): AnswerContent {
  // The person's own words stand for "Other".
  const picked = choices.filter(
    ({ id, is_other }) => answer?.choices.includes(id) && !(is_other && answer.text),
  );
  return { choices: picked.map((choice) => choice.text), text: answer?.text ?? "" };
}

/** Its draft, where that is the person's guess beside what a colleague says or is yet to. */
export function guessOf({ draft, waiting_on, answer }: Question): AnswerContent | null {
  return waiting_on !== null || answer?.source === "colleague" ? draft : null;
}

/** What Y makes the person's answer: text found in the file, or what they said before. */
export function offerOf(question: Question): AnswerContent | undefined {
  if (question.unconfirmed) return answerOf(question);
  return question.possible_answer ?? question.earlier_answer?.answer;
}

export function nonAnswersOf({ choices }: Question): NonAnswer[] {
  const all = Object.keys(NON_ANSWERS) as NonAnswer[];
  return all.filter((why) => why !== "none_fit" || choices.length > 0);
}

/** The text without the agent's reason or “Not applicable”. */
function ownWords({ recommendation }: Question, { text }: AnswerContent): string {
  const leads = [recommendation?.text, ...Object.values(NON_ANSWERS)];
  return text.slice(leads.find((lead) => lead && text.startsWith(lead))?.length).trim();
}

/** The person's words that a change of answer does not take along. */
export function leftBehind(question: Question, before: AnswerContent, now: AnswerContent): string {
  const wereDeleted = isSame(now, NOTHING) || isSame(now, { ...before, text: "" });
  return wereDeleted || ownWords(question, now) ? "" : ownWords(question, before);
}

function picksOf({ choices }: Question, reply: AnswerContent): Choice[] {
  return choices.filter(({ text }) => reply.choices.includes(text));
}

function spell(question: Question, reply: AnswerContent): string {
  const letters = picksOf(question, reply).map(({ letter }) => letter);
  return [letters.join(", "), reply.text].filter(Boolean).join(" - ");
}

function describe(question: Question, reply: AnswerContent): string {
  const picks = picksOf(question, reply).filter(({ is_other }) => !is_other);
  const letters = picks.map(({ letter }) => letter).join(", ");
  if (letters)
    return `Choice${picks.length > 1 ? "s" : ""} ${letters}${reply.text && ", with a note"}`;
  if (reply.text) return "Your own words";
  return reply.choices.length > 0 ? "“Other”, which still needs your words" : "No answer";
}

export function replying(
  store: Store,
  { project, file, question }: Target,
  reply: AnswerContent,
  says = describe(question, reply),
  isAccepted?: () => boolean,
): Reading {
  const save: Reading["save"] = (before) => {
    const note = leftBehind(question, before, reply);
    put(store, "notes", cardId(file, question.key), note);
    // A new choice is no edit of the old text, so what others wrote below it stays in the file.
    const isNewChoice = reply.choices.some((choice) => !before.choices.includes(choice));
    const edited = note || isNewChoice ? null : before.text;
    const request: AnswerRequest = isAccepted?.()
      ? { kind: "accept", text: null }
      : { kind: "reply", reply, edited };
    return store.commands.answer(project, file, askedOf(question), request);
  };
  return { reply, says, save };
}

function recommendedBy({ recommendation, choices }: Question): AnswerContent | undefined {
  if (recommendation?.choice === null) return { choices: [], text: recommendation.text };
  const choice = choices.find(({ id }) => id === recommendation?.choice);
  return choice && !choice.is_other ? { choices: [choice.text], text: "" } : undefined;
}

function accepting(store: Store, target: Target): Reading | undefined {
  const reply = recommendedBy(target.question);
  if (!reply) return undefined;
  // The person took the one that they saw, whatever a rewrite has recommended since.
  const stillHolds = (): boolean => {
    const now = questionAt(store.getState(), target.file, target.question.key);
    return isSame(reply, (now && recommendedBy(now)) ?? NOTHING);
  };
  return replying(store, target, reply, "The recommendation", stillHolds);
}

export function declining(store: Store, target: Target, why: NonAnswer): Reading {
  return replying(store, target, { choices: [], text: NON_ANSWERS[why] }, NON_ANSWERS[why]);
}

/** What a letter means alone, where no choice has it. */
function readLetter(store: Store, target: Target, letter: string): Reading | undefined {
  const offer = offerOf(target.question);
  const why = nonAnswersOf(target.question).find((each) => NON_ANSWER_LETTERS[each] === letter);
  if (letter === "R") return accepting(store, target);
  if (letter === "Y") return offer && replying(store, target, offer, `Yes: ${inWords(offer)}`);
  return why && declining(store, target, why);
}

function read(store: Store, target: Target, text: string): Reading {
  const { picked, words } = picksIn(text, target.question.choices, target.question.multiple);
  const reply = { choices: picked.map((choice) => choice.text), text: words };
  const byLetter = picked.length === 0 ? readLetter(store, target, asLetter(text)) : undefined;
  return byLetter ?? replying(store, target, reply);
}

/** `kept` is the draft that is to stand instead. */
export async function dropDraft(
  store: Store,
  { project, file, question }: Target,
  kept: AnswerContent | null = null,
): ReturnType<Store["commands"]["markSeen"]> {
  await settle(store.commands.keepDraft(project, file, askedOf(question), kept));
  // This one says which revision no longer has the draft.
  return store.commands.markSeen(project, file, [askedOf(question)]);
}

export function questionCard(store: Store, target: Target): Card {
  const { project, file, question } = target;
  const [found, guess] = [answerOf(question), guessOf(question)];
  // The card shows the agent's reason already, and it is not the person's note.
  const isReason = found.choices.length > 0 && found.text === question.recommendation?.text;
  const answer = isReason ? { ...found, text: "" } : found;
  return {
    id: cardId(file, question.key),
    key: question.key,
    name: nameOf(question.id),
    answer,
    // The person has said nothing yet, so → confirms it.
    text: question.answer?.source === "autofilled" ? "" : spell(question, answer),
    draft: question.draft && !guess ? spell(question, question.draft) : undefined,
    recommended: accepting(store, target),
    read: (text) => read(store, target, text),
    spell: (reply) => spell(question, reply),
    keepDraft: (reply) => settle(store.commands.keepDraft(project, file, askedOf(question), reply)),
    dropDraft: () => dropDraft(store, target, guess),
  };
}

/** What the card shows: what was entered, else a draft from an earlier run, else the file's answer. */
export function shownReply(question: Question, entered: Reading | undefined): AnswerContent {
  return entered?.reply ?? (guessOf(question) ? null : question.draft) ?? answerOf(question);
}

/** A click. Words stay only where they were just typed, or their choices stay too. */
export function pick(store: Store, target: Target, { text: choice }: Choice): void {
  const { question } = target;
  const card = questionCard(store, target);
  const entry = entryOf(store.getState(), card);
  const before = shownReply(question, entry?.reading);
  const others = before.choices.filter((each) => question.multiple && each !== choice);
  const confirms = !entry && question.answer?.source === "autofilled";
  const isRemoved = question.multiple && !confirms && before.choices.includes(choice);
  const choices = isRemoved ? others : [...others, choice];
  const keepsWords =
    before.choices.length > 0
      ? before.choices.every((each) => choices.includes(each))
      : isUnsaved(entry);
  const reply = { choices, text: keepsWords ? ownWords(question, before) : "" };
  // What is typed next is the note.
  const text = card.spell(reply) + (choices.length > 0 && !reply.text ? " - " : "");
  give(store, card, replying(store, target, reply), text);
}
