import { Decisions, type ProjectView, Questions, type ScreenProps } from "clarify-react";
import type { ReactElement } from "react";
import { Button } from "./Button";

interface Props extends ScreenProps {
  /** 0 is Research, 1 Detailed research, and 2 the decisions. */
  step: number;
  /** `get_disabled_steps` has the next step. */
  isBlocked?: boolean;
  onRerun: () => void;
  onContinue: () => void;
}

const AS_BEFORE = {
  keepScope: false,
  goOnAfterError: false,
  editResolved: false,
  draftDecisions: false,
};

export function Step({ step, isBlocked, onRerun, onContinue, ...screen }: Props): ReactElement {
  const Screen = step < 2 ? Questions : Decisions;
  const mayGoOn = (view: ProjectView | null): boolean => {
    const isWarned = step === 0 && view?.files.questions[0]?.document?.warning;
    return view !== null && !isWarned && (step === 2 || view.controls.can_continue);
  };
  const footer: ScreenProps["footer"] = (view, saved) => (
    <div className="flex justify-end gap-2 border-t p-2">
      <Button onClick={onRerun}>Run the agent</Button>
      <Button
        isPrimary
        aria-disabled={isBlocked || !mayGoOn(view)}
        onClick={async ({ detail: clicks }) => clicks < 2 && mayGoOn(await saved()) && onContinue()}
      >
        Continue
      </Button>
    </div>
  );
  return (
    <Screen {...AS_BEFORE} {...screen} refinements={step > 0} footer={!screen.readOnly && footer} />
  );
}
