import { ArrowRight, CircleAlert, CircleCheck, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Check, ProjectView, StepButton, StepEffect } from "../../backend";
import type { Tone } from "../../components/Badge";
import { Button } from "../../components/Button";
import { goToId, showFile, showTab } from "../../state/navigation";
import { askFollowUps } from "../../state/rounds";
import { useApp } from "../../state/store";
import { move, nextOpen } from "../questions/cursor";
import { resolve } from "../recovery/resolve";

const EFFECTS: Record<StepEffect, (file: string, id: string | null) => unknown> = {
  restore: (file) => resolve(file, { kind: "restore" }),
  show_losses: (file) => {
    showFile(file);
    requestAnimationFrame(() => document.getElementById("recovery")?.focus());
  },
  show_banners: (file) => {
    showFile(file);
    requestAnimationFrame(() =>
      document.querySelector(".scroller .banner")?.scrollIntoView({ block: "center" }),
    );
  },
  show_entry: (file, id) => (id ? goToId(id, file) : nextOpen()),
  show_decisions: () => showTab("decisions"),
  show_plan: () => showTab("plan"),
  show_autofilled: (file) => {
    showFile(file);
    useApp.setState({ filter: "autofilled", active: null });
    move(1);
  },
  ask_follow_ups: askFollowUps,
};

function press({ does, file, id }: StepButton): void {
  EFFECTS[does](file ?? "", id);
}

function lookOf({ action, ready, stage }: Check, hasButton: boolean): [LucideIcon, Tone] {
  if (action === "restore_answers" || action === "fix_file") return [CircleAlert, "bad"];
  if (ready && !hasButton && stage !== "plan") return [CircleCheck, "good"];
  return [ArrowRight, ready || action === "answer_questions" ? "accent" : "warn"];
}

export function NextStep({ view }: { view: ProjectView }): ReactElement {
  const { check, controls } = view;
  const { aside } = controls;
  const isThere = useApp(({ tab }) => tab === "plan" && controls.step?.does === "show_plan");
  const step = isThere ? null : controls.step;
  const [Icon, tone] = lookOf(check, step !== null);
  const hasGate = check.stages.includes("follow_ups") && check.progress.total > 0;
  return (
    <section className="next-step" data-tone={tone} aria-label="Next step">
      <Icon size={16} aria-hidden />
      <p className="clipped" aria-live="polite">
        {controls.sentence}
      </p>
      {step && (
        <Button tone={step.label === "Show me" ? "plain" : "primary"} onClick={() => press(step)}>
          {step.label}
        </Button>
      )}
      {aside && <Button onClick={() => press(aside)}>{aside.label}</Button>}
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
