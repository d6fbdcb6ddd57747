import { ArrowRight, CircleAlert, CircleCheck, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Check, ProjectView } from "../../backend";
import type { Tone } from "../../components/Badge";
import { Button } from "../../components/Button";
import { goToId, showFile, showTab } from "../../state/navigation";
import { askFollowUps } from "../../state/rounds";
import { type Tab, useApp } from "../../state/store";
import { nextOpen } from "../questions/cursor";
import { droppedSentence, resolve } from "../recovery/resolve";

interface Step {
  sentence?: string;
  label: string;
  run: () => void;
}

function stepOf({ check, files }: ProjectView, tab: Tab): Step | undefined {
  const [blocker] = check.blockers;
  const toBlocker = (): void =>
    blocker?.ids[0] ? goToId(blocker.ids[0], blocker.file) : nextOpen();
  switch (check.action) {
    case "restore_answers": {
      const file = files.questions.find((each) => each.path === blocker?.file);
      if (!file) return undefined;
      if (file.recovery.dropped.length > 0) {
        return {
          sentence: droppedSentence(file.recovery.dropped),
          label: "Restore",
          run: () => void resolve(file.path, { kind: "restore" }),
        };
      }
      const run = (): void => {
        showFile(file.path);
        requestAnimationFrame(() => document.getElementById("recovery")?.focus());
      };
      return { label: "Review", run };
    }
    case "answer_questions":
    case "resolve_contradictions":
    case "settle_decisions":
      return {
        label: "Show me",
        run:
          blocker?.ids[0] || check.action === "answer_questions"
            ? toBlocker
            : () => showTab("decisions"),
      };
    case "refine":
      return { label: "Ask follow-up questions", run: () => void askFollowUps() };
    case "generate_mission":
    case "fix_plan":
    case "decompose_plan":
    case "edit_directly":
      return tab === "plan" ? undefined : { label: "See the plan", run: () => showTab("plan") };
    default:
      return undefined;
  }
}

function lookOf({ action, ready, stage }: Check, hasButton: boolean): [LucideIcon, Tone] {
  if (action === "restore_answers" || action === "fix_file") return [CircleAlert, "bad"];
  if (ready && !hasButton && stage !== "plan") return [CircleCheck, "good"];
  return [ArrowRight, ready || action === "answer_questions" ? "accent" : "warn"];
}

export function NextStep({ view }: { view: ProjectView }): ReactElement {
  const { check } = view;
  const step = stepOf(
    view,
    useApp((state) => state.tab),
  );
  const [Icon, tone] = lookOf(check, step !== undefined);
  const hasGate = check.stages.includes("follow_ups") && check.progress.total > 0;
  return (
    <section className="next-step" data-tone={tone} aria-label="Next step">
      <Icon size={16} aria-hidden />
      <p className="clipped" aria-live="polite">
        {step?.sentence ?? check.next_step}
      </p>
      {step && (
        <Button tone={step.label === "Show me" ? "plain" : "primary"} onClick={step.run}>
          {step.label}
        </Button>
      )}
      {hasGate && (
        <span
          className="gate"
          title="Sufficient from 85% clear answers, mixed from 50%. Below that, the agent waits."
        >
          Answers: {check.gate}
        </span>
      )}
    </section>
  );
}
