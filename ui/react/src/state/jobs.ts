// The steps that the person's assistant takes for them.

import {
  type Evaluated,
  type Outcome,
  type RoundProgressed,
  type RoundReport,
  settle,
  type Written,
} from "../backend";
import { plural } from "../components/words";
import { goToId, move } from "../cursor/move";
import { act } from "./actions";
import { put, type Store, type Toast, tell, useShown } from "./store";

interface Report extends Toast {
  /** What fell short. It stays in view until it is closed. */
  shortfalls: string[];
}

export function useIsWorking(project: string): boolean {
  return useShown(({ jobs }) => Boolean(jobs[project]?.progress));
}

export function closeJob(store: Store, project: string): void {
  put(store, "jobs", project, undefined);
}

export function noteProgress(store: Store, { project, progress }: RoundProgressed): void {
  const job = store.getState().jobs[project];
  if (!job?.progress || progress.name === "explain") return;
  const at = job.progress.findIndex(({ name }) => name === progress.name);
  const all = at < 0 ? [...job.progress, progress] : job.progress.with(at, progress);
  put(store, "jobs", project, { ...job, progress: all });
}

/** Runs `work` once an assistant is set up, and the answers given so far have reached the file. */
export async function withAgent(store: Store, work: () => unknown): Promise<void> {
  const settings = await act(store, "The settings could not be read.", store.commands.getSettings);
  if (settings?.agent_command) work();
  else if (settings && store.app.chooseAgent) store.app.chooseAgent(work);
  else if (settings) tell(store, { message: "No assistant is set up." });
}

function step<T>(
  store: Store,
  [doing, failure]: [string, string],
  command: (project: string, byHand: boolean) => Promise<Outcome<{ result: T }>>,
  reportOf: (result: T) => Report,
): void {
  const run = async (project: string, byHand: boolean): Promise<void> => {
    if (store.getState().jobs[project]?.progress) return;
    put(store, "jobs", project, { title: doing, progress: [], again: start });
    const outcome = await settle(command(project, byHand));
    const ended = { progress: null, again: start };
    if (byHand && !store.getState().jobs[project]) return;
    if (outcome.status === "error")
      return put(store, "jobs", project, { ...ended, title: failure, problem: outcome.error });
    const { shortfalls, ...toast } = reportOf(outcome.data.result);
    const kept = shortfalls.length > 0 ? { ...ended, title: toast.message, shortfalls } : undefined;
    put(store, "jobs", project, kept);
    if (store.getState().view?.id === project) tell(store, toast);
  };
  const start = async (): Promise<void> => {
    const project = store.getState().view?.id;
    const settings = await act(
      store,
      "The settings could not be read.",
      store.commands.getSettings,
    );
    if (project && settings) await run(project, !settings.agent_command);
  };
  void start();
}

function showing(store: Store, id: string | undefined): Toast["action"] {
  return id ? { label: "Show me", run: () => goToId(store, id) } : undefined;
}

function naming(lead: string, ids: string[]): string[] {
  return ids.length > 0 ? [`${lead} ${ids.join(", ")}.`] : [];
}

function verdictsReport(store: Store, { verdicts, unjudged }: Evaluated): Report {
  const unclear = verdicts.find(({ verdict }) => !["clear", "not_answered"].includes(verdict));
  return {
    message: unclear ? "Some answers need attention" : "The assistant found your answers clear",
    action: showing(store, unclear?.question_id),
    shortfalls: naming("It said nothing about", unjudged),
  };
}

function roundSummary({
  status,
  message,
  added_ids: { length: added },
  failed_sections,
}: RoundReport): string {
  if (status === "scope_guard")
    return "No follow-up questions are asked while the scope is too broad";
  if (status === "all_clear") return "Every answer is clear, so there is nothing to follow up";
  if (status !== "ok") return message;
  if (added > 0) return `The assistant added ${plural(added, "follow-up question")}`;
  return failed_sections.length > 0
    ? "The assistant gave no follow-up questions"
    : "The assistant had nothing new to ask";
}

function roundReport(store: Store, report: RoundReport): Report {
  const failures = report.failed_sections.map(
    ({ name, cause }) =>
      `Nothing came for “${name.replace("detailed-", "").replaceAll("-", " ")}”: ${cause}.`,
  );
  return {
    message: roundSummary(report),
    action: showing(store, report.added_ids[0]),
    shortfalls: failures,
  };
}

function decisionsReport(store: Store, { decision_count, uncovered }: Written): Report {
  const isThere = store.getState().tab === "decisions";
  return {
    message: `The assistant wrote ${plural(decision_count, "decision")}`,
    action: isThere
      ? undefined
      : { label: "Show me", run: () => move(store, { to: "tab", tab: "decisions" }) },
    shortfalls: naming("No decision comes from your answer to", uncovered),
  };
}

export function evaluate(store: Store): void {
  step(
    store,
    ["Reviewing your answers", "Your answers were not reviewed"],
    store.commands.evaluate,
    (result) => verdictsReport(store, result),
  );
}

export function askFollowUps(store: Store): void {
  step(
    store,
    ["Asking for follow-up questions", "No follow-up questions were asked"],
    store.commands.runRound,
    (result) => roundReport(store, result),
  );
}

export function writeDecisions(store: Store): void {
  step(
    store,
    ["Writing the decisions", "No decisions were written"],
    store.commands.writeDecisions,
    (result) => decisionsReport(store, result),
  );
}
