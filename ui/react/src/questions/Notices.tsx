import type { ReactElement } from "react";
import type { Document, FileView, Note, Question } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Details } from "../components/Details";
import { Linked } from "../components/IdLink";
import { Markdown } from "../components/Markdown";
import { plural } from "../components/words";
import { act, addAnswerLines } from "../state/actions";
import { askedOf, rowsOf } from "../state/rows";
import { type Store, showDialog, useStore } from "../state/store";

const SHORT_TEXT = 320;
const IDS_SHOWN = 12;

export function markSeen(store: Store, questions: Question[]): void {
  void act(store, "That could not be noted.", (project, file) =>
    store.commands.markSeen(project, file, questions.map(askedOf)),
  );
}

/** New questions, and those that wait on someone. */
export function Notices({ file }: { file: FileView }): ReactElement {
  const store = useStore();
  const novel = rowsOf(file.document)
    .map((row) => row.question)
    .filter((question) => question.novelty);
  const ids = novel
    .slice(0, IDS_SHOWN)
    .map((question) => question.id)
    .join(", ");
  const { waiting } = file.progress;
  const { diagnostics = [], unread = [] } = file.document ?? {};
  const unlisted = diagnostics.filter(({ code }) => code === "missing_slot").length;
  return (
    <>
      {unlisted > 0 && unread.length === 0 && file.recovery.dropped.length === 0 && (
        <Banner
          tone="warn"
          title={`The file has no place for the answer to ${plural(unlisted, "more question")}`}
          actions={<Button onClick={() => addAnswerLines(store, file.path)}>Add and show</Button>}
        >
          <p>A tool that tidies Markdown may have deleted the answer lines.</p>
        </Banner>
      )}
      {novel.length > 0 && (
        <Banner
          tone="accent"
          title={`${plural(novel.length, "question")} ${novel.length === 1 ? "is" : "are"} new or changed`}
          actions={<Button onClick={() => markSeen(store, novel)}>Mark as seen</Button>}
        >
          <p>
            <Linked text={novel.length > IDS_SHOWN ? `${ids} and more` : ids} />
          </p>
        </Banner>
      )}
      {waiting > 0 && (
        <Banner
          tone="neutral"
          title={`${plural(waiting, "question")} ${waiting === 1 ? "is" : "are"} waiting on a colleague`}
          actions={
            <Button onClick={() => showDialog(store, { name: "waiting" })}>Message to send</Button>
          }
        />
      )}
    </>
  );
}

/** The file's own text around the questions. Where it is long, it is a click away. */
export function Context({ text }: { text: string }): ReactElement | null {
  if (!text) return null;
  const content = (
    <div className="context">
      <Markdown text={text} />
    </div>
  );
  return text.length > SHORT_TEXT ? (
    <Details summary="More from the agent">{content}</Details>
  ) : (
    content
  );
}

export function Notes({ notes }: { notes: Note[] }): ReactElement | null {
  if (notes.length === 0) return null;
  return (
    <section className="stack">
      <h2 className="section-title">Notes from the agent</h2>
      {notes.map(({ title, body }) => (
        <div key={title + body} className="card">
          {title && (
            <h3>
              <Linked text={title} isProse />
            </h3>
          )}
          <Markdown text={body} />
        </div>
      ))}
    </section>
  );
}

export function Intro({ document }: { document: Document }): ReactElement | null {
  if (!document.mission) return <Context text={document.intro} />;
  return (
    <div className="card">
      <h2 className="eyebrow">Intent</h2>
      <Markdown text={document.mission.intent} />
    </div>
  );
}
