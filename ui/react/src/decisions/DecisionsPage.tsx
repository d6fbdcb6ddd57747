import { ListChecks } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode, useCallback, useState } from "react";
import { useShallow } from "zustand/shallow";
import { Alerts } from "../alerts/Alerts";
import { Banners } from "../alerts/Banners";
import type { ProjectView } from "../backend";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { Chips } from "../components/Chips";
import { Editing } from "../components/Editing";
import { Empty } from "../components/Empty";
import { Linked } from "../components/IdLink";
import { useLoaded } from "../components/useLoaded";
import { move } from "../cursor/move";
import { shownDecisions } from "../cursor/stops";
import { Notes } from "../questions/Notices";
import { act } from "../state/actions";
import { useIsWorking, writeDecisions } from "../state/jobs";
import { type Store, useShown, useStore } from "../state/store";
import { Contradictions } from "./ContradictionCard";
import { DecisionCard } from "./DecisionCard";
import { Removed } from "./DroppedSettlement";
import { Exporting } from "./Exporting";
import { Row } from "./Row";
import { SentAnswer } from "./SentAnswer";
import { STATUSES } from "./statuses";

/** So many sent answers are shown in full at once. */
const FEW = 3;

function draft(store: Store): void {
  void act(store, "No drafts were written.", store.commands.draftDecisions);
}

export function DecisionsPage({ view }: { view: ProjectView }): ReactElement {
  const store = useStore();
  const chosen = useShown((state) => state.status);
  const shown = useShown(useShallow(shownDecisions));
  const file = view.files.decisions;
  const all = file?.document?.decisions ?? [];
  const loaded = useLoaded(
    useCallback(() => store.commands.getRecord(view.id), [store, view.id]),
    view.revision,
  );
  const record = new Map(
    (loaded?.status === "ok" ? loaded.data : []).map((each) => [each.key, each]),
  );
  const answers = file ? [] : [...record.values()];
  const [picked, setPicked] = useState<string[]>([]);
  const only = picked.filter((key) => record.has(key));
  const selection = (key: string) => ({
    isSelected: only.includes(key),
    toggle: () =>
      setPicked(only.includes(key) ? only.filter((each) => each !== key) : [...only, key]),
  });
  const uncovered = file?.document?.uncovered ?? [];
  const canWrite = !useIsWorking(view.id) && view.controls.can_run_jobs;
  const canDraft = useShown((state) => state.draftDecisions) && view.controls.can_draft;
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
    <div className="columns">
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
                actions={canDraft && <Button onClick={() => draft(store)}>Draft again</Button>}
              >
                <p>The agent has yet to work out what follows from them.</p>
              </Banner>
            )}
          </Alerts>
          {all.length + answers.length > 0 && (
            <div className="toolbar">
              {file ? (
                <Chips
                  label="Status"
                  options={options}
                  value={filter}
                  onChange={(status) => move(store, { to: "filter", status })}
                />
              ) : (
                <h2 className="muted">The answers that were sent</h2>
              )}
              <Exporting project={view.id} only={only} />
            </div>
          )}
          <ul className="record" aria-busy={!loaded}>
            {file &&
              shown.map((decision, at) => (
                <Fragment key={decision.subject}>
                  {decision.section && decision.section !== shown[at - 1]?.section && (
                    <li>
                      <h2 className="section-title">{decision.section}</h2>
                    </li>
                  )}
                  <Row of={decision} {...selection(decision.key)}>
                    <DecisionCard
                      project={view.id}
                      file={file.path}
                      decision={decision}
                      entry={record.get(decision.key)}
                      questions={view.files.questions[0]}
                    />
                  </Row>
                </Fragment>
              ))}
            {answers.map((entry) => (
              <Row key={entry.key} of={entry} {...selection(entry.key)}>
                <SentAnswer entry={entry} startsOpen={answers.length <= FEW} />
              </Row>
            ))}
          </ul>
          {all.length > 0 && <Notes notes={file?.document?.notes ?? []} />}
          {all.length === 0 &&
            !file?.problem &&
            (answers.length === 0 || view.controls.can_run_jobs) && (
              <Empty
                icon={ListChecks}
                title="No decisions yet"
                text="The agent or your assistant writes them from your answers. They appear here by themselves."
              >
                <Editing>
                  <div className="actions">
                    {view.controls.can_run_jobs && write("Write decisions", "primary")}
                    {!file && canDraft && (
                      <Button onClick={() => draft(store)}>Draft them from the answers</Button>
                    )}
                  </div>
                </Editing>
              </Empty>
            )}
        </div>
      </div>
    </div>
  );
}
