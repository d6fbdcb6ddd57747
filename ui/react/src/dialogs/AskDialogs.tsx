import { type ReactElement, type SubmitEvent, useCallback, useId, useState } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { useLoaded } from "../components/useLoaded";
import { activeTarget, nextOpen } from "../questions/cursor";
import { act } from "../state/actions";
import { showDialog, tell, useShown, useStore } from "../state/store";
import { MessageDialog } from "./MessageDialog";

/** Several questions in a row often go to the same person. */
let lastName = "";

export function AskDialog(): ReactElement {
  const store = useStore();
  const [question] = useState(() => activeTarget(store)?.question);
  const field = useId();
  const [who, setWho] = useState(question?.waiting_on ?? lastName);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    lastName = who;
    showDialog(store, null);
    const noted = await act(store, "That could not be noted.", (project, file) =>
      store.commands.waitOn(project, file, question?.key ?? "", who),
    );
    if (!noted) return;
    nextOpen(store);
    tell(store, {
      message: `${question?.id} is waiting on ${who.trim() || "someone"}.`,
      action: { label: "Message to send", run: () => showDialog(store, { name: "waiting" }) },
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
          {question?.answer && (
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

export function WaitingDialog(): ReactElement {
  const store = useStore();
  const project = useShown((state) => state.view?.id ?? "");
  const message = useLoaded(
    useCallback(() => store.commands.getAskMessage(project), [project, store]),
  );
  return (
    <MessageDialog
      title="Message to send"
      description="The questions that are waiting on someone else, ready to paste into a chat or an email."
      text={message?.status === "ok" ? message.data : ""}
      problem={message?.status === "error" ? message.error : undefined}
    />
  );
}
