import {
  FoldVertical,
  MessageCirclePlus,
  Redo2,
  Search,
  Undo2,
  UnfoldVertical,
  WandSparkles,
} from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import type { FileView, ProjectView } from "../../backend";
import { Button, IconButton } from "../../components/Button";
import { Chips } from "../../components/Chips";
import { askFollowUps } from "../../state/rounds";
import { rowsOf } from "../../state/rows";
import { type Filter, showDialog, useApp } from "../../state/store";
import { travel } from "../../state/undo";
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
  const rows = rowsOf(file.document);
  const options = (Object.keys(FILTERS) as Filter[]).map((value) => {
    const count = rows.filter((row) => FILTERS[value].holds(row.question)).length;
    return {
      value,
      label: FILTERS[value].label,
      count: value === "all" || count === 0 ? undefined : count,
    };
  });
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
        <IconButton
          label="Undo"
          icon={Undo2}
          disabled={!file.can_undo}
          onClick={() => void travel("undo")}
        />
        <IconButton
          label="Redo"
          icon={Redo2}
          disabled={!file.can_redo}
          onClick={() => void travel("redo")}
        />
        {canFollowUp && (
          <Button
            icon={MessageCirclePlus}
            disabled={file.progress.answered === 0}
            onClick={() => void askFollowUps()}
            aria-label="Ask follow-up questions"
            title="Ask follow-up questions"
          >
            <span className="wide-only">Ask follow-up questions</span>
          </Button>
        )}
        <Button icon={WandSparkles} onClick={() => showDialog("autofill")}>
          Autofill
        </Button>
      </div>
    </div>
  );
}
