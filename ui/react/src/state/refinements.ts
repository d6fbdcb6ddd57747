// A view with no follow-up questions, for a host's step that comes before them.

import type { FileView, Progress, ProjectView, Question } from "../backend";
import type { Store } from "./store";

function progressOf(questions: Question[]): Progress {
  const count = (holds: (question: Question) => unknown): number => questions.filter(holds).length;
  return {
    total: questions.length,
    answered: count((q) => !q.open),
    must_answer: count((q) => q.must_answer),
    open_must_answer: count((q) => q.must_answer && q.open),
    waiting: count((q) => q.waiting_on !== null),
    autofilled: count((q) => q.answer?.source === "autofilled"),
    needs_attention: count((q) => q.needs_attention || q.draft),
  };
}

function withoutRefinements(file: FileView): FileView {
  if (!file.document) return file;
  const sections = file.document.sections.map((section) => ({
    ...section,
    questions: section.questions
      .filter(({ id }) => !id.startsWith("R"))
      .map((question) => ({ ...question, refinements: [] })),
  }));
  return {
    ...file,
    document: { ...file.document, sections },
    progress: progressOf(sections.flatMap(({ questions }) => questions)),
    section_progress: sections.map(({ questions }) => progressOf(questions)),
  };
}

export function asShown({ app }: Store, view: ProjectView): ProjectView {
  if (!app.hidesRefinements) return view;
  return {
    ...view,
    files: { ...view.files, questions: view.files.questions.map(withoutRefinements) },
  };
}
