import { commands, type Loss, type Resolution } from "../../backend";
import { plural } from "../../components/words";
import { act } from "../../state/actions";
import { forget } from "../../state/edits";
import { tell } from "../../state/store";

export function droppedSentence(dropped: Loss[]): string {
  return `${dropped.length} of your answers ${dropped.length === 1 ? "was" : "were"} dropped`;
}

export async function resolve(file: string, resolution: Resolution): Promise<void> {
  const report = (
    await act("Nothing was changed.", (project) => commands.restore(project, file, resolution))
  )?.result;
  for (const loss of [...(report?.restored ?? []), ...(report?.dismissed ?? [])])
    forget(file, loss.question.key);
  if (report?.restored.length)
    tell({ message: `Restored ${plural(report.restored.length, "answer")}.` });
}
