import type { Resolution } from "../backend";
import { plural } from "../components/words";
import { act } from "../state/actions";
import { cardId, put, type Store, tell } from "../state/store";
import { undo } from "../state/undo";

export async function resolve(store: Store, file: string, resolution: Resolution): Promise<void> {
  const report = (
    await act(store, "Nothing was changed.", (project) =>
      store.commands.restore(project, file, resolution),
    )
  )?.result;
  for (const loss of [...(report?.restored ?? []), ...(report?.dismissed ?? [])])
    put(store, "entries", cardId(file, loss.question.key), undefined);
  if (report?.restored.length)
    tell(store, { message: `Restored ${plural(report.restored.length, "answer")}.` });
  if (!report?.dismissed.length) return;
  tell(store, {
    message: `Dismissed ${plural(report.dismissed.length, "answer")}.`,
    action: { label: "Undo", run: () => undo(store) },
  });
}
