import { useEffect, useState } from "react";
import { type Outcome, settle } from "../backend";
import { inTurn } from "../state/actions";

/** The outcome of a command, asked for again whenever `load` or `revision` changes. */
export function useLoaded<T>(
  load: () => Promise<Outcome<T>>,
  revision = 0,
): Outcome<T> | undefined {
  const [outcome, setOutcome] = useState<Outcome<T>>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision means new data
  useEffect(() => {
    void inTurn(() => settle(load())).then(setOutcome);
  }, [load, revision]);
  return outcome;
}
