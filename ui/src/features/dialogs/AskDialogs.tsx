import { type ReactElement, type SubmitEvent, useCallback, useState } from "react";
import { commands } from "../../backend";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { useLoaded } from "../../components/useLoaded";
import { act } from "../../state/actions";
import { showDialog, tell, useApp } from "../../state/store";
import { activeTarget, nextOpen } from "../questions/cursor";
import { MessageDialog } from "./MessageDialog";

/** Several questions in a row often go to the same person. */
let lastName = "";

export function AskDialog(): ReactElement {
  const [question] = useState(() => activeTarget()?.question);
  const [who, setWho] = useState(question?.waiting_on ?? lastName);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    lastName = who;
    showDialog(null);
    const noted = await act("That could not be noted.", (project, file) =>
      commands.waitOn(project, file, question?.key ?? "", who),
    );
    if (!noted) return;
    nextOpen();
    tell({
      message: `${question?.id} is waiting on ${who.trim() || "someone"}.`,
      action: { label: "Message to send", run: () => showDialog({ name: "waiting" }) },
    });
  };
  return (
    <Dialog
      title={`Ask someone else about ${question?.id ?? "this"}`}
      description="The question stays open, so that no agent takes it for answered, and autofill leaves it alone."
    >
      <form onSubmit={(event) => void submit(event)}>
        <div className="dialog-body form">
          <label htmlFor="who">Who would know?</label>
          <input
            id="who"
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
          <Button onClick={() => showDialog(null)}>Cancel</Button>
          <Button tone="primary" type="submit">
            Mark as waiting
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function WaitingDialog(): ReactElement {
  const project = useApp((state) => state.view?.id ?? "");
  const message = useLoaded(useCallback(() => commands.getAskMessage(project), [project]));
  return (
    <MessageDialog
      title="Message to send"
      description="The questions that are waiting on someone else, ready to paste into a chat or an email."
      text={message?.status === "ok" ? message.data : ""}
      problem={message?.status === "error" ? message.error : undefined}
    />
  );
}
