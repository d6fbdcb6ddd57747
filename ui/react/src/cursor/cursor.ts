// Where the person is.

import type { DecisionStatus } from "../backend";
import type { Row } from "../state/rows";

export type Filter = "all" | "open" | "must_answer" | "attention" | "autofilled" | "waiting";

export type Tab = "questions" | "decisions" | "plan" | "history";

export interface Cursor {
  tab: Tab;
  file: string | null;
  /** The key of the card that has the keyboard. */
  active: string | null;
  /** Goes up each time that the active card is to be scrolled to and focused. */
  reveal: number;
  /** The active question, where a rewrite took it away under the person's words. */
  gone: { row: Row; at: number } | null;
  filter: Filter;
  search: string;
  /** The filter of the decisions. */
  status: DecisionStatus | "all";
  /** The titles of the sections that show no questions. */
  collapsed: string[];
  /** In a narrow window, where it lies over the questions. */
  isSidebarOpen: boolean;
}

export const NO_CURSOR: Cursor = {
  filter: "all",
  search: "",
  status: "all",
  tab: "questions",
  file: null,
  active: null,
  reveal: 0,
  gone: null,
  collapsed: [],
  isSidebarOpen: false,
};
