import { invoke } from "@tauri-apps/api/core";
import { Decisions, Questions, type Theme, useProject } from "clarify-react";
import { type ReactElement, useEffect, useState } from "react";
import * as client from "tauri-plugin-clarify-api";
import { Button } from "./Button";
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
  const [failure, setFailure] = useState("");
  const { view } = useProject(client, project);
  useEffect(() => {
    if (view)
      void invoke<number[]>("get_disabled_steps", { skillId: skill }).then(setDisabled, () =>
        setDisabled(AFTER_RESEARCH),
      );
  }, [skill, view]);
  const run = (): void =>
    void invoke("run_step", { skillId: String(skill), step }).then(
      () => setFailure(""),
      setFailure,
    );
  const screen = { client, project, theme };
  const buttons = (
    <div className="flex items-center justify-end gap-2 border-t bg-card p-3">
      <p role="alert">{failure}</p>
      <Button onClick={run}>Run the agent</Button>
      <Button
        isPrimary
        disabled={!view?.check.ready || disabled.includes(step + 1)}
        onClick={() => setStep(step + 1)}
      >
        Continue
      </Button>
    </div>
  );
  return (
    <>
      <nav className="flex gap-1 border-b bg-card p-2" aria-label="Steps">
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
      {step < 2 && <Questions {...screen} autoFocus footer={buttons} />}
      {step === 2 && (
        <div className="flex min-h-0 flex-1">
          <section className="flex w-2/5 flex-col border-r" aria-label="Your answers">
            <Questions {...screen} readOnly />
          </section>
          <section className="flex w-3/5 flex-col" aria-label="Decisions">
            <Decisions {...screen} footer={buttons} />
          </section>
        </div>
      )}
      {step === 3 && <Summary project={project} />}
    </>
  );
}
