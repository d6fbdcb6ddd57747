import type { ReactElement, ReactNode } from "react";
import { goToId, placeOf } from "../cursor/move";
import { useShown, useStore } from "../state/store";
import { splitAtIds, splitAtMentions } from "./mentions";
import { nameOf } from "./words";

/** A link to a question or decision, or plain text where the project has none with that id. */
export function IdLink({ id }: { id: string }): ReactNode {
  const store = useStore();
  const exists = useShown((state) => placeOf(state, id) !== undefined);
  if (!exists) return id;
  return (
    <button type="button" className="link" onClick={() => goToId(store, id)}>
      {nameOf(id)}
    </button>
  );
}

/** `isProse` is for words that Clarify did not write. */
export function Linked({ text, isProse }: { text: string; isProse?: boolean }): ReactElement {
  const parts = isProse ? splitAtMentions(text) : splitAtIds(text);
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have only their position
  return <>{parts.map((part, at) => (at % 2 ? <IdLink key={at} id={part} /> : part))}</>;
}
