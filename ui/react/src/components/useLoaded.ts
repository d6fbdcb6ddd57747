import { useEffect, useState } from "react";
import { type Outcome, settle } from "../backend";
import { inTurn } from "../state/queue";
import { useStore } from "../state/store";

/** The outcome of a command, asked for again whenever `load` or `revision` changes. */
export function useLoaded<T>(
  load: () => Promise<Outcome<T>>,
  revision = 0,
): Outcome<T> | undefined {
  const store = useStore();
  const [outcome, setOutcome] = useState<Outcome<T>>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision means new data
  useEffect(() => {
    void inTurn(store, () => settle(load())).then(setOutcome);
  }, [store, load, revision]);
  return outcome;
}
