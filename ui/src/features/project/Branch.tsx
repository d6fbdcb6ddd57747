import { GitBranch } from "lucide-react";
import type { ReactElement } from "react";
import type { Origin } from "../../backend";

/** `within` adds the repository and who asks, for a row that stands among others. */
export function Branch({ origin, within }: { origin: Origin; within?: string }): ReactElement {
  const { repository, branch, author } = origin;
  const parts =
    within === undefined ? [branch] : [repository !== within && repository, branch, author];
  const words = parts.filter(Boolean).join(" · ");
  return (
    <span className="branch muted small" title={words}>
      <GitBranch size={13} aria-hidden />
      <bdi className="clipped">{words}</bdi>
    </span>
  );
}
