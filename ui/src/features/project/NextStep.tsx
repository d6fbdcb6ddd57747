import { ArrowRight, CircleAlert, CircleCheck, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Check, ProjectView } from "../../backend";
import type { Tone } from "../../components/Badge";
import { Button } from "../../components/Button";
import { baseName } from "../../components/words";
import { goTo, goToId, showFile, showTab } from "../../state/navigation";
import { askFollowUps } from "../../state/rounds";
import { type Tab, useApp } from "../../state/store";
import { move, nextOpen } from "../questions/cursor";
import { droppedSentence, resolve } from "../recovery/resolve";

interface Step {
  sentence?: string;
  label: string;
  run: () => void;
}

function showRecovery(file: string): void {
  showFile(file);
  requestAnimationFrame(() => document.getElementById("recovery")?.focus());
}

/** What blocks no agent, and the person should still see to. */
function asideOf({ check, files }: ProjectView): Step | undefined {
  const typed = files.questions.find((file) => file.recovery.drafts.length > 0);
  if (typed) return { label: "Review unsaved text", run: () => showRecovery(typed.path) };
  const undone = files.decisions?.document?.decisions.find((decision) => decision.dropped);
  if (undone)
    return {
      label: `A rewrite undid ${undone.id}`,
      run: () => goTo({ tab: "decisions", key: undone.key }),
    };
  const filled = files.questions.find((file) => file.progress.autofilled > 0);
  if (!filled || !check.ready || files.decisions?.document?.draft === false) return undefined;
  const run = (): void => {
    showFile(filled.path);
    useApp.setState({ filter: "autofilled", active: null });
    move(1);
  };
  return { label: `Review ${check.progress.autofilled} autofilled`, run };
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
          sentence:
            droppedSentence(file.recovery.dropped) +
            (files.questions.length > 1 ? ` from ${baseName(file.name)}` : ""),
          label: "Restore",
          run: () => void resolve(file.path, { kind: "restore" }),
        };
      }
      return { label: "Review", run: () => showRecovery(file.path) };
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
  const aside = asideOf(view);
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
      {aside && <Button onClick={aside.run}>{aside.label}</Button>}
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
