import {
  FoldVertical,
  ListChecks,
  MessageCirclePlus,
  Search,
  UnfoldVertical,
  WandSparkles,
} from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import type { FileView, ProjectView } from "../../backend";
import { Button, IconButton } from "../../components/Button";
import { Chips } from "../../components/Chips";
import { editId, useEdits } from "../../state/edits";
import { askFollowUps, evaluate, useIsWorking } from "../../state/jobs";
import { rowsOf } from "../../state/rows";
import { type Filter, showDialog, useApp } from "../../state/store";
import { UndoButtons } from "../project/UndoButtons";
import { move } from "./cursor";
import { FILTERS } from "./filters";

function leaveSearch(event: KeyboardEvent): void {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.preventDefault();
  if (event.key === "Escape") useApp.setState({ search: "" });
  if (useApp.getState().active) useApp.setState(({ reveal }) => ({ reveal: reveal + 1 }));
  else move(1);
}

export function Toolbar({ view, file }: { view: ProjectView; file: FileView }): ReactElement {
  const filter = useApp((state) => state.filter);
  const search = useApp((state) => state.search);
  const isUnfolded = useApp((state) => state.isUnfolded);
  // What is being typed is a draft for a moment, and wants no attention.
  const isTyping = useEdits((edits) =>
    rowsOf(file.document).some(({ question: { draft, key, needs_attention } }) => {
      const edit = draft && !needs_attention ? edits[editId(file.path, key)] : undefined;
      return edit?.isHeld && edit.status !== "failed";
    }),
  );
  const progress = { ...file.progress };
  if (isTyping) progress.needs_attention -= 1;
  const filters = (Object.keys(FILTERS) as Filter[]).filter(
    (value) => value !== "waiting" || value === filter || file.progress.waiting > 0,
  );
  const options = filters.map((value) => {
    const { label, count } = FILTERS[value];
    return { value, label, count: count(progress) || undefined };
  });
  const isIdle = !useIsWorking(view.id) && view.controls.can_run_jobs;
  const canFollowUp = view.check.stages.includes("follow_ups") && file === view.files.questions[0];
  return (
    <div className="toolbar">
      <label className="search">
        <Search size={14} aria-hidden />
        <input
          id="search"
          type="text"
          aria-label="Search the questions"
          placeholder="Search"
          value={search}
          onChange={(event) => useApp.setState({ search: event.target.value, active: null })}
          onKeyDown={leaveSearch}
        />
      </label>
      <Chips
        label="Show"
        options={options}
        value={filter}
        onChange={(value) => useApp.setState({ filter: value, active: null })}
      />
      <div className="actions">
        <IconButton
          label={isUnfolded ? "Fold answered questions" : "Unfold answered questions"}
          icon={isUnfolded ? FoldVertical : UnfoldVertical}
          onClick={() => useApp.setState({ isUnfolded: !isUnfolded })}
        />
        <UndoButtons view={view} />
        {canFollowUp && (
          <>
            <IconButton
              label="Review my answers"
              icon={ListChecks}
              disabled={!isIdle}
              onClick={evaluate}
            />
            <IconButton
              label="Ask follow-up questions"
              icon={MessageCirclePlus}
              disabled={!isIdle}
              onClick={askFollowUps}
            />
          </>
        )}
        <Button icon={WandSparkles} onClick={() => showDialog({ name: "autofill" })}>
          Autofill
        </Button>
      </div>
    </div>
  );
}
