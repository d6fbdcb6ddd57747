import type { ReactNode } from "react";
import { Banner } from "../components/Banner";
import { Button } from "../components/Button";
import { ProblemText } from "../components/Details";
import { useShown, useStore } from "../state/store";
import type { Card } from "./card";
import { discard, entryOf, saveField } from "./entries";

/** Text that a save has failed on, or that an earlier run left. */
export function Unsaved({ card }: { card: Card }): ReactNode {
  const store = useStore();
  const entry = useShown((state) => entryOf(state, card));
  const problem = entry?.problem;
  if (entry ? !problem : card.draft === undefined) return null;
  const actions = (
    <>
      <Button tone="quiet" onClick={() => discard(store, card)}>
        Discard
      </Button>
      <Button onClick={() => saveField(store, card)}>{problem ? "Try again" : "Save it"}</Button>
    </>
  );
  const title = problem ? "This was not saved" : "You typed this earlier, and it is not saved yet";
  return (
    <Banner tone={problem ? "bad" : "warn"} title={title} actions={actions}>
      {problem && <ProblemText problem={problem} />}
    </Banner>
  );
}
