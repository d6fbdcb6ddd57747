import type { ReactElement, ReactNode } from "react";
import type { Blocker, FileView, Problem, ProjectView, Remedy } from "../backend";
import type { Tone } from "../components/Badge";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Details, ProblemText, TextList } from "../components/Details";
import { Markdown } from "../components/Markdown";
import { baseName, plural } from "../components/words";
import { act, dismiss } from "../state/actions";
import { type Store, showDialog, useShown, useStore } from "../state/store";
import { UnreadBanner } from "./UnreadBanner";

/** The next ones show as these are dealt with. */
const UNREAD_SHOWN = 3;

function confirm(store: Store, { file }: Blocker): void {
  void act(store, "The decisions were not confirmed.", (id) =>
    store.commands.confirmDecisions(id, file ?? ""),
  );
}

type Look = [
  tone: Tone,
  title: string,
  button?: string,
  press?: (store: Store, blocker: Blocker) => void,
];

/** Remedies for single questions show on their cards and in the next step instead. */
const REMEDIES: Partial<Record<Remedy, Look>> = {
  confirm_decisions: [
    "warn",
    "The agent waits for your word on the decisions",
    "Confirm them",
    confirm,
  ],
  rerun_agent: [
    "bad",
    "The agent ran into a problem",
    "Go on anyway",
    (store) => dismiss(store, { kind: "error" }),
  ],
  mend_file: ["bad", "FILE cannot be read, so the next steps are blocked"],
  rewrite_evaluation: [
    "bad",
    "The review of your answers cannot be read, so the next steps are blocked",
  ],
  resolve_merge: ["bad", "An engineer needs to finish this before you can go on"],
  mend_journal: ["bad", "Answers cannot be saved for now"],
};

const LOWERED: Look = ["warn", "The agent removed its own guard, in FILE"];

function ScopeBanner(): ReactElement {
  const store = useStore();
  const advice = useShown((state) => state.view?.controls.scope_advice);
  const keep = useShown((state) => state.keepScope) && (
    <Button onClick={() => dismiss(store, { kind: "scope" })}>Keep this scope</Button>
  );
  const title = "Message for the agent";
  return (
    <Banner tone="warn" title="The agent finds the scope too broad" actions={keep}>
      <Markdown text={advice?.reason ?? ""} />
      {advice?.narrower.map(({ text, message }) => (
        <button
          key={text}
          type="button"
          className="scope"
          onClick={() => showDialog(store, { name: "message", title, text: message })}
        >
          <Markdown text={text} isInline />
        </button>
      ))}
    </Banner>
  );
}

function BlockerBanner({ blocker, file }: { blocker: Blocker; file?: FileView | null }): ReactNode {
  const store = useStore();
  const mayPress = useShown((state) => state.goOnAfterError || blocker.remedy !== "rerun_agent");
  if (blocker.remedy === "narrow_scope") return <ScopeBanner />;
  const look = blocker.code === "guard_lowered" ? LOWERED : REMEDIES[blocker.remedy];
  const [tone, title, button, press] = look ?? [];
  if (!tone || !title) return null;
  const problems: Partial<Record<Remedy, Problem | null>> = {
    mend_file: file?.problem ?? { code: "unreadable", message: blocker.summary },
    rewrite_evaluation: file?.evaluation_problem,
    mend_journal: file?.journal_problem,
  };
  const problem = problems[blocker.remedy];
  return (
    <Banner
      tone={tone}
      title={title.replace("FILE", () => baseName(file?.name ?? blocker.file ?? ""))}
      actions={
        button && mayPress && <Button onClick={() => press?.(store, blocker)}>{button}</Button>
      }
    >
      {file?.problem && file.progress.total > 0 && <p>You are seeing its last good version.</p>}
      {problem && <ProblemText problem={problem} />}
      {!problem && tone === "bad" && <Markdown text={blocker.summary} />}
      <Markdown text={blocker.detail} />
    </Banner>
  );
}

/** What is blocked and why, and what is odd about the file on screen. */
export function Banners({
  view,
  file,
}: {
  view: ProjectView;
  file: FileView | null | undefined;
}): ReactElement {
  const { app } = useStore();
  const { warnings, decisions } = view.files;
  // In a host, the decisions are a later step with a screen of its own.
  const blockers = view.check.blockers.filter(
    (each) => app.isAlone || file === decisions || each.file !== decisions?.path,
  );
  const files = [...view.files.questions, view.files.decisions];
  const isGone = file?.problem?.code === "not_found";
  const unread = file?.document?.unread ?? [];
  // Restoring the answers brings their lines back too.
  const isMerged = file?.document?.merge_conflict === null;
  const toReview =
    isMerged && file.recovery.dropped.length === 0 ? unread.slice(0, UNREAD_SHOWN) : [];
  return (
    <>
      {blockers.map((blocker) => (
        <BlockerBanner
          key={blocker.file + blocker.summary}
          blocker={blocker}
          file={files.find((each) => each?.path === blocker.file)}
        />
      ))}
      {file &&
        toReview.map((each) => (
          <UnreadBanner key={each.key + each.line} file={file} unread={each} />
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
      {warnings.length > 0 && (
        <Details summary={`Clarify noticed ${plural(warnings.length, "small problem")} here`}>
          <TextList items={warnings} />
        </Details>
      )}
    </>
  );
}
