import { Check as CheckIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Check } from "../../backend";
import { STAGES } from "../../components/words";

export function Stages({ check: { stage, stages } }: { check: Check }): ReactElement {
  const current = stages.indexOf(stage);
  return (
    <ol className="stages" aria-label="Stage">
      {stages.map((each, at) => {
        const isDone = at < current || stage === "ready";
        return (
          <li key={each} aria-current={at === current ? "step" : undefined} data-done={isDone}>
            <span className="stage-dot" aria-hidden>
              {isDone && <CheckIcon size={9} strokeWidth={4} />}
            </span>
            {STAGES[each]}
          </li>
        );
      })}
    </ol>
  );
}
