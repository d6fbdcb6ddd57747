import {
  FoldVertical,
  ListChecks,
  MessageCirclePlus,
  PanelLeft,
  UnfoldVertical,
  WandSparkles,
} from "lucide-react";
import type { ReactElement } from "react";
import type { FileView, ProjectView } from "../backend";
import { Button, IconButton } from "../components/Button";
import { Editing } from "../components/Editing";
import { askFollowUps, evaluate, useIsWorking } from "../state/jobs";
import { showDialog, useShown, useStore } from "../state/store";
import { FileList } from "./FileList";
import { Filters } from "./Filters";
import { Outline } from "./Outline";

interface Props {
  view: ProjectView;
  file: FileView;
}

function Tools({ view, file }: Props): ReactElement {
  const store = useStore();
  const isUnfolded = useShown((state) => state.isUnfolded);
  const isIdle = !useIsWorking(view.id) && view.controls.can_run_jobs;
  const canFollowUp =
    useShown((state) => state.hasAgent) &&
    view.check.stages.includes("follow_ups") &&
    file === view.files.questions[0];
  return (
    <div className="tools" onClickCapture={() => store.setState({ isSidebarOpen: false })}>
      <Editing>
        <Button
          tone="quiet"
          icon={WandSparkles}
          onClick={() => showDialog(store, { name: "autofill" })}
        >
          Autofill
        </Button>
        {canFollowUp && (
          <>
            <Button
              tone="quiet"
              icon={ListChecks}
              disabled={!isIdle}
              onClick={() => evaluate(store)}
            >
              Review my answers
            </Button>
            <Button
              tone="quiet"
              icon={MessageCirclePlus}
              disabled={!isIdle}
              onClick={() => askFollowUps(store)}
            >
              Ask follow-up questions
            </Button>
          </>
        )}
      </Editing>
      <Button
        tone="quiet"
        icon={isUnfolded ? FoldVertical : UnfoldVertical}
        onClick={() => store.setState({ isUnfolded: !isUnfolded })}
      >
        {isUnfolded ? "Fold answers" : "Unfold answers"}
      </Button>
    </div>
  );
}

export function Sidebar({ view, file }: Props): ReactElement {
  const store = useStore();
  const isOpen = useShown((state) => state.isSidebarOpen);
  const hasQuestions = file.progress.total > 0;
  return (
    <div className="side-rail" data-open={isOpen}>
      <IconButton
        label="Search, sections and tools"
        icon={PanelLeft}
        aria-expanded={isOpen}
        onClick={() => store.setState({ isSidebarOpen: !isOpen })}
      />
      <div className="sidebar">
        <nav className="contents-list" aria-label="Outline">
          {hasQuestions && <Filters file={file} />}
          {view.listing.length > 1 && <FileList listing={view.listing} shown={file.path} />}
          <Outline file={file} />
        </nav>
        {hasQuestions && <Tools view={view} file={file} />}
      </div>
    </div>
  );
}
