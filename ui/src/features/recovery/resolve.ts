import { commands, type Resolution } from "../../backend";
import { plural } from "../../components/words";
import { act } from "../../state/actions";
import { forget } from "../../state/edits";
import { tell } from "../../state/store";
import { undo } from "../../state/undo";

export async function resolve(file: string, resolution: Resolution): Promise<void> {
  const report = (
    await act("Nothing was changed.", (project) => commands.restore(project, file, resolution))
  )?.result;
  for (const loss of [...(report?.restored ?? []), ...(report?.dismissed ?? [])])
    forget(file, loss.question.key);
  if (report?.restored.length)
    tell({ message: `Restored ${plural(report.restored.length, "answer")}.` });
  if (!report?.dismissed.length) return;
  tell({
    message: `Gave up ${plural(report.dismissed.length, "answer")}.`,
    action: { label: "Undo", run: undo },
  });
}
