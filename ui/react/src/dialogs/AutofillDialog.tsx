import { type ReactElement, useCallback, useState } from "react";
import type { AutofillOptions } from "../backend";
import { Button } from "../components/Button";
import { ProblemText } from "../components/Details";
import { Dialog } from "../components/Dialog";
import { Scrollable } from "../components/Scrollable";
import { useLoaded } from "../components/useLoaded";
import { plural } from "../components/words";
import { move } from "../cursor/move";
import { act } from "../state/actions";
import { until } from "../state/queue";
import { rowsOf } from "../state/rows";
import { currentFile, type Store, showDialog, tell, useShown, useStore } from "../state/store";
import { undo } from "../state/undo";
import { Lines } from "./Lines";

async function fill(store: Store, mustAnswer: boolean): Promise<void> {
  showDialog(store, null);
  const options: AutofillOptions = {
    must_answer: mustAnswer,
    only: store.app.hidesRefinements ? "questions" : null,
    dry_run: false,
  };
  const done = await act(store, "Nothing was filled.", (project, file) =>
    store.commands.autofill(project, file, options),
  );
  if (!done) return;
  const report = done.result;
  await until(store, ({ view }) => !view || view.revision >= done.revision);
  if (report.filled.some(({ key }) => key === store.getState().active)) move(store, { to: "next" });
  tell(store, {
    message: `Filled ${plural(report.filled.length, "question")}.`,
    action: { label: "Undo", run: () => undo(store) },
  });
}

export function AutofillDialog(): ReactElement {
  const store = useStore();
  const [mustAnswer, setMustAnswer] = useState(false);
  const view = useShown((state) => state.view);
  const { path: file = "", document } = useShown(currentFile) ?? {};
  const project = view?.id ?? "";
  const dryRun = useCallback(
    () =>
      store.commands.autofill(project, file, {
        must_answer: mustAnswer,
        only: store.app.hidesRefinements ? "questions" : null,
        dry_run: true,
      }),
    [project, file, mustAnswer, store],
  );
  const preview = useLoaded(dryRun, view?.revision);
  const { filled = [], skipped = [] } = preview?.status === "ok" ? preview.data.result : {};
  const outcomes = filled.map((each) => ({ ...each, outcome: each.answer }));
  const begun = new Set(
    rowsOf(document).flatMap(({ question }) => (question.answer ? [question.key] : [])),
  );
  return (
    <Dialog
      title="Autofill"
      description="Open questions get the agent's recommendation. Your own answers stay as they are, and you can undo it."
    >
      <Scrollable className="dialog-body" aria-label="Preview" aria-busy={!preview}>
        {preview?.status === "error" && <ProblemText problem={preview.error} />}
        {preview?.status === "ok" && filled.length + skipped.length === 0 && (
          <p>Every question is answered already.</p>
        )}
        <Lines
          title="You picked “Other” and wrote nothing, so this replaces it"
          lines={outcomes.filter(({ key }) => begun.has(key))}
        />
        <Lines title="Will be filled" lines={outcomes.filter(({ key }) => !begun.has(key))} />
        <Lines
          title="Left for you"
          lines={skipped.map((each) => ({ ...each, outcome: `Because ${each.message}` }))}
        />
      </Scrollable>
      <div className="dialog-foot">
        <label className="check">
          <input
            type="checkbox"
            checked={mustAnswer}
            onChange={(event) => setMustAnswer(event.target.checked)}
          />
          Include must-answer questions
        </label>
        <Button onClick={() => showDialog(store, null)}>Cancel</Button>
        <Button
          tone="primary"
          disabled={filled.length === 0}
          onClick={() => void fill(store, mustAnswer)}
        >
          Fill {plural(filled.length, "question")}
        </Button>
      </div>
    </Dialog>
  );
}
