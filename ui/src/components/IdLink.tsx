import type { ReactElement, ReactNode } from "react";
import { ID_PATTERN } from "../backend";
import { goToId, placeOf } from "../state/navigation";
import { useApp } from "../state/store";

/** Splitting a text by it puts the ids at the odd positions. */
export const IDS = new RegExp(`\\b(${ID_PATTERN})\\b`);

export function idsIn(text: string): string[] {
  return [...new Set(text.split(IDS).filter((_, at) => at % 2 === 1))];
}

/** A link to a question or decision, or plain text where the project has none with that id. */
export function IdLink({ id }: { id: string }): ReactNode {
  const exists = useApp((state) => placeOf(state, id) !== undefined);
  if (!exists) return id;
  return (
    <button type="button" className="link" onClick={() => goToId(id)}>
      {id}
    </button>
  );
}

export function Linked({ text }: { text: string }): ReactElement {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have only their position
  return <>{text.split(IDS).map((part, at) => (at % 2 ? <IdLink key={at} id={part} /> : part))}</>;
}
