import type { Tone } from "clarify-react/components/Badge";
import { Button } from "clarify-react/components/Button";
import { useIsWorking } from "clarify-react/state/jobs";
import { useShown } from "clarify-react/state/store";
import type { ReactElement } from "react";
import type { AgentState, ProjectView, Turn } from "../../backend";
import { isJob, press } from "./effects";

const TURNS: Record<Turn, [Tone, string]> = {
  yours: ["accent", "Your turn"],
  colleague: ["warn", "A colleague's turn"],
  engineer: ["bad", "An engineer's turn"],
  agent: ["neutral", "The agent's turn"],
  done: ["good", "Done"],
  nobody: ["neutral", "Put away"],
};

const AGENT: Record<AgentState, string> = {
  waiting: "Agent waiting",
  working: "Agent working",
  not_running: "Agent not running",
};

export function NextStep({ view: { id, check, controls } }: { view: ProjectView }): ReactElement {
  const isWorking = useIsWorking(id);
  const isOnPlan = useShown(({ tab }) => tab === "plan");
  const buttons = controls.buttons.filter(({ does }) => !isOnPlan || does !== "show_plan");
  const [turn, agent] = isWorking
    ? (["agent", "working"] as const)
    : [controls.turn, controls.agent];
  const [tone, whose] = TURNS[turn];
  const isBroken = check.action === "restore_answers" || check.action === "fix_file";
  return (
    <section
      className="next-step"
      data-tone={isBroken ? "bad" : tone}
      data-turn={turn}
      aria-label="Next step"
    >
      <p aria-live="polite" title={controls.sentence}>
        <strong>{whose}</strong>{" "}
        {isWorking ? "You can go on answering meanwhile." : controls.sentence}
      </p>
      {buttons.map((button, at) => (
        <Button
          key={button.label}
          tone={at === 0 && turn === "yours" && button.label !== "Show me" ? "primary" : "plain"}
          disabled={isWorking && isJob(button)}
          onClick={() => press(button)}
        >
          {button.label}
        </Button>
      ))}
      {(turn === "agent" ||
        agent === "waiting" ||
        buttons.some(({ does }) => does === "decline")) && (
        <span className="presence" data-state={agent}>
          {AGENT[agent]}
        </span>
      )}
    </section>
  );
}
