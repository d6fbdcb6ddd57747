import { attempt, Button, copy, Dialog, showDialog, useShown } from "clarify-react/app";
import { Copy, ExternalLink } from "lucide-react";
import type { ReactElement } from "react";
import { type Comment, commands } from "../../backend";
import { store } from "../../state/store";

/** What wakes a hosted agent. */
export function CommentDialog({ text, link }: Comment): ReactElement {
  const branch = useShown((state) => state.view?.files.origin?.branch);
  const copyAndGo = async (page: string | null): Promise<void> => {
    await copy(store, text, "The comment is copied.");
    showDialog(store, null);
    if (page) await attempt(store, "The page could not be opened.", commands.openLink(page));
  };
  return (
    <Dialog
      title="Comment for the agent"
      description="An agent that is waiting goes on by itself. One that has stopped needs this comment."
    >
      <div className="dialog-body stack">
        <textarea className="message" aria-label="The comment" readOnly rows={10} value={text} />
        <p className="muted small comment-place">
          Paste it into the agent’s chat, or on the pull request of <bdi>{branch}</bdi>
          {link ? `: ${link}` : "."}
        </p>
      </div>
      <div className="dialog-foot">
        <Button
          tone={link ? undefined : "primary"}
          icon={Copy}
          onClick={() => void copyAndGo(null)}
        >
          Copy
        </Button>
        {link && (
          <Button tone="primary" icon={ExternalLink} onClick={() => void copyAndGo(link)}>
            Copy and open the page
          </Button>
        )}
      </div>
    </Dialog>
  );
}
