import { create } from "zustand";
import { commands, type RoundProgress, type RoundProgressed, type RoundReport } from "../backend";
import { plural } from "../components/words";
import { act, attempt } from "./actions";
import { goToId } from "./navigation";
import { showDialog, tell, useApp } from "./store";

export interface Round {
  sections: RoundProgress[];
  /** Absent while it runs. */
  report?: RoundReport;
}

/** By project. */
export const useRounds = create<Partial<Record<string, Round>>>(() => ({}));

export function summaryOf({ status, message, added, failed_sections }: RoundReport): string {
  if (status === "scope_guard")
    return "No follow-up questions are asked while the scope is too broad";
  if (status !== "ok") return message;
  if (added > 0) return `The agent added ${plural(added, "follow-up question")}`;
  return failed_sections.length > 0
    ? "The agent gave no follow-up questions"
    : "The agent had nothing new to ask";
}

export function noteProgress({ project, progress }: RoundProgressed): void {
  const round = useRounds.getState()[project];
  if (!round) return;
  const at = round.sections.findIndex((section) => section.name === progress.name);
  const sections = at < 0 ? [...round.sections, progress] : round.sections.with(at, progress);
  useRounds.setState({ [project]: { ...round, sections } });
}

export async function askFollowUps(): Promise<void> {
  const project = useApp.getState().view?.id;
  // Taking a turn lets the answers given so far reach the file first.
  const settings = await act("The settings could not be read.", commands.getSettings);
  const running = project && useRounds.getState()[project];
  if (!project || !settings || (running && !running.report)) return;
  if (!settings.agent_command) {
    showDialog("agent");
    return;
  }
  useRounds.setState({ [project]: { sections: [] } });
  const done = await attempt("No follow-up questions were asked.", commands.runRound(project));
  useRounds.setState({ [project]: done && { sections: [], report: done.result } });
  if (!done || useApp.getState().view?.id !== project) return;
  const [first] = done.result.added_ids;
  tell({
    message: summaryOf(done.result),
    action: first ? { label: "Show me", run: () => goToId(first) } : undefined,
  });
}
