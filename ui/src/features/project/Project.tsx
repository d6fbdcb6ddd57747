import "./project.css";
import * as Tabs from "@radix-ui/react-tabs";
import { ArrowLeft } from "lucide-react";
import type { ReactElement } from "react";
import type { ProjectView } from "../../backend";
import { IconButton } from "../../components/Button";
import { Meter } from "../../components/Meter";

import { showInbox, showTab } from "../../state/navigation";
import { currentFile, type Tab, useApp } from "../../state/store";
import { Decisions } from "../decisions/Decisions";
import { History } from "../history/History";
import { Plan } from "../plan/Plan";
import { Questions } from "../questions/Questions";
import { JobBanner } from "./JobBanner";
import { NextStep } from "./NextStep";
import { TopBar } from "./TopBar";
import { UndoButtons } from "./UndoButtons";
import { useViewed } from "./useViewed";

export function tabsOf({ check }: ProjectView): { tab: Tab; label: string }[] {
  const tabs: { tab: Tab; label: string }[] = [
    { tab: "questions", label: "Questions" },
    { tab: "decisions", label: "Decisions" },
    { tab: "plan", label: "Plan" },
    { tab: "history", label: "History" },
  ];
  return tabs.filter(({ tab }) => tab === "history" || check.stages.includes(tab));
}

export function Project({ view }: { view: ProjectView }): ReactElement {
  const tab = useApp((state) => state.tab);
  const file = useApp(currentFile);
  useViewed(view);
  const panels: Record<Tab, ReactElement> = {
    questions: <Questions key={file?.path} view={view} file={file} />,
    decisions: <Decisions view={view} />,
    plan: <Plan view={view} />,
    history: <History view={view} file={file} />,
  };
  return (
    <Tabs.Root className="screen" value={tab} onValueChange={(value) => showTab(value as Tab)}>
      <TopBar
        actions={
          <>
            <Meter progress={view.check.progress} isBlocked={view.controls.turn !== "done"} />
            <UndoButtons view={view} />
          </>
        }
      >
        <IconButton label="Inbox" icon={ArrowLeft} onClick={showInbox} />
        <h1 className="clipped" dir="auto" title={view.id}>
          {view.name}
        </h1>
        <Tabs.List aria-label="Views">
          {tabsOf(view).map((each) => (
            <Tabs.Trigger key={each.tab} value={each.tab}>
              {each.label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      </TopBar>
      <NextStep view={view} />
      <JobBanner project={view.id} />
      <main className="project">
        <Tabs.Content className="panel" value={tab} tabIndex={-1}>
          {panels[tab]}
        </Tabs.Content>
      </main>
    </Tabs.Root>
  );
}
