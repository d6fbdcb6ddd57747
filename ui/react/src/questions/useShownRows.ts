import { useLayoutEffect, useMemo, useRef } from "react";
import type { FileView } from "../backend";
import { editId, editsOf } from "../state/edits";
import { isToAnswer, type Row, rowsOf } from "../state/rows";
import { useShown, useStore, useTable } from "../state/store";
import { matching } from "./matching";

/**
 * The rows to show. A question that a rewrite takes away stays while the person is working on it,
 * so that their field is not disturbed; otherwise its place passes to its successor.
 */
export function useShownRows(file: FileView | undefined): Row[] {
  const store = useStore();
  const all = rowsOf(file?.document);
  const filter = useShown((state) => state.filter);
  const search = useShown((state) => state.search);
  const isPresent = (key: string | null): boolean => all.some((row) => row.question.key === key);
  // Only a filter or a missing question makes the list depend on which one is active.
  const kept = useShown(({ active }) =>
    filter !== "all" || search || !isPresent(active) ? active : null,
  );
  const isEdited = useTable(
    editsOf,
    (edits) => kept !== null && editId(file?.path ?? "", kept) in edits,
  );
  const before = useRef<Row[]>([]);

  const rows = useMemo(() => {
    const shown = matching(all, filter, search, kept);
    const at = before.current.findIndex((row) => row.question.key === kept);
    const vanished =
      isEdited && !shown.some((row) => row.question.key === kept) ? before.current[at] : undefined;
    return vanished ? shown.toSpliced(at, 0, vanished) : shown;
  }, [all, filter, search, kept, isEdited]);

  useLayoutEffect(() => {
    const gone = before.current.find((row) => row.question.key === kept);
    if (gone && !rows.some((row) => row.question.key === kept)) {
      store.setState({
        active: rows.find((row) => row.question.id === gone.question.id)?.question.key ?? null,
      });
    } else if (
      before.current.length === 0 &&
      !store.getState().active &&
      filter === "all" &&
      !search
    ) {
      store.setState({
        active: rows.find((row) => isToAnswer(row.question))?.question.key ?? null,
      });
    }
    before.current = rows;
  }, [rows, kept, filter, search, store]);
  return rows;
}
