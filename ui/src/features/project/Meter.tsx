import type { ReactElement } from "react";
import type { Progress } from "../../backend";

export function Meter({
  progress: { answered, total },
  isBlocked,
}: {
  progress: Progress;
  /** A full bar is not shown as done. */
  isBlocked?: boolean;
}): ReactElement | null {
  if (total === 0) return null;
  return (
    <span className="meter" data-done={answered === total && !isBlocked}>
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
