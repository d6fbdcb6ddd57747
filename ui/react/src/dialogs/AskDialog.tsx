import { type ReactElement, type SubmitEvent, useId, useState } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { inWords, nameOf } from "../components/words";
import { move } from "../cursor/move";
import { activeTarget, answerOf } from "../questions/answers";
import { act } from "../state/actions";
import { askedOf } from "../state/rows";
import { showDialog, tell, useShown, useStore } from "../state/store";

export function AskDialog(): ReactElement {
  const store = useStore();
  const [question] = useState(() => activeTarget(store)?.question);
  const name = nameOf(question?.id ?? "this");
  const field = useId();
  const [who, setWho] = useState(question?.waiting_on ?? store.getState().lastAsked);
  const saved = useShown(() => activeTarget(store)?.question);
  const guess = saved?.answer && !saved.non_answer ? answerOf(saved) : null;
  const [keepsGuess, setKeepsGuess] = useState(!question?.defers);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    store.setState({ lastAsked: who, dialog: null });
    const noted = act(store, "That could not be noted.", async (project, file) => {
      const waiting = await store.commands.waitOn(project, file, question?.key ?? "", who);
      // Only now, since clearing an answer discards its draft too.
      if (waiting.status === "ok" && question && guess && keepsGuess)
        await store.commands.keepDraft(project, file, askedOf(question), guess);
      return waiting;
    });
    move(store, { to: "next" });
    if (!(await noted)) return;
    tell(store, {
      message: `${name} is waiting on ${who.trim() || "someone"}.`,
      action: {
        label: "Message to send",
        run: () => showDialog(store, { name: "waiting", who: who.trim() }),
      },
    });
  };
  return (
    <Dialog
      title={`Ask a colleague about ${name}`}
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
          {saved?.answer && !(guess && keepsGuess) && (
            <p className="small" data-tone="warn">
              Its current answer will be removed. Undo brings it back.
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
