import { act, Button, Dialog, showDialog } from "clarify-react/app";
import type { ReactElement, SubmitEvent } from "react";
import { commands } from "../../backend";
import { store } from "../../state/store";

function decline(event: SubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const reason = String(new FormData(event.currentTarget).get("reason"));
  showDialog(store, null);
  void act(store, "The agent was not told.", (project) => commands.decline(project, reason));
}

export function DeclineDialog(): ReactElement {
  return (
    <Dialog
      title="Decline to answer"
      description="The agent gets none of these answers, and is told not to make them up."
    >
      <form onSubmit={decline}>
        <div className="dialog-body form">
          <label htmlFor="reason">Tell it why, if you like</label>
          <input
            id="reason"
            name="reason"
            type="text"
            dir="auto"
            placeholder="This is for the engineers to decide"
          />
        </div>
        <div className="dialog-foot">
          <Button onClick={() => showDialog(store, null)}>Cancel</Button>
          <Button tone="primary" type="submit">
            Decline
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
