// The steps that the person's own agent takes for them.
import { create } from "zustand";
import {
  commands,
  type Evaluated,
  type Outcome,
  type Problem,
  type RoundProgress,
  type RoundProgressed,
  type RoundReport,
  settle,
  type Written,
} from "../backend";
import { plural } from "../components/words";
import { act } from "./actions";
import { goToId, showTab } from "./navigation";
import { showDialog, type Toast, tell, useApp } from "./store";

interface Report extends Toast {
  /** What fell short. It stays in view until it is closed. */
  shortfalls: string[];
}

export interface Job {
  title: string;
  /** Null once it has ended. */
  progress: RoundProgress[] | null;
  shortfalls?: string[];
  problem?: Problem;
  again?: () => void;
}

/** By project. */
export const useJobs = create<Partial<Record<string, Job>>>(() => ({}));

export function useIsWorking(project: string): boolean {
  return useJobs((jobs) => Boolean(jobs[project]?.progress));
}

export function closeJob(project: string): void {
  useJobs.setState({ [project]: undefined });
}

export function noteProgress({ project, progress }: RoundProgressed): void {
  const job = useJobs.getState()[project];
  if (!job?.progress || progress.name === "explain") return;
  const at = job.progress.findIndex(({ name }) => name === progress.name);
  const all = at < 0 ? [...job.progress, progress] : job.progress.with(at, progress);
  useJobs.setState({ [project]: { ...job, progress: all } });
}

/** Runs `work` once an agent is set up, and the answers given so far have reached the file. */
export async function withAgent(work: () => unknown): Promise<void> {
  const settings = await act("The settings could not be read.", commands.getSettings);
  if (settings?.agent_command) work();
  else if (settings) showDialog({ name: "settings", goOn: work });
}

function step<T>(
  [doing, failure]: [string, string],
  command: (project: string) => Promise<Outcome<{ result: T }>>,
  reportOf: (result: T) => Report,
): () => void {
  const run = async (project: string): Promise<void> => {
    if (useJobs.getState()[project]?.progress) return;
    useJobs.setState({ [project]: { title: doing, progress: [] } });
    const outcome = await settle(command(project));
    const ended = { progress: null, again: start };
    if (outcome.status === "error")
      return useJobs.setState({ [project]: { ...ended, title: failure, problem: outcome.error } });
    const { shortfalls, ...toast } = reportOf(outcome.data.result);
    const kept = shortfalls.length > 0 ? { ...ended, title: toast.message, shortfalls } : undefined;
    useJobs.setState({ [project]: kept });
    if (useApp.getState().view?.id === project) tell(toast);
  };
  const start = (): void => {
    const project = useApp.getState().view?.id;
    if (project) void withAgent(() => run(project));
  };
  return start;
}

function showing(id: string | undefined): Toast["action"] {
  return id ? { label: "Show me", run: () => goToId(id) } : undefined;
}

function naming(lead: string, ids: string[]): string[] {
  return ids.length > 0 ? [`${lead} ${ids.join(", ")}.`] : [];
}

function verdictsReport({ verdicts, unjudged }: Evaluated): Report {
  const unclear = verdicts.filter(({ verdict }) => !["clear", "not_answered"].includes(verdict));
  return {
    message:
      unclear.length > 0
        ? `${plural(unclear.length, "answer")} could be clearer`
        : `The agent found ${plural(verdicts.filter(({ verdict }) => verdict === "clear").length, "answer")} clear`,
    action: showing(unclear[0]?.question_id),
    shortfalls: naming("It said nothing about", unjudged),
  };
}

function roundSummary({ status, message, added, failed_sections }: RoundReport): string {
  if (status === "scope_guard")
    return "No follow-up questions are asked while the scope is too broad";
  if (status === "all_clear") return "Every answer is clear, so there is nothing to follow up";
  if (status !== "ok") return message;
  if (added > 0) return `The agent added ${plural(added, "follow-up question")}`;
  return failed_sections.length > 0
    ? "The agent gave no follow-up questions"
    : "The agent had nothing new to ask";
}

function roundReport(report: RoundReport): Report {
  const failures = report.failed_sections.map(
    ({ name, cause }) =>
      `Nothing came for “${name.replace("detailed-", "").replaceAll("-", " ")}”: ${cause}.`,
  );
  return {
    message: roundSummary(report),
    action: showing(report.added_ids[0]),
    shortfalls: failures,
  };
}

function decisionsReport({ decision_count, uncovered }: Written): Report {
  const isThere = useApp.getState().tab === "decisions";
  return {
    message: `The agent wrote ${plural(decision_count, "decision")}`,
    action: isThere ? undefined : { label: "Show me", run: () => showTab("decisions") },
    shortfalls: naming("No decision comes from your answer to", uncovered),
  };
}

export const evaluate = step(
  ["Reviewing your answers", "Your answers were not reviewed"],
  commands.evaluate,
  verdictsReport,
);

export const askFollowUps = step(
  ["Asking for follow-up questions", "No follow-up questions were asked"],
  commands.runRound,
  roundReport,
);

export const writeDecisions = step(
  ["Writing the decisions", "No decisions were written"],
  commands.writeDecisions,
  decisionsReport,
);
