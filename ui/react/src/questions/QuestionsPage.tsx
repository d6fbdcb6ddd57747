import { MessageCircleQuestion, SearchX } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { Alerts } from "../alerts/Alerts";
import { Banners } from "../alerts/Banners";
import type { FileView, ProjectView } from "../backend";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { useHighlights } from "../components/useHighlights";
import { plural } from "../components/words";
import { move, UNFILTERED } from "../cursor/move";
import { shownRows } from "../cursor/stops";
import { Contradictions } from "../decisions/ContradictionCard";
import { Recovery } from "../recovery/Recovery";
import { useShown, useStore } from "../state/store";
import { FileHead, RequestHead } from "./FileHead";
import { Context, Intro, Notes, Notices } from "./Notices";
import { RowList } from "./RowList";
import { Sidebar } from "./Sidebar";
import { usePrecedents } from "./usePrecedents";
import { useScrollAnchor } from "./useScrollAnchor";

export function QuestionsPage({
  view,
  file,
}: {
  view: ProjectView;
  file: FileView | undefined;
}): ReactElement {
  usePrecedents(view);
  const store = useStore();
  const [scroller, list] = [useRef<HTMLDivElement>(null), useRef<HTMLUListElement>(null)];
  const rows = useShown(useShallow(shownRows));
  useScrollAnchor(scroller, list);
  const isNarrowed = useShown(({ filter, search }) => filter !== "all" || search !== "");
  const search = useShown((state) => state.search);
  useEffect(() => {
    if (search) scroller.current?.scrollTo(0, 0);
  }, [scroller, search]);
  useHighlights(list, search);
  const document = file?.document;
  const hasQuestions = file !== undefined && file.progress.total > 0;
  const whole = hasQuestions && !isNarrowed ? document : null;
  const listed = view.listing.find(({ path }) => path === file?.path);
  const isExplained = file?.problem || document?.scope_advice;
  return (
    <div className="columns">
      {file && (hasQuestions || view.files.questions.length > 1) && (
        <Sidebar view={view} file={file} />
      )}
      <div className="scroller" ref={scroller}>
        <div className="page stack">
          <Alerts>
            <Banners view={view} file={file} />
            {file && <Recovery file={file} />}
            <Contradictions view={view} tab="questions" />
            {file && <Notices file={file} />}
          </Alerts>
          {listed && view.listing.length > 1 && <FileHead file={listed} />}
          {document?.asker && <RequestHead asker={document.asker} title={document.title} />}
          {whole && <Intro document={whole} />}
          {isNarrowed && rows.length > 0 && (
            <p className="muted small" role="status">
              {rows.length} of {plural(file?.progress.total ?? 0, "question")}
            </p>
          )}
          <RowList ref={list} project={view.id} file={file?.path ?? ""} rows={rows} />
          {hasQuestions && rows.length === 0 && (
            <Empty
              icon={SearchX}
              title="No question matches"
              text="Try other words, or another filter."
            >
              <Button onClick={() => move(store, { to: "filter", ...UNFILTERED })}>Show all</Button>
            </Empty>
          )}
          {!hasQuestions && !isExplained && (
            <Empty
              icon={MessageCircleQuestion}
              title="No questions yet"
              text="They appear here as soon as the agent writes them."
            />
          )}
          {whole && <Context text={whole.outro} />}
          {whole && <Notes notes={whole.notes} />}
        </div>
      </div>
    </div>
  );
}
