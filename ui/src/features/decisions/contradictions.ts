import { type Contradiction, commands, type ProjectView, type Side } from "../../backend";
import { act } from "../../state/actions";
import { goTo } from "../../state/navigation";
import { markSaving } from "../../state/settling";
import { type Tab, tell, useApp } from "../../state/store";
import { undo } from "../../state/undo";
import type { Shortcut } from "../keyboard/trail";

export const SIDE_KEYS = ["A", "B"];

export function keyOf({ sides }: Contradiction): string {
  return sides.map(({ key }) => key).join(" against ");
}

function tabOf({ between }: Contradiction): Tab {
  return between === "answers" ? "questions" : "decisions";
}

export function contradictionsOn(view: ProjectView | null, tab: Tab): Contradiction[] {
  return view?.controls.contradictions.filter((each) => tabOf(each) === tab) ?? [];
}

export function showContradictions(): void {
  const { view } = useApp.getState();
  const first = view?.controls.contradictions[0];
  if (first) goTo({ tab: tabOf(first), file: view.files.questions[0]?.path, key: keyOf(first) });
}

/** Keeps this side, and leads the person to the answer that has to change with it. */
export async function uphold({ sides }: Contradiction, holds: Side): Promise<void> {
  const yields = sides[0] === holds ? sides[1] : sides[0];
  const upheld = await act("That could not be noted.", (project) =>
    commands.uphold(project, holds.key, yields.key),
  );
  if (!upheld) return;
  const [reopened] = upheld.result.reopened;
  const file = useApp.getState().view?.files.questions[0]?.path;
  if (reopened) goTo({ tab: "questions", file, key: reopened.key }, true);
  const sequel = reopened
    ? `Answer ${reopened.id} again, so that it agrees.`
    : `${yields.id} is to be revised.`;
  tell({ message: `${holds.id} holds. ${sequel}`, action: { label: "Undo", run: undo } });
}

export function sideShortcut(key: string): Shortcut | undefined {
  const { view, active } = useApp.getState();
  const contradiction = view?.controls.contradictions.find((each) => keyOf(each) === active);
  const side = contradiction?.sides[SIDE_KEYS.indexOf(key.toUpperCase())];
  if (!contradiction || !side) return undefined;
  const run = (): void =>
    markSaving(keyOf(contradiction), side.key, () => uphold(contradiction, side));
  return { role: "answers", run };
}
