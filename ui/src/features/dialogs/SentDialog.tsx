import { Button } from "clarify-react/components/Button";
import { Dialog } from "clarify-react/components/Dialog";
import { closeDialogAnd, useShown } from "clarify-react/state/store";
import type { ReactElement } from "react";
import type { Sent } from "../../backend";
import { openProject, showInbox } from "../../state/opening";
import { nextProject, takeBack } from "../../state/sending";
import { store, useInbox } from "../../state/store";
import { press } from "../project/effects";

function outlook({ still_blocked, is_awaited }: Sent): string {
  if (still_blocked.length > 0) return `The agent is still held. ${still_blocked.join(" ")}`;
  return is_awaited
    ? "The agent was waiting, and goes on now."
    : "No agent is waiting for it. Give yours the message, and it goes on from here.";
}

export function SentDialog({ sent }: { sent: Sent }): ReactElement {
  const next = useInbox(({ inbox }) => nextProject(inbox, store.getState().view?.id));
  const message = useShown(({ view }) =>
    view?.controls.buttons.find(({ does }) => does === "show_message"),
  );
  return (
    <Dialog title="Sent" description={outlook(sent)}>
      {next && (
        <p className="dialog-body">
          <strong>Next: {next.name}</strong> <span className="muted">{next.sentence}</span>
        </p>
      )}
      {/* The first button has the keyboard, and stands on the right. */}
      <div className="dialog-foot" data-reversed>
        <Button
          tone="primary"
          shortcut="Enter"
          onClick={() => closeDialogAnd(store, next ? () => openProject(next.id) : showInbox)}
        >
          {next ? "Next project" : "Back to the inbox"}
        </Button>
        {message && !sent.is_awaited && (
          <Button onClick={() => press(message)}>{message.label}</Button>
        )}
        <Button tone="quiet" onClick={() => closeDialogAnd(store, takeBack)}>
          Take back
        </Button>
      </div>
    </Dialog>
  );
}
