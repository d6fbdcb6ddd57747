import type { ReactElement } from "react";
import type { Sent } from "../../backend";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { openProject, showInbox } from "../../state/navigation";
import { nextProject, takeBack } from "../../state/sending";
import { showDialog, useApp } from "../../state/store";
import { press } from "../project/effects";

function outlook({ still_blocked, is_awaited }: Sent): string {
  if (still_blocked.length > 0) return `The agent is still held. ${still_blocked.join(" ")}`;
  return is_awaited
    ? "The agent was waiting, and goes on now."
    : "No agent is waiting for it. Give yours the message, and it goes on from here.";
}

export function SentDialog({ sent }: { sent: Sent }): ReactElement {
  const next = useApp(nextProject);
  const message = useApp(({ view }) =>
    view?.controls.buttons.find(({ does }) => does === "show_message"),
  );
  const closeAnd = (work: () => unknown) => (): void => {
    showDialog(null);
    work();
  };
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
          onClick={closeAnd(next ? () => openProject(next.id) : showInbox)}
        >
          {next ? "Next project" : "Back to the inbox"}
        </Button>
        {message && !sent.is_awaited && (
          <Button onClick={() => press(message)}>{message.label}</Button>
        )}
        <Button tone="quiet" onClick={closeAnd(takeBack)}>
          Take back
        </Button>
      </div>
    </Dialog>
  );
}
