import type { Progress, Question } from "../backend";
import { wordsOf } from "../components/words";
import type { Row } from "../state/rows";
import type { Filter } from "../state/store";

interface Rule {
  label: string;
  holds: (question: Question) => boolean;
  count: (progress: Progress) => number;
}

export const FILTERS: Record<Filter, Rule> = {
  all: { label: "All", holds: () => true, count: (p) => p.total },
  open: { label: "Open", holds: (q) => q.open, count: (p) => p.total - p.answered },
  must_answer: { label: "Must answer", holds: (q) => q.must_answer, count: (p) => p.must_answer },
  attention: {
    label: "Needs attention",
    holds: (q) => q.needs_attention || q.draft !== null,
    count: (p) => p.needs_attention,
  },
  autofilled: {
    label: "Autofilled",
    holds: (q) => q.answer?.source === "autofilled",
    count: (p) => p.autofilled,
  },
  waiting: { label: "Waiting", holds: (q) => q.waiting_on !== null, count: (p) => p.waiting },
};

function textOf({ id, title, text, choices, answer }: Question): string {
  return [id, title, text, answer?.text, ...choices.map((choice) => choice.text)]
    .join(" ")
    .toLowerCase();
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
