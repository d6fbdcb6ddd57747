import type { ReactElement } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { attempt, copy } from "../state/actions";
import { showDialog, useStore } from "../state/store";

export function LinkDialog({ url }: { url: URL }): ReactElement {
  const store = useStore();
  const closeAnd = (work: () => unknown) => (): void => {
    showDialog(store, null);
    work();
  };
  return (
    <Dialog
      title={url.host ? `Open ${url.host}?` : "Write this email?"}
      description="The link comes from the agent's file. This is its whole address."
    >
      <p className="dialog-body technical" dir="ltr">
        {url.href}
      </p>
      <div className="dialog-foot" data-reversed>
        <Button
          tone="primary"
          onClick={closeAnd(() =>
            attempt(store, "The link was not opened.", store.commands.openLink(url.href)),
          )}
        >
          {url.host ? "Open in the browser" : "Open in your mail program"}
        </Button>
        <Button onClick={closeAnd(() => copy(store, url.href, "The address is copied."))}>
          Copy address
        </Button>
      </div>
    </Dialog>
  );
}
