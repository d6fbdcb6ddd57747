import type { Contradiction, ProjectView, Side } from "../backend";
import type { Shortcut } from "../keyboard/trail";
import { act } from "../state/actions";
import { goTo } from "../state/navigation";
import { markSaving } from "../state/settling";
import { type Store, type Tab, tell } from "../state/store";
import { undo } from "../state/undo";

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

export function showContradictions(store: Store): void {
  const { view } = store.getState();
  const first = view?.controls.contradictions[0];
  if (first)
    goTo(store, { tab: tabOf(first), file: view.files.questions[0]?.path, key: keyOf(first) });
}

/** Keeps this side, and leads the person to the answer that has to change with it. */
export async function uphold(store: Store, { sides }: Contradiction, holds: Side): Promise<void> {
  const yields = sides[0] === holds ? sides[1] : sides[0];
  const upheld = await act(store, "That could not be noted.", (project) =>
    store.commands.uphold(project, holds.key, yields.key),
  );
  if (!upheld) return;
  const [reopened] = upheld.result.reopened;
  const file = store.getState().view?.files.questions[0]?.path;
  if (reopened) goTo(store, { tab: "questions", file, key: reopened.key }, true);
  const sequel = reopened
    ? `Answer ${reopened.id} again, so that it agrees.`
    : `${yields.id} is to be revised.`;
  tell(store, {
    message: `${holds.id} holds. ${sequel}`,
    action: { label: "Undo", run: () => undo(store) },
  });
}

export function sideShortcut(store: Store, key: string): Shortcut | undefined {
  const { view, active } = store.getState();
  const contradiction = view?.controls.contradictions.find((each) => keyOf(each) === active);
  const side = contradiction?.sides[SIDE_KEYS.indexOf(key.toUpperCase())];
  if (!contradiction || !side) return undefined;
  const run = (): void =>
    markSaving(store, keyOf(contradiction), side.key, () => uphold(store, contradiction, side));
  return { role: "answers", run };
}
