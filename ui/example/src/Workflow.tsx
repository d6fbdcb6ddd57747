import { invoke } from "@tauri-apps/api/core";
import { Questions, type Theme, useProject } from "clarify-react";
import { type ReactElement, useEffect, useState } from "react";
import * as client from "tauri-plugin-clarify-api";
import { Button } from "./Button";
import { Step } from "./Step";
import { Summary } from "./Summary";

const STEPS = ["Research", "Detailed research", "Confirm decisions", "Generate skill"];
const AFTER_RESEARCH = [1, 2, 3];

interface Props {
  skill: number;
  project: string;
  theme: Theme;
}

export function Workflow({ skill, project, theme }: Props): ReactElement {
  const [step, setStep] = useState(0);
  const [disabled, setDisabled] = useState(AFTER_RESEARCH);
  const [news, setNews] = useState("");
  const { view } = useProject(client, project);
  useEffect(() => {
    if (view) void disabledSteps(skill).then(setDisabled);
  }, [skill, view]);
  const call = async (command: string, intro: string): Promise<void> => {
    const told = await invoke<string[]>(command, { skillId: String(skill), step });
    setNews(told.length > 0 ? `${intro}: ${told.join("; ")}` : "");
  };
  const goOn = async (): Promise<void> => {
    if (step < 2) await call("evaluate", "The evaluator read");
    if (!(await disabledSteps(skill)).includes(step + 1)) setStep(step + 1);
  };
  const screen = { client, project, theme };
  const own = step < 3 && (
    <Step
      {...screen}
      step={step}
      isBlocked={disabled.includes(step + 1)}
      autoFocus={step < 2}
      onRerun={() => void call("run_step", "The agent was told").catch(setNews)}
      onContinue={() => void goOn().catch(setNews)}
    />
  );
  return (
    <>
      <nav className="flex items-center gap-1 border-b bg-card p-2" aria-label="Steps">
        {STEPS.map((name, at) => (
          <Button
            key={name}
            aria-current={at === step}
            disabled={disabled.includes(at)}
            onClick={() => setStep(at)}
          >
            {name}
          </Button>
        ))}
      </nav>
      {step < 2 && own}
      {step === 2 && (
        <div className="flex min-h-0 flex-1">
          <section className="flex w-2/5 flex-col border-r" aria-label="Your answers">
            <Questions {...screen} readOnly />
          </section>
          <section className="flex w-3/5 flex-col" aria-label="Decisions">
            {own}
          </section>
        </div>
      )}
      {step === 3 && <Summary project={project} />}
      <output className="truncate border-t bg-card px-3 py-1 text-xs empty:hidden">{news}</output>
    </>
  );
}

function disabledSteps(skillId: number): Promise<number[]> {
  return invoke<number[]>("get_disabled_steps", { skillId }).catch(() => AFTER_RESEARCH);
}
