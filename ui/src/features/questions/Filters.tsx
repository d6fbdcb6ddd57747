import { Search } from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import { flushSync } from "react-dom";
import type { FileView } from "../../backend";
import { Chips } from "../../components/Chips";
import { editId, useEdits } from "../../state/edits";
import { rowsOf } from "../../state/rows";
import { type Filter, useApp } from "../../state/store";
import { move } from "./cursor";
import { FILTERS } from "./matching";

export function focusSearch(): void {
  flushSync(() => useApp.setState({ isSidebarOpen: true }));
  document.getElementById("search")?.focus();
}

function leaveSearch(event: KeyboardEvent): void {
  if (!["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") useApp.setState({ search: "" });
  if (useApp.getState().active)
    useApp.setState(({ reveal }) => ({ reveal: reveal + 1, isSidebarOpen: false }));
  else move(1);
}

export function Filters({ file }: { file: FileView }): ReactElement {
  const filter = useApp((state) => state.filter);
  const search = useApp((state) => state.search);
  // What is being typed is a draft for a moment, and wants no attention.
  const isTyping = useEdits((edits) =>
    rowsOf(file.document).some(({ question: { draft, key, needs_attention } }) => {
      const edit = draft && !needs_attention ? edits[editId(file.path, key)] : undefined;
      return edit?.isHeld && edit.status !== "failed";
    }),
  );
  const progress = { ...file.progress };
  if (isTyping) progress.needs_attention -= 1;
  const options = (Object.keys(FILTERS) as Filter[])
    .map((value) => ({ value, label: FILTERS[value].label, count: FILTERS[value].count(progress) }))
    .filter(({ value, count }) => count > 0 || value === filter);
  return (
    <>
      <label className="search">
        <Search size={14} aria-hidden />
        <input
          id="search"
          type="text"
          dir="auto"
          autoComplete="off"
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
        onChange={(value) => useApp.setState({ filter: value, active: null, isSidebarOpen: false })}
      />
    </>
  );
}
