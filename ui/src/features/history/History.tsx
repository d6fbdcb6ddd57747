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
  SearchField,
  type Tone,
  useLoaded,
  wordsOf,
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
  // What is done to both files, such as a Send, is noted in each.
  const noted = new Set<string>();
  const isFirst = ({ operation, event, id, message }: HistoryEntry): boolean => {
    const note = `${operation} ${id} ${message}`;
    return event !== "noted" || (!noted.has(note) && Boolean(noted.add(note)));
  };
  const data = entries
    .flat()
    .filter(isFirst)
    .sort((a, b) => a.time.localeCompare(b.time));
  return { status: "ok", data: data.reverse() };
}

function textOf({ event, id, title, answer, previous, message, by }: HistoryEntry): string {
  const answers = [answer, previous].map((each) => each && inWords(each));
  return [EVENTS[event][1], id, title, ...answers, message, by].join(" ").toLowerCase();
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
  const [query, setQuery] = useState("");
  const all = history?.status === "ok" ? history.data : undefined;
  const words = wordsOf(query);
  const entries = all?.filter((each) => words.every((word) => textOf(each).includes(word)));
  return (
    <Scrollable className="scroller" aria-label="History" aria-busy={!history}>
      <div className="page stack">
        {history?.status === "error" && (
          <Banner tone="bad" title="The history cannot be read">
            <ProblemText problem={history.error} />
          </Banner>
        )}
        {Boolean(all?.length) && (
          <SearchField
            name="history"
            aria-label="Search the history"
            placeholder="Search by words or by person"
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        )}
        {words.length > 0 && entries?.length === 0 && (
          <p className="muted">Nothing here has all of these words.</p>
        )}
        {all?.length === 0 && (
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
