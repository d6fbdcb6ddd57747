// The cards that a screen shows, in their order.

import type { Contradiction, Decision, Progress, ProjectView, Question } from "../backend";
import { isSame, isUnsaved, NOTHING } from "../cards/entries";
import { wordsOf } from "../components/words";
import { isToAnswer, type Row, rowsOf } from "../state/rows";
import { cardId, currentFile, type State } from "../state/store";
import type { Filter, Tab } from "./cursor";

interface Rule {
  label: string;
  holds: (question: Question) => boolean;
  count: (progress: Progress) => number;
}

export const FILTERS = {
  all: { label: "All", holds: () => true, count: (p) => p.total },
  open: { label: "Open", holds: (q) => q.open, count: (p) => p.total - p.answered },
  must_answer: {
    label: "Must answer",
    holds: (q) => q.must_answer && q.open,
    count: (p) => p.open_must_answer,
  },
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
} satisfies Record<Filter, Rule>;

function textOf({ id, title, text, choices, answer }: Question): string {
  return [id, title, text, answer?.text, ...choices.map((choice) => choice.text)]
    .join(" ")
    .toLowerCase();
}

/** The active row always stays, so that neither its answer nor a rewrite whisks it away. */
export function shownRows(state: State): Row[] {
  const { filter, search, active, gone } = state;
  const [all, words] = [rowsOf(currentFile(state)?.document), wordsOf(search)];
  const isFound = (question: Question): boolean =>
    FILTERS[filter].holds(question) && words.every((word) => textOf(question).includes(word));
  const rows = gone ? all.toSpliced(gone.at, 0, gone.row) : all;
  if (filter === "all" && words.length === 0) return rows;
  return rows.filter(({ question }) => question.key === active || isFound(question));
}

/** A status that no decision has any more hides none. */
export function shownDecisions({ view, status, active }: State): Decision[] {
  const all = view?.files.decisions?.document?.decisions ?? [];
  if (!all.some((each) => each.status === status)) return all;
  return all.filter((each) => each.status === status || each.subject === active);
}

export function keyOf({ sides }: Contradiction): string {
  return sides.map(({ key }) => key).join(" against ");
}

export function tabOf({ between }: Contradiction): Tab {
  return between === "answers" ? "questions" : "decisions";
}

export function contradictionsOn(view: ProjectView | null, tab: Tab): Contradiction[] {
  return view?.controls.contradictions.filter((each) => tabOf(each) === tab) ?? [];
}

export function isToSettle({ status, reopened }: Decision): boolean {
  return status === "needs-review" && !reopened;
}

export interface Stop {
  key: string;
  /** It waits for the person, by what they have entered as well as by the file. */
  isOpen: boolean;
  /** It blocks nothing, so any other open one comes first. */
  isOnlyToRead?: boolean;
  isHidden?: boolean;
}

export function stopsOf(state: State): Stop[] {
  const { view, tab, filter, search, collapsed, entries } = state;
  const stop = (file: string, key: string, isOpen: boolean): Stop => {
    const entry = entries[cardId(file, key)];
    const isGiven = entry && !isUnsaved(entry) && !isSame(entry.reading.reply, entry.card.answer);
    return { key, isOpen: isGiven ? isSame(entry.reading.reply, NOTHING) : isOpen };
  };
  const contradictions = contradictionsOn(view, tab).map((each) => stop("", keyOf(each), true));
  if (tab === "decisions") {
    const file = view?.files.decisions?.path ?? "";
    const decisions = shownDecisions(state).map((each) => ({
      ...stop(file, each.subject, isToSettle(each) || each.to_read),
      isOnlyToRead: !isToSettle(each),
    }));
    return [...contradictions, ...decisions];
  }
  const file = currentFile(state)?.path ?? "";
  const questions = (tab === "questions" ? shownRows(state) : []).map(({ question, section }) => ({
    ...stop(file, question.key, isToAnswer(question) || filter === "autofilled"),
    isHidden: !search && collapsed.includes(section.title),
  }));
  return [...contradictions, ...questions];
}
