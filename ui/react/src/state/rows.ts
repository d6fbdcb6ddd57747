import type {
  Colleague,
  Document,
  FileSummary,
  HandingOff,
  Question,
  QuestionContent,
  Section,
} from "../backend";

/** A question in the flat list that the window shows. */
export interface Row {
  question: Question;
  /** 0 for a question, 1 for its follow-up, and so on. */
  depth: number;
  parent: Question | undefined;
  section: Section;
  sectionIndex: number;
}

const known = new WeakMap<Document, Row[]>();
const NONE: Row[] = [];

export function rowsOf(document: Document | null | undefined): Row[] {
  if (!document) return NONE;
  const rows = known.get(document) ?? [];
  if (known.has(document)) return rows;
  document.sections.forEach((section, sectionIndex) => {
    const add = (question: Question, depth: number, parent?: Question): void => {
      rows.push({ question, depth, parent, section, sectionIndex });
      for (const refinement of question.refinements) add(refinement, depth + 1, question);
    };
    for (const question of section.questions) add(question, 0);
  });
  known.set(document, rows);
  return rows;
}

export function askedOf({ key, id, title, text, choices }: Question): QuestionContent {
  return { key, id, title, text, choices: choices.map((choice) => choice.text) };
}

export function isToAnswer(question: Question): boolean {
  return question.open && question.waiting_on === null && question.non_answer === null;
}

export function isWaiting(file: FileSummary): boolean {
  return file.lost > 0 || !(file.finished || file.archived);
}

/** For a look at the words, which puts nothing on record. */
export function handingOf({ name, questions }: Colleague, note = ""): HandingOff {
  return { to: name, questions: questions.map(({ key }) => key), note, dry_run: true };
}
