import type { Question } from "../../backend";
import type { Row } from "../../state/rows";
import type { Filter } from "../../state/store";

export const FILTERS: Record<Filter, { label: string; holds: (question: Question) => boolean }> = {
  all: { label: "All", holds: () => true },
  open: { label: "Open", holds: (question) => question.open },
  must_answer: { label: "Must answer", holds: (question) => question.must_answer },
  attention: {
    label: "Needs attention",
    holds: (question) => question.needs_attention || question.draft !== null,
  },
  autofilled: {
    label: "Autofilled",
    holds: (question) => question.answer?.source === "autofilled",
  },
  waiting: { label: "Waiting", holds: (question) => question.waiting_on !== null },
};

function textOf({ id, title, text, choices, answer }: Question): string {
  return [id, title, text, answer?.text, ...choices.map((choice) => choice.text)]
    .join(" ")
    .toLowerCase();
}

export function wordsOf(search: string): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean);
}

/** The active row always stays, so that answering it does not whisk it away. */
export function matching(
  rows: Row[],
  filter: Filter,
  search: string,
  active: string | null,
): Row[] {
  const words = wordsOf(search);
  if (filter === "all" && words.length === 0) return rows;
  const isFound = (question: Question): boolean =>
    words.every((word) => textOf(question).includes(word));
  return rows.filter(
    ({ question }) =>
      question.key === active || (FILTERS[filter].holds(question) && isFound(question)),
  );
}
