import type { KeyboardEvent, ReactElement } from "react";
import { flushSync } from "react-dom";
import type { FileView } from "../backend";
import { Chips } from "../components/Chips";
import { SearchField } from "../components/SearchField";
import type { Filter } from "../cursor/cursor";
import { move } from "../cursor/move";
import { FILTERS } from "../cursor/stops";
import { rowsOf } from "../state/rows";
import { cardId, find, type Store, useShown, useStore } from "../state/store";

export function focusSearch(store: Store): void {
  flushSync(() => store.setState({ isSidebarOpen: true }));
  find(store, "[name=search]")?.focus();
}

function leaveSearch(store: Store, event: KeyboardEvent): void {
  if (!["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") store.setState({ search: "" });
  move(store, { to: "again" });
}

export function Filters({ file }: { file: FileView }): ReactElement {
  const store = useStore();
  const filter = useShown((state) => state.filter);
  const search = useShown((state) => state.search);
  // What is being typed is a draft for a moment, and wants no attention.
  const isTyping = useShown(({ entries }) =>
    rowsOf(file.document).some(({ question: { draft, key, needs_attention } }) => {
      const entry = draft && !needs_attention ? entries[cardId(file.path, key)] : undefined;
      return entry && entry.status !== "failed";
    }),
  );
  const progress = { ...file.progress };
  if (isTyping) progress.needs_attention -= 1;
  const options = (Object.keys(FILTERS) as Filter[])
    .map((value) => ({ value, label: FILTERS[value].label, count: FILTERS[value].count(progress) }))
    .filter(({ value, count }) => count > 0 || value === filter);
  return (
    <>
      <SearchField
        name="search"
        aria-label="Search the questions"
        placeholder="Search"
        value={search}
        onChange={(event) => move(store, { to: "search", search: event.target.value })}
        onKeyDown={(event) => leaveSearch(store, event)}
      />
      <Chips
        label="Show"
        options={options}
        value={filter}
        onChange={(value) => move(store, { to: "filter", filter: value })}
      />
    </>
  );
}
