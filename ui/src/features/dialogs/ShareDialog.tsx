import {
  Banner,
  Button,
  copy,
  Dialog,
  ProblemText,
  settle,
  showDialog,
  TextList,
  useLoaded,
  useShown,
} from "clarify-react/app";
import { Copy } from "lucide-react";
import { type ReactElement, useCallback, useState } from "react";
import { commands, type Outcome, type Sharing } from "../../backend";
import { store } from "../../state/store";

export function ShareDialog(): ReactElement | null {
  const project = useShown((state) => state.view?.id ?? "");
  const preview = useLoaded(useCallback(() => commands.share(project, true), [project]));
  const [done, setDone] = useState<Outcome<Sharing>>();
  const outcome = done ?? preview;
  if (!outcome) return null;
  const sharing = outcome.status === "ok" ? outcome.data : undefined;
  const isShared = sharing && (done || sharing.changed.length === 0);
  const share = async (): Promise<void> => setDone(await settle(commands.share(project, false)));
  return (
    <Dialog
      title="Share with your team"
      description="Questions and Sends then travel with the folder, to other people, agents and CI."
    >
      <div className="dialog-body stack">
        {outcome.status === "error" && (
          <Banner tone="bad" title="Nothing was shared">
            <ProblemText problem={outcome.error} />
          </Banner>
        )}
        {isShared && (
          <Banner tone="good" title="This is shared">
            {done && <p>{sharing.next_step}</p>}
          </Banner>
        )}
        {sharing && (
          <div>
            <p>
              All who can read <strong>{sharing.folder}</strong> will be able to read:
            </p>
            <TextList items={sharing.readable} />
          </div>
        )}
        <p className="muted small">
          Drafts and undone answers stay on this computer. So does all that you have sent so far,
          until you send it again.
        </p>
      </div>
      <div className="dialog-foot">
        <Button onClick={() => showDialog(store, null)}>{isShared ? "Close" : "Cancel"}</Button>
        {isShared ? (
          <Button
            tone="primary"
            icon={Copy}
            onClick={() => void copy(store, sharing.invitation, "The invitation is copied.")}
          >
            Copy an invitation
          </Button>
        ) : (
          <Button tone="primary" disabled={!sharing} onClick={() => void share()}>
            Share
          </Button>
        )}
      </div>
    </Dialog>
  );
}
