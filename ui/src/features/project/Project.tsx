import "./project.css";
import * as Tabs from "@radix-ui/react-tabs";
import {
  Badge,
  Button,
  currentFile,
  JobBanner,
  move,
  QuestionsPage,
  type Tab,
  undo,
  useShown,
} from "clarify-react/app";
import { ArrowLeft, Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { ProjectView } from "../../backend";
import { showInbox } from "../../state/opening";
import { isSampleIn } from "../../state/order";
import { store, useApp } from "../../state/store";
import { AppNotices } from "./AppNotices";
import { Branch } from "./Branch";
import { Meter } from "./Meter";
import { NextStep } from "./NextStep";
import { TopBar } from "./TopBar";
import { useViewed } from "./useViewed";

export function tabsOf({ check, controls }: ProjectView): { tab: Tab; label: string }[] {
  const tabs: { tab: Tab; label: string }[] = [
    { tab: "questions", label: "Questions" },
    { tab: "decisions", label: "Decisions" },
    { tab: "plan", label: "Plan" },
    { tab: "history", label: "History" },
  ];
  const hasRecord = controls.handover.sent !== null && check.progress.answered > 0;
  return tabs.filter(
    ({ tab }) =>
      tab === "history" || check.stages.includes(tab) || (tab === "decisions" && hasRecord),
  );
}

export function Project({ view }: { view: ProjectView }): ReactElement {
  const tab = useShown((state) => state.tab);
  const file = useShown(currentFile);
  const isSample = useApp(({ inbox }) => isSampleIn(inbox, view.id));
  const later = useApp((state) => state.later);
  useViewed(view);
  const panels: Record<Tab, ReactElement | null> = {
    questions: <QuestionsPage key={file?.path} view={view} file={file} />,
    decisions: later && <later.DecisionsPage view={view} />,
    plan: later && <later.Plan view={view} />,
    history: later && <later.History view={view} file={file} />,
  };
  return (
    <Tabs.Root
      className="screen"
      value={tab}
      onValueChange={(value) => move(store, { to: "tab", tab: value as Tab })}
    >
      <TopBar
        actions={
          <>
            <Meter progress={view.check.progress} isBlocked={view.controls.turn !== "done"} />
            <Button
              tone="quiet"
              data-spare
              icon={Undo2}
              disabled={!view.controls.can_undo}
              onClick={() => undo(store)}
            >
              Undo
            </Button>
          </>
        }
      >
        <Button tone="quiet" icon={ArrowLeft} onClick={showInbox}>
          Inbox
        </Button>
        <h1 className="clipped" dir="auto" title={view.id}>
          {view.name}
        </h1>
        {isSample && <Badge>Sample</Badge>}
        {view.files.origin ? (
          <Branch origin={view.files.origin} />
        ) : (
          file?.is_shared && <Badge>Shared</Badge>
        )}
        <Tabs.List aria-label="Views">
          {tabsOf(view).map((each) => (
            <Tabs.Trigger
              key={each.tab}
              value={each.tab}
              onClick={() => move(store, { to: "again" })}
            >
              {each.label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      </TopBar>
      <NextStep view={view} />
      <JobBanner project={view.id} />
      <AppNotices />
      <main className="project">
        <Tabs.Content className="panel" value={tab} tabIndex={-1}>
          {panels[tab]}
        </Tabs.Content>
      </main>
    </Tabs.Root>
  );
}
