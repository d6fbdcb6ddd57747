import "./history.css";
import {
  Badge,
  Banner,
  Button,
  Empty,
  inWords,
  nameOf,
  ProblemText,
  plain,
  Scrollable,
  type Tone,
  useLoaded,
} from "clarify-react/app";
import { History as HistoryIcon } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import {
  commands,
  type FileView,
  type HistoryEntry,
  type HistoryEvent,
  type Outcome,
  type ProjectView,
} from "../../backend";

const PAGE = 200;
const TIME = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});
const EVENTS: Record<HistoryEvent, [Tone, string]> = {
  answered: ["good", "Answered"],
  cleared: ["neutral", "Removed"],
  autofilled: ["warn", "Autofilled"],
  restored: ["accent", "Restored"],
  undone: ["neutral", "Undone"],
  redone: ["neutral", "Redone"],
  found: ["neutral", "Outside Clarify"],
  dismissed: ["neutral", "Dismissed"],
  waiting: ["warn", "Waiting on"],
  not_saved: ["bad", "Not saved"],
  noted: ["neutral", "Note"],
};

/** Of both files, the newest first. */
async function load(
  project: string,
  paths: (string | undefined)[],
): Promise<Outcome<HistoryEntry[]>> {
  const entries: HistoryEntry[][] = [];
  for (const path of paths.filter((each) => each !== undefined)) {
    const outcome = await commands.getHistory(project, path);
    if (outcome.status === "error") return outcome;
    entries.push(outcome.data);
  }
  return {
    status: "ok",
    data: entries
      .flat()
      .sort((a, b) => a.time.localeCompare(b.time))
      .reverse(),
  };
}

function Entry({ entry }: { entry: HistoryEntry }): ReactElement {
  const [tone, label] = EVENTS[entry.event];
  const time = new Date(entry.time);
  return (
    <li>
      <time className="muted small" dateTime={entry.time}>
        {Number.isNaN(time.getTime()) ? "" : TIME.format(time)}
      </time>
      <span>
        <Badge tone={tone}>{label}</Badge>
      </span>
      <div>
        {entry.title !== null && (
          <strong>
            <span className="id">{nameOf(entry.id ?? "")}</span> {plain(entry.title)}
          </strong>
        )}
        {entry.answer && <p>{inWords(entry.answer)}</p>}
        {entry.previous && <p className="muted">Before: {inWords(entry.previous)}</p>}
        {entry.message && <p>{entry.message}</p>}
        {entry.by && <p className="muted small">by {entry.by}</p>}
      </div>
    </li>
  );
}

export function History({
  view,
  file,
}: {
  view: ProjectView;
  file: FileView | undefined;
}): ReactElement {
  const [shown, setShown] = useState(PAGE);
  const [questions, decisions] = [file?.path, view.files.decisions?.path];
  const history = useLoaded(
    useCallback(() => load(view.id, [questions, decisions]), [view.id, questions, decisions]),
    view.revision,
  );
  const entries = history?.status === "ok" ? history.data : undefined;
  return (
    <Scrollable className="scroller" aria-label="History" aria-busy={!history}>
      <div className="page stack">
        {history?.status === "error" && (
          <Banner tone="bad" title="The history cannot be read">
            <ProblemText problem={history.error} />
          </Banner>
        )}
        {entries?.length === 0 && (
          <Empty
            icon={HistoryIcon}
            title="Nothing has happened yet"
            text="Every answer is listed here, with what it replaced."
          />
        )}
        <ol className="history">
          {entries?.slice(0, shown).map((entry, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: entries have no id, and hold no state
            <Entry key={at} entry={entry} />
          ))}
        </ol>
        {entries && entries.length > shown && (
          <div>
            <Button onClick={() => setShown(shown + PAGE)}>Show earlier</Button>
          </div>
        )}
      </div>
    </Scrollable>
  );
}
