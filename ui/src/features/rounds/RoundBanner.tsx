import { X } from "lucide-react";
import type { ReactElement } from "react";
import { type BriefState, commands } from "../../backend";
import { Banner } from "../../components/Banner";
import { Button, IconButton } from "../../components/Button";
import { Details, TextList } from "../../components/Details";
import { summaryOf, useRounds } from "../../state/rounds";

const STATES: Record<BriefState, string> = {
  queued: "waiting",
  running: "asking…",
  retrying: "asking once more…",
  done: "done",
  failed: "failed",
};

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
      title={summaryOf(report)}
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
