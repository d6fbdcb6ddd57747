import { type ReactElement, type SubmitEvent, useId, useState } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { inWords } from "../components/words";
import { activeTarget, nextOpen } from "../questions/cursor";
import { act } from "../state/actions";
import { shownReply } from "../state/edits";
import { askedOf } from "../state/rows";
import { showDialog, tell, useStore } from "../state/store";

/** Several questions in a row often go to the same person. */
let lastName = "";

export function AskDialog(): ReactElement {
  const store = useStore();
  const [question] = useState(() => activeTarget(store)?.question);
  const field = useId();
  const [who, setWho] = useState(question?.waiting_on ?? lastName);
  const guess = question?.answer && !question.non_answer ? shownReply(question, undefined) : null;
  const [keepsGuess, setKeepsGuess] = useState(!question?.defers);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    lastName = who;
    showDialog(store, null);
    const noted = await act(store, "That could not be noted.", async (project, file) => {
      const waiting = await store.commands.waitOn(project, file, question?.key ?? "", who);
      // Only now, since clearing an answer discards its draft too.
      if (waiting.status === "ok" && question && guess && keepsGuess)
        await store.commands.keepDraft(project, file, askedOf(question), guess);
      return waiting;
    });
    if (!noted) return;
    nextOpen(store);
    tell(store, {
      message: `${question?.id} is waiting on ${who.trim() || "someone"}.`,
      action: {
        label: "Message to send",
        run: () => showDialog(store, { name: "waiting", who: who.trim() }),
      },
    });
  };
  return (
    <Dialog
      title={`Ask someone else about ${question?.id ?? "this"}`}
      description="The question stays open, so that no agent takes it for answered, and autofill leaves it alone."
    >
      <form onSubmit={(event) => void submit(event)}>
        <div className="dialog-body form">
          <label htmlFor={field}>Who would know?</label>
          <input
            id={field}
            name="who"
            type="text"
            placeholder="A name or a team, if you know"
            value={who}
            onChange={(event) => setWho(event.target.value)}
          />
          {guess && (
            <label className="check">
              <input
                type="checkbox"
                checked={keepsGuess}
                onChange={(event) => setKeepsGuess(event.target.checked)}
              />
              <span className="clipped">Keep my guess as a draft: {inWords(guess)}</span>
            </label>
          )}
          {question?.answer && !(guess && keepsGuess) && (
            <p className="small" data-tone="warn">
              Its current answer will be cleared. Undo brings it back.
            </p>
          )}
        </div>
        <div className="dialog-foot">
          <Button onClick={() => showDialog(store, null)}>Cancel</Button>
          <Button tone="primary" type="submit">
            Mark as waiting
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
