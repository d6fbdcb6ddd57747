import { create } from "zustand";
import { commands, type RoundProgress, type RoundProgressed, type RoundReport } from "../backend";
import { act, attempt } from "./actions";
import { showDialog, useApp } from "./store";

export interface Round {
  sections: RoundProgress[];
  /** Absent while it runs. */
  report?: RoundReport;
}

/** By project. */
export const useRounds = create<Partial<Record<string, Round>>>(() => ({}));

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
    showDialog("settings");
    return;
  }
  useRounds.setState({ [project]: { sections: [] } });
  const done = await attempt("No follow-up questions were asked.", commands.runRound(project));
  useRounds.setState({ [project]: done && { sections: [], report: done.result } });
}
