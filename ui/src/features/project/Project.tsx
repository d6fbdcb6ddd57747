import "./project.css";
import * as Tabs from "@radix-ui/react-tabs";
import { JobBanner } from "clarify-react/alerts/JobBanner";
import { IconButton } from "clarify-react/components/Button";
import { DecisionsPage } from "clarify-react/decisions/DecisionsPage";
import { QuestionsPage } from "clarify-react/questions/QuestionsPage";
import { showTab } from "clarify-react/state/navigation";
import { currentFile, type Tab, useShown } from "clarify-react/state/store";
import { ArrowLeft } from "lucide-react";
import type { ReactElement } from "react";
import type { ProjectView } from "../../backend";
import { showInbox } from "../../state/opening";
import { store } from "../../state/store";
import { History } from "../history/History";
import { Plan } from "../plan/Plan";
import { Meter } from "./Meter";
import { NextStep } from "./NextStep";
import { PollingBanner } from "./PollingBanner";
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
  const tab = useShown((state) => state.tab);
  const file = useShown(currentFile);
  useViewed(view);
  const panels: Record<Tab, ReactElement> = {
    questions: <QuestionsPage key={file?.path} view={view} file={file} />,
    decisions: <DecisionsPage view={view} />,
    plan: <Plan view={view} />,
    history: <History view={view} file={file} />,
  };
  return (
    <Tabs.Root
      className="screen"
      value={tab}
      onValueChange={(value) => showTab(store, value as Tab)}
    >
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
      <div className="job">
        <PollingBanner />
      </div>
      <main className="project">
        <Tabs.Content className="panel" value={tab} tabIndex={-1}>
          {panels[tab]}
        </Tabs.Content>
      </main>
    </Tabs.Root>
  );
}
