import { useEffect } from "react";
import { type ProjectView, settle } from "../backend";
import { useStore } from "../state/store";

/** That reads the whole repository's record, so it is asked for only when questions come, and no save waits for it. */
export function usePrecedents({ id, check }: ProjectView): void {
  const store = useStore();
  const { total } = check.progress;
  useEffect(() => {
    if (total === 0) return;
    const shown = new AbortController();
    void settle(store.commands.getPrecedents(id)).then((found) => {
      if (found.status === "error" || shown.signal.aborted) return;
      const precedents = Object.fromEntries(found.data.map(({ key, earlier }) => [key, earlier]));
      store.setState({ precedents });
    });
    return () => {
      shown.abort();
      store.setState({ precedents: {} });
    };
  }, [store, id, total]);
}
