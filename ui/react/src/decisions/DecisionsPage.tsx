import { Copy, Download, ListChecks } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { Alerts } from "../alerts/Alerts";
import { Banners } from "../alerts/Banners";
import { type ExportFormat, type ProjectView, settle } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Chips } from "../components/Chips";
import { Editing } from "../components/Editing";
import { Empty } from "../components/Empty";
import { Linked } from "../components/IdLink";
import { move } from "../cursor/move";
import { shownDecisions } from "../cursor/stops";
import { Notes } from "../questions/Notices";
import { act, attempt, copy } from "../state/actions";
import { useIsWorking, writeDecisions } from "../state/jobs";
import { type Store, tell, useShown, useStore } from "../state/store";
import { Contradictions } from "./ContradictionCard";
import { DecisionCard } from "./DecisionCard";
import { Removed } from "./DroppedSettlement";
import { STATUSES } from "./statuses";

function copySummary(store: Store, project: string): void {
  const as = async (format: ExportFormat, type: string): Promise<Blob> => {
    const summary = await settle(store.commands.exportDecisions(project, format));
    if (summary.status === "error") throw summary.error.message;
    return new Blob([summary.data], { type });
  };
  const forms = {
    "text/html": as("html", "text/html"),
    "text/plain": as("markdown", "text/plain"),
  };
  void copy(store, forms, "The summary is copied.");
}

async function saveSummary(store: Store, project: string, format: ExportFormat): Promise<void> {
  const path = await attempt(
    store,
    "The summary was not saved.",
    store.commands.saveExport(project, format),
  );
  if (path) tell(store, { message: `Saved to ${path}` });
}

function draft(store: Store): void {
  void act(store, "No drafts were written.", store.commands.draftDecisions);
}

export function DecisionsPage({ view }: { view: ProjectView }): ReactElement {
  const store = useStore();
  const chosen = useShown((state) => state.status);
  const shown = useShown(useShallow(shownDecisions));
  const file = view.files.decisions;
  const all = file?.document?.decisions ?? [];
  const uncovered = file?.document?.uncovered ?? [];
  const canWrite = !useIsWorking(view.id) && view.controls.can_run_jobs;
  const hasAgent = useShown((state) => state.hasAgent);
  const write = (label: string, tone?: "primary"): ReactNode =>
    hasAgent && (
      <Button tone={tone} disabled={!canWrite} onClick={() => writeDecisions(store)}>
        {label}
      </Button>
    );
  const counts = file?.status_counts ?? [];
  const filter = counts.some(({ status }) => status === chosen) ? chosen : "all";
  const options = [
    { value: "all" as const, label: "All", count: all.length },
    ...counts.map(({ status, count }) => ({ value: status, label: STATUSES[status].label, count })),
  ];
  return (
    <div className="scroller">
      <div className="page stack">
        <Alerts>
          <Banners view={view} file={file} />
          {file?.document?.removed_decisions.map((removed) => (
            <Removed key={removed.topic.subject} file={file.path} removed={removed} />
          ))}
          <Contradictions view={view} tab="decisions" />
          {uncovered.length > 0 && !file?.document?.draft && (
            <Banner
              tone="neutral"
              title="Some answers lead to no decision"
              actions={write("Write them again")}
            >
              <p>
                <Linked text={uncovered.join(", ")} />
              </p>
            </Banner>
          )}
          {file?.document?.draft && (
            <Banner
              tone="neutral"
              title="These are drafts, made from your answers"
              actions={
                view.controls.can_draft && <Button onClick={() => draft(store)}>Draft again</Button>
              }
            >
              <p>The agent has yet to work out what follows from them.</p>
            </Banner>
          )}
        </Alerts>
        {all.length > 0 && (
          <div className="toolbar">
            <Chips
              label="Status"
              options={options}
              value={filter}
              onChange={(status) => move(store, { to: "filter", status })}
            />
            <div className="actions">
              <Button icon={Copy} onClick={() => copySummary(store, view.id)}>
                Copy summary
              </Button>
              {store.app.canSaveFiles && (
                <>
                  <Button
                    icon={Download}
                    aria-label="Save the summary as Markdown"
                    onClick={() => void saveSummary(store, view.id, "markdown")}
                  >
                    Markdown
                  </Button>
                  <Button
                    icon={Download}
                    aria-label="Save the summary as HTML"
                    onClick={() => void saveSummary(store, view.id, "html")}
                  >
                    HTML
                  </Button>
                </>
              )}
            </div>
          </div>
        )}
        {file &&
          shown.map((decision, at) => (
            <Fragment key={decision.subject}>
              {decision.section && decision.section !== shown[at - 1]?.section && (
                <h2 className="section-title">{decision.section}</h2>
              )}
              <DecisionCard
                project={view.id}
                file={file.path}
                decision={decision}
                questions={view.files.questions[0]}
              />
            </Fragment>
          ))}
        {all.length > 0 && <Notes notes={file?.document?.notes ?? []} />}
        {all.length === 0 && !file?.problem && (
          <Empty
            icon={ListChecks}
            title="No decisions yet"
            text="The agent or your assistant writes them from your answers. They appear here by themselves."
          >
            <Editing>
              <div className="actions">
                {view.controls.can_run_jobs && write("Write decisions", "primary")}
                {!file && view.controls.can_draft && (
                  <Button onClick={() => draft(store)}>Draft them from the answers</Button>
                )}
              </div>
            </Editing>
          </Empty>
        )}
      </div>
    </div>
  );
}
