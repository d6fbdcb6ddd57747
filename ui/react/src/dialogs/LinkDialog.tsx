import type { ReactElement } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { attempt, copy } from "../state/actions";
import { closeDialogAnd, useStore } from "../state/store";

export function LinkDialog({ url }: { url: URL }): ReactElement {
  const store = useStore();
  return (
    <Dialog
      title={url.host ? `Open ${url.host}?` : "Write this email?"}
      description="The link comes from the agent. This is its whole address."
    >
      <p className="dialog-body technical" dir="ltr">
        {url.href}
      </p>
      <div className="dialog-foot" data-reversed>
        <Button
          tone="primary"
          onClick={() =>
            closeDialogAnd(store, () =>
              attempt(store, "The link was not opened.", store.commands.openLink(url.href)),
            )
          }
        >
          {url.host ? "Open in the browser" : "Open in your mail program"}
        </Button>
        <Button
          onClick={() =>
            closeDialogAnd(store, () => copy(store, url.href, "The address is copied."))
          }
        >
          Copy address
        </Button>
      </div>
    </Dialog>
  );
}
