import type { ReactElement } from "react";
import {
  type Blocker,
  commands,
  type Dismissal,
  type FileView,
  type ProjectView,
} from "../../backend";
import { Banner } from "../../components/Banner";
import { Button } from "../../components/Button";
import { Details, ProblemText, TextList } from "../../components/Details";
import { Markdown } from "../../components/Markdown";
import { baseName, plural } from "../../components/words";
import { act } from "../../state/actions";
import { RoundBanner } from "../rounds/RoundBanner";
import { PollingBanner } from "./PollingBanner";

export function dismiss(dismissal: Dismissal): void {
  void act("That could not be set aside.", (project) => commands.dismiss(project, dismissal));
}

/** Blockers that are about single questions show on their cards and in the next step instead. */
function BlockerBanner({
  blocker,
  file,
}: {
  blocker: Blocker;
  file: FileView | undefined;
}): ReactElement | null {
  const path = blocker.file ?? "";
  const summary = <Markdown text={blocker.summary} />;
  switch (blocker.code) {
    case "scope_recommendation":
      return (
        <Banner
          tone="warn"
          title="The scope is too broad"
          actions={<Button onClick={() => dismiss({ kind: "scope" })}>Keep this scope</Button>}
        >
          {summary}
          <Markdown text={blocker.detail} />
        </Banner>
      );
    case "contradictory_inputs": {
      const confirm = (): void =>
        void act("The decisions were not confirmed.", (project) =>
          commands.confirmDecisions(project, path),
        );
      return (
        <Banner
          tone="warn"
          title="Generation is blocked"
          actions={blocker.ids.length === 0 && <Button onClick={confirm}>Confirm decisions</Button>}
        >
          {summary}
        </Banner>
      );
    }
    case "metadata_error":
      return (
        <Banner
          tone="bad"
          title="The agent ran into a problem"
          actions={<Button onClick={() => dismiss({ kind: "error" })}>Go on anyway</Button>}
        >
          {summary}
        </Banner>
      );
    case "guard_unknown":
      return (
        <Banner
          tone="bad"
          title={`${baseName(path)} cannot be read, so the next steps are blocked`}
        >
          {file?.problem && file.progress.total > 0 && <p>You are seeing its last good version.</p>}
          <ProblemText
            problem={file?.problem ?? { code: "unreadable", message: blocker.message }}
          />
        </Banner>
      );
    case "evaluation_unreadable":
      return (
        <Banner
          tone="bad"
          title="The agent's evaluation cannot be read, so the next steps are blocked"
        >
          <ProblemText
            problem={file?.evaluation_problem ?? { code: "unreadable", message: blocker.message }}
          />
        </Banner>
      );
    case "journal_unreadable":
      return (
        <Banner tone="bad" title="Answers cannot be saved for now">
          <ProblemText problem={{ code: "journal", message: blocker.summary }} />
        </Banner>
      );
    default:
      return null;
  }
}

/** What is blocked and why, and what is odd about the file on screen. */
export function Banners({
  view,
  file,
}: {
  view: ProjectView;
  file: FileView | null | undefined;
}): ReactElement {
  const [{ blockers }, { warnings }] = [view.check, view.files];
  const files = [...view.files.questions, view.files.decisions];
  const isGone = file?.problem?.code === "not_found";
  const diagnostics = file?.document?.diagnostics ?? [];
  const oddities = [
    ...warnings,
    ...diagnostics.map(
      ({ line, message }) => `${baseName(file?.name ?? "")}, line ${line}: ${message}`,
    ),
  ];
  return (
    <>
      <PollingBanner />
      {blockers.map((blocker) => (
        <BlockerBanner
          key={blocker.message}
          blocker={blocker}
          file={files.find((each) => each?.path === blocker.file) ?? undefined}
        />
      ))}
      {isGone && file.problem && (
        <Banner
          tone="bad"
          title={`${baseName(file.name)} is gone${file.document ? "; you are seeing its last version" : ""}`}
        >
          <ProblemText problem={file.problem} />
        </Banner>
      )}
      {file?.document?.warning && (
        <Banner tone="neutral" title="A note from the agent">
          <Markdown text={file.document.warning.message} />
        </Banner>
      )}
      <RoundBanner project={view.id} />
      {oddities.length > 0 && (
        <Details
          summary={`Clarify noticed ${plural(oddities.length, "small problem")} in these files`}
        >
          <TextList items={oddities} />
        </Details>
      )}
    </>
  );
}
