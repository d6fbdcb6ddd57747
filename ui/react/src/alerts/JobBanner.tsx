import { X } from "lucide-react";
import type { ReactElement } from "react";
import type { BriefState, RoundProgress } from "../backend";
import { Banner } from "../components/Banner";
import { Button, IconButton } from "../components/Button";
import { Linked } from "../components/IdLink";
import { causeOf } from "../components/words";
import { closeJob } from "../state/jobs";
import { useShown, useStore } from "../state/store";
import { ByHand } from "./ByHand";

const STATES: Record<BriefState, string> = {
  queued: "waiting",
  running: "asking…",
  retrying: "asking once more…",
  done: "done",
  failed: "failed",
};

function inWords({ name, section, state, cause }: RoundProgress): string {
  const subject =
    section || { evaluation: "Your answers", decisions: "Decisions" }[name] || "Questions";
  return `${subject}: ${STATES[state]}${cause ? ` (${cause})` : ""}`;
}

/** What the person's assistant is doing, or why it failed. It does not scroll away. */
export function JobBanner({ project }: { project: string }): ReactElement | null {
  const store = useStore();
  const job = useShown(({ jobs }) => jobs[project]);
  if (!job) return null;
  const { title, progress, problem, shortfalls = [], again } = job;
  const asking = progress?.find(({ prompt }) => prompt);
  if (asking)
    return (
      <section className="job" aria-label="Your assistant">
        <ByHand project={project} job={job} asking={asking} />
      </section>
    );
  const actions = progress ? (
    <Button onClick={() => void store.commands.cancelRound(project)}>Cancel</Button>
  ) : (
    <>
      <Button onClick={again}>Try again</Button>
      {store.app.chooseAgent && (
        <Button tone="quiet" onClick={() => store.app.chooseAgent?.()}>
          Settings
        </Button>
      )}
      <IconButton label="Close" icon={X} onClick={() => closeJob(store, project)} />
    </>
  );
  return (
    <section className="job" aria-label="Your assistant">
      <Banner
        tone={progress ? "neutral" : problem ? "bad" : "warn"}
        title={title}
        isBusy={progress !== null}
        actions={actions}
      >
        <p>
          {progress && (progress.map(inWords).join(" · ") || "Starting…")}
          {problem && causeOf(problem)}
          <Linked text={shortfalls.join(" ")} />
        </p>
      </Banner>
    </section>
  );
}
