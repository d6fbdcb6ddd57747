import type { ReactElement } from "react";
import type { Progress } from "../backend";

export function Meter({
  progress: { answered, total },
}: {
  progress: Progress;
}): ReactElement | null {
  if (total === 0) return null;
  return (
    <span className="meter" data-done={answered === total}>
      <span className="meter-track" aria-hidden>
        <span style={{ width: `${(100 * answered) / total}%` }} />
      </span>
      <span>
        {answered} of {total}
        <span className="unseen"> answered</span>
      </span>
    </span>
  );
}
