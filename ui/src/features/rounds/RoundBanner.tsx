import { X } from "lucide-react";
import type { ReactElement } from "react";
import { type BriefState, commands, type RoundReport } from "../../backend";
import { Banner } from "../../components/Banner";
import { Button, IconButton } from "../../components/Button";
import { Details, TextList } from "../../components/Details";
import { plural } from "../../components/words";
import { useRounds } from "../../state/rounds";

const STATES: Record<BriefState, string> = {
  queued: "waiting",
  running: "asking…",
  retrying: "asking once more…",
  done: "done",
  failed: "failed",
};

function titleOf({ status, message, added, failed_sections }: RoundReport): string {
  if (status === "scope_guard")
    return "No follow-up questions are asked while the scope is too broad";
  if (status !== "ok") return message;
  if (added > 0) return `The agent added ${plural(added, "follow-up question")}`;
  return failed_sections.length > 0
    ? "The agent gave no follow-up questions"
    : "The agent had nothing new to ask";
}

export function RoundBanner({ project }: { project: string }): ReactElement | null {
  const round = useRounds((rounds) => rounds[project]);
  if (!round) return null;
  const { report, sections } = round;
  if (!report) {
    return (
      <Banner
        tone="accent"
        title="Asking for follow-up questions"
        actions={<Button onClick={() => void commands.cancelRound(project)}>Cancel</Button>}
      >
        <p>You can keep answering meanwhile.</p>
        <TextList
          items={sections.map(
            ({ section, state }) => `${section || "Questions"}: ${STATES[state]}`,
          )}
        />
      </Banner>
    );
  }
  const failures = report.failed_sections.map(
    ({ name, cause }) =>
      `Nothing came for “${name.replace("detailed-", "").replaceAll("-", " ")}”: ${cause}.`,
  );
  return (
    <Banner
      tone={failures.length > 0 ? "warn" : "good"}
      title={titleOf(report)}
      actions={
        <IconButton
          label="Close"
          icon={X}
          onClick={() => useRounds.setState({ [project]: undefined })}
        />
      }
    >
      {failures.length > 0 && <TextList items={failures} />}
      {report.warnings.length > 0 && (
        <Details summary="Details">
          <TextList items={report.warnings} />
        </Details>
      )}
    </Banner>
  );
}
