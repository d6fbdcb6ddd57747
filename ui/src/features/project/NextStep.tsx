import { Button, type Tone, useIsWorking, useShown } from "clarify-react/app";
import type { ReactElement } from "react";
import type { AgentState, ProjectView, Turn } from "../../backend";
import { openProject } from "../../state/opening";
import { nextProject } from "../../state/order";
import { isOver } from "../../state/sending";
import { useApp } from "../../state/store";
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
  const isByHand = useShown(({ jobs }) => jobs[id]?.progress?.some(({ prompt }) => prompt));
  const isAway = isWorking && !isByHand;
  const isOnPlan = useShown(({ tab }) => tab === "plan");
  const buttons = controls.buttons.filter(({ does }) => !isOnPlan || does !== "show_plan");
  const { turn, agent } = controls;
  const next = useApp(({ inbox }) => (isOver(controls) ? nextProject(inbox, id) : undefined));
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
        <strong>{isAway ? "Your assistant is at work" : whose}</strong>{" "}
        {isAway ? "You can go on answering meanwhile." : controls.sentence}
      </p>
      {buttons.map((button) => (
        <Button
          key={button.label}
          tone={
            button === controls.buttons[0] && turn === "yours" && button.label !== "Show me"
              ? "primary"
              : "plain"
          }
          disabled={isWorking && isJob(button)}
          onClick={() => press(button)}
        >
          {button.label}
        </Button>
      ))}
      {next && (
        <Button tone="primary" onClick={() => openProject(next.id)}>
          Next: {next.name}
        </Button>
      )}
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
